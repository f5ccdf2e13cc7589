import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { count, sceneName } from "../../ui/words";
import { number, percent } from "../format";
import { Confirm } from "../parts/Confirm";
import { Input } from "../parts/controls";
import type { Values } from "../parts/Form";
import { Page, Section } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { SceneLink } from "../parts/SceneLink";
import type { Column } from "../parts/Table";
import { Problem, useAction } from "../parts/useAction";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { Share } from "./annotators/measures";

type Check = Schemas["CheckScene"];

const DESCRIPTION: Column<Check>[] = [
  {
    title: "Scene",
    cell: (scene) => (
      <>
        <div class="badges">
          <SceneLink scene={scene} />
          {scene.held_out && <span class="badge">Held out: no suggestions</span>}
          {!scene.complete && <span class="badge warn">Reopened: not in use</span>}
        </div>
        <span class="opening" dir="auto">
          {scene.opening}
        </span>
      </>
    ),
  },
  { title: "Mentions", kind: "number", cell: ({ labels }) => number(labels) },
  { title: "Plurals", kind: "number", cell: (scene) => number(scene.plural_labels) },
];

export function CheckScenes() {
  const { client, can, archived } = useProject();
  const [search, setSearch] = useState("");
  const chosen = useList("checks/");
  const candidates = useList("checks/candidates/", { search: search || undefined });
  const [picking, setPicking] = useState(false);
  const [removing, setRemoving] = useState<Check>();
  const action = useAction();
  const reload = () => {
    chosen.reload();
    candidates.reload();
  };
  const add = ({ id }: Check) => client.post("checks/", { scenes: [id] });
  const remove = ({ id }: Check) => client.delete(`checks/${id}/`);
  const pick = (values: Values) => {
    const body = { count: values.number("count") ?? 1 };
    return client.post("checks/pick/", body);
  };
  const button = (verb: string, run: (scene: Check) => void): Column<Check> => ({
    title: "Actions",
    kind: "actions",
    cell: (scene) =>
      !archived && (
        <Button kind="quiet" aria-label={`${verb}: ${sceneName(scene)}`} onClick={() => run(scene)}>
          {verb}
        </Button>
      ),
  });
  return (
    <Page
      title="Check scenes"
      lead="Settled scenes that annotators get again, unannounced, to measure their accuracy. Those answers never change the labels, and no model trains on these scenes."
      actions={
        !archived &&
        Boolean(candidates.data?.count) && (
          <Button kind="primary" onClick={() => setPicking(true)}>
            Pick some for me
          </Button>
        )
      }
    >
      <Section title="In use" lead={can("admin") && <Rates />}>
        <PagedTable
          label="Check scenes"
          list={chosen}
          columns={[
            ...DESCRIPTION,
            { title: "Answers", kind: "number", cell: ({ answers }) => number(answers) },
            { title: "Right", kind: "number", cell: ({ accuracy }) => <Share of={accuracy} /> },
            button("Stop using", setRemoving),
          ]}
          empty={
            <Empty title="No check scenes yet">
              Choose about a dozen below, from all through the story. Each person gets each one
              once.
            </Empty>
          }
        />
        {Boolean(chosen.data?.count) && (
          <p class="note">
            If few get a scene right, its labels may be wrong. Open it and correct them, and
            everyone's accuracy follows.
          </p>
        )}
      </Section>
      <Section title="Settled scenes to choose from">
        <Input
          name="search"
          label="Find a scene or episode"
          type="search"
          onInput={({ currentTarget }) => setSearch(currentTarget.value.trim())}
        />
        <Problem error={action.error} />
        <PagedTable
          label="Settled scenes"
          list={candidates}
          columns={[
            ...DESCRIPTION,
            button("Use", (scene) => action.run(() => add(scene).then(reload))),
          ]}
          empty={
            <Empty title={search ? "No such scene can be used" : "No scene to choose from"}>
              A check scene must be complete. Settle some scenes with your own team first, or import
              labelled ones.
            </Empty>
          }
        />
      </Section>
      {picking && (
        <Confirm
          title="Pick check scenes"
          action="Pick"
          run={(values) => pick(values).then(reload)}
          onClose={() => setPicking(false)}
        >
          <Input
            name="count"
            label="How many"
            hint="They come from all through the story. Read their labels afterwards: people are judged by them."
            type="number"
            min={1}
            max={100}
            required
            defaultValue="12"
          />
        </Confirm>
      )}
      {removing && (
        <Confirm
          title="Stop using this check scene?"
          action="Stop using it"
          run={() => remove(removing).then(reload)}
          onClose={() => setRemoving(undefined)}
        >
          <p>
            Its {count(removing.answers, "check answer")} will no longer count for or against
            anyone. Whoever was paused stays paused.
          </p>
        </Confirm>
      )}
    </Page>
  );
}

function Rates() {
  const { href } = useProject();
  const { data } = useGet("settings/");
  if (!data) return null;
  const { qualification_scenes: needed = 0 } = data;
  return (
    <>
      {needed > 0 &&
        `Newcomers must get ${percent(data.pass_mark)} right in ${count(needed, "check scene")}. `}
      They make up {percent(data.newcomer_check_rate)} of an annotator's first ten scenes, and{" "}
      {percent(data.check_rate)} after that.{" "}
      {data.auto_pause
        ? "An alert from them pauses the annotator."
        : "Nobody is paused automatically."}{" "}
      <a href={href("settings")}>Change this in the settings</a>.
    </>
  );
}
