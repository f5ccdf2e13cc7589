import { useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { Dialog } from "../../../ui/Dialog";
import { Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { duration, number, when } from "../../format";
import { Await } from "../../parts/Await";
import { Confirm } from "../../parts/Confirm";
import { Table } from "../../parts/Table";
import { Problem, useAction } from "../../parts/useAction";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";
import { type Annotator, Badges, MEASURES, type Measure, MeasureOf, nameOf } from "./measures";

const AT_WORK: Annotator["status"][] = ["working", "qualifying", "pilot"];

interface Props {
  person: Annotator;
  onChange: () => void;
  onClose: () => void;
}

/** All of one person's figures, and what an admin can do about them. */
export function AnnotatorDialog({ person, onChange, onClose }: Props) {
  const { client, archived } = useProject();
  const action = useAction();
  const [confirming, setConfirming] = useState(false);
  const excluded = person.status === "excluded";
  if (confirming) {
    const Confirmation = excluded ? Restore : Exclude;
    return <Confirmation person={person} onChange={onChange} onClose={onClose} />;
  }
  const screenedOut = person.outcome === "screened_out";
  const stopped = person.paused || screenedOut;
  const canPause = !excluded && person.status !== "removed" && (stopped || !person.outcome);
  const togglePause = async () => {
    const route = `members/${person.id}/pause/` as const;
    await (stopped ? client.delete(route) : client.put(route));
    onChange();
  };
  const facts = [
    `${count(person.scenes, "scene")} submitted (${number(person.check_scenes)} as checks), ${number(person.skipped)} skipped.`,
    person.partial_scenes > 0 &&
      `${count(person.partial_scenes, "answer was", "answers were")} partial, with ${count(person.partial_mentions, "mention")}.`,
    person.seconds > 0 && `Active for ${duration(person.seconds)}.`,
    person.last_submitted_at && `Last submitted ${when(person.last_submitted_at)}.`,
    person.tutorial_done ? "Did the tutorial." : "Has not done the tutorial.",
    person.participant && `The Members page lists them as ${person.username}.`,
  ];
  return (
    <Dialog wide title={nameOf(person)} onClose={onClose}>
      <div class="stack">
        <Badges person={person} />
        {person.paused_because && <Notice tone="warn">They {person.paused_because}.</Notice>}
        <Shared person={person} />
        <p class="muted">{facts.filter(Boolean).join(" ")}</p>
        <Table<Measure>
          label="Their figures"
          rows={Object.keys(MEASURES) as Measure[]}
          columns={[
            {
              title: "Measure",
              cell: (measure) => (
                <>
                  {MEASURES[measure][0]} <span class="subline">{MEASURES[measure][1]}</span>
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
            {canPause && (
              <Button onClick={() => action.run(togglePause)}>
                {stopped ? "Let them carry on" : "Pause"}
              </Button>
            )}
            <Button kind={excluded ? "plain" : "danger"} onClick={() => setConfirming(true)}>
              {excluded ? "Count their answers again…" : "Exclude their answers…"}
            </Button>
          </div>
        )}
        {screenedOut && canPause && !archived && (
          <p class="note">
            They have the “Screened out” code. If you let them carry on, ask them to open the study
            link again for their remaining scenes. If they have handed that code in, you must pay
            for those scenes by hand.
          </p>
        )}
        {person.participant && !person.outcome && AT_WORK.includes(person.status) && (
          <p class="note">
            Pausing or excluding them ends their study: in place of their next scene, they get the
            “Screened out” code.
          </p>
        )}
      </div>
    </Dialog>
  );
}

function named({ count: all, names }: Annotator["same_browser"]): string {
  return names.join(", ") + (all > names.length ? ` and ${number(all - names.length)} more` : "");
}

/** The other ids that may be the same person. */
function Shared({ person }: { person: Annotator }) {
  const { same_browser, same_network, scenes_in_common } = person;
  if (!same_browser.count && !same_network.count) return null;
  return (
    <Notice tone={scenes_in_common ? "warn" : "plain"}>
      {same_browser.count > 0 && `Used the same browser as ${named(same_browser)}. `}
      {same_network.count > 0 && `Used the same network address as ${named(same_network)}. `}
      That may be one person with two ids, or a shared home or lab. Check that the platform lists
      each id.{" "}
      {scenes_in_common
        ? `Two of them have answers that count in ${count(scenes_in_common, "scene")}, which excluding one puts right.`
        : "They are not given the same scenes."}
    </Notice>
  );
}

function Exclude({ person, onChange, onClose }: Props) {
  const { client } = useProject();
  const effect = useGet(`members/${person.id}/exclusion/`);
  return (
    <Confirm
      title={`Exclude the answers of ${nameOf(person)}?`}
      action="Exclude"
      danger
      run={() => client.put(`members/${person.id}/exclusion/`).then(onChange)}
      onClose={onClose}
    >
      <Await loaded={effect}>
        {({ answers, scenes, complete, short, checks, decisions }) => (
          <ul class="facts">
            <li>{count(answers, "answer")} will stop counting, and they get no more scenes.</li>
            {scenes > 0 && (
              <li>
                {count(scenes, "scene")} will lose an answer ({number(complete)} complete now).
              </li>
            )}
            {short > 0 && <li>{count(short, "scene")} will then need another annotator.</li>}
            {checks > 0 && (
              <li>
                This includes {count(checks, "check scene")}, which can be used only while complete.
              </li>
            )}
            {decisions > 0 && <li>{count(decisions, "expert decision")} will stay.</li>}
            <li>Nothing is deleted, and you can undo this.</li>
          </ul>
        )}
      </Await>
    </Confirm>
  );
}

function Restore({ person, onChange, onClose }: Props) {
  const { client } = useProject();
  return (
    <Confirm
      title={`Count the answers of ${nameOf(person)} again?`}
      action="Count them"
      run={() => client.delete(`members/${person.id}/exclusion/`).then(onChange)}
      onClose={onClose}
    >
      <p>
        Each answer takes its place back, and those scenes are settled again. An answer that
        replaced one of theirs is kept as an extra. Experts' decisions stay, and a scene that an
        expert settled with fewer answers is settled so again.
      </p>
    </Confirm>
  );
}
