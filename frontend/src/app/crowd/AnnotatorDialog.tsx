import { useState } from "preact/hooks";
import { api, ok } from "../../api/client";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { count } from "../../ui/words";
import { duration, number, when } from "../format";
import { Await } from "../parts/Await";
import { Confirm } from "../parts/Confirm";
import { Table } from "../parts/Table";
import { Problem, useAction } from "../parts/useAction";
import { useProject } from "../project";
import { type Annotator, Badges, MEASURES, type Measure, MeasureOf, nameOf } from "./measures";

const PAUSE = "/api/v1/projects/{slug}/members/{member_id}/pause/";
const EXCLUSION = "/api/v1/projects/{slug}/members/{member_id}/exclusion/";
const AT_WORK: Annotator["status"][] = ["working", "qualifying", "pilot"];

interface Props {
  person: Annotator;
  onChange: () => void;
  onClose: () => void;
}

/** All of one person's figures, and what an admin can do about them. */
export function AnnotatorDialog({ person, onChange, onClose }: Props) {
  const { path, archived } = useProject();
  const params = { path: { ...path, member_id: person.id } };
  const action = useAction();
  const [asking, setAsking] = useState(false);
  const excluded = person.status === "excluded";
  if (asking) {
    const Asked = excluded ? Restore : Exclude;
    return <Asked person={person} onChange={onChange} onClose={onClose} />;
  }
  const togglePause = async () => {
    await ok(person.paused ? api.DELETE(PAUSE, { params }) : api.PUT(PAUSE, { params }));
    onChange();
  };
  const facts = [
    person.participant && `Member name: ${person.username}.`,
    `${count(person.scenes, "scene")} submitted (${number(person.check_scenes)} as checks), ${number(person.skipped)} skipped.`,
    person.seconds > 0 && `Active for ${duration(person.seconds)}.`,
    person.last_submitted_at && `Last submitted ${when(person.last_submitted_at)}.`,
    person.tutorial_done ? "Did the tutorial." : "Has not done the tutorial.",
  ];
  return (
    <Dialog wide title={nameOf(person)} onClose={onClose}>
      <div class="stack">
        {(person.status !== "working" || person.flags.length > 0) && <Badges person={person} />}
        {person.paused_because && <Notice tone="warn">They {person.paused_because}.</Notice>}
        <p class="muted">{facts.filter(Boolean).join(" ")}</p>
        <Table<Measure>
          label="Their figures"
          rows={Object.keys(MEASURES) as Measure[]}
          columns={[
            {
              title: "Measure",
              cell: (measure) => (
                <>
                  {MEASURES[measure][0]} <span class="sample">{MEASURES[measure][1]}</span>
                </>
              ),
            },
            {
              title: "Share",
              kind: "number",
              cell: (measure) => <MeasureOf person={person} measure={measure} />,
            },
          ]}
        />
        <Problem error={action.error} />
        {!archived && (
          <div class="actions">
            {!excluded && person.status !== "removed" && (
              <Button onClick={() => action.run(togglePause)}>
                {person.paused ? "Let them carry on" : "Pause"}
              </Button>
            )}
            <Button kind={excluded ? "plain" : "danger"} onClick={() => setAsking(true)}>
              {excluded ? "Count their answers again…" : "Exclude their answers…"}
            </Button>
          </div>
        )}
        {person.participant && !person.outcome && AT_WORK.includes(person.status) && (
          <p class="note">
            Either ends their study: they get the code for screened out in place of their next
            scene.
          </p>
        )}
      </div>
    </Dialog>
  );
}

function Exclude({ person, onChange, onClose }: Props) {
  const params = { path: { ...useProject().path, member_id: person.id } };
  const effect = useLoad(() => ok(api.GET(EXCLUSION, { params })));
  return (
    <Confirm
      title={`Exclude the answers of ${nameOf(person)}?`}
      action="Exclude"
      danger
      run={() => ok(api.PUT(EXCLUSION, { params })).then(onChange)}
      onClose={onClose}
    >
      <Await loaded={effect}>
        {({ answers, scenes, complete, checks, decisions }) => (
          <ul class="facts">
            <li>{count(answers, "answer")} will stop counting, and they get no more scenes.</li>
            {scenes > 0 && (
              <li>
                {count(scenes, "scene")} will need another annotator ({number(complete)} complete
                now), unless an extra answer is there.
              </li>
            )}
            {checks > 0 && <li>{count(checks, "check scene")} will rest until settled again.</li>}
            {decisions > 0 && <li>{count(decisions, "expert decision")} will stay.</li>}
            <li>Nothing is deleted, and you can undo this.</li>
          </ul>
        )}
      </Await>
    </Confirm>
  );
}

function Restore({ person, onChange, onClose }: Props) {
  const params = { path: { ...useProject().path, member_id: person.id } };
  return (
    <Confirm
      title={`Count the answers of ${nameOf(person)} again?`}
      action="Count them"
      run={() => ok(api.DELETE(EXCLUSION, { params })).then(onChange)}
      onClose={onClose}
    >
      <p>
        Each answer takes its place back, and those scenes are settled again. An answer that
        replaced one of theirs is kept as an extra. Experts' decisions stay.
      </p>
    </Confirm>
  );
}
