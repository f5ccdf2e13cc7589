import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Empty, Notice } from "../../ui/States";
import { count, episodeName, sceneName } from "../../ui/words";
import { NONE, number } from "../format";
import { ChoiceFilter, TextFilter, useChoice, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { RunningJobs, useRunningJobs } from "../parts/RunningJobs";
import { SceneLink } from "../parts/SceneLink";
import { RowCheckbox, useSelection } from "../parts/selection";
import { useProject } from "../project";
import { navigate } from "../router";
import { NoScenes } from "./NoScenes";
import { readHref } from "./reading/address";
import { SceneActions } from "./SceneActions";
import { SPLITS, STATES } from "./words";

type Scene = Schemas["SceneSummary"];

export function Scenes() {
  const project = useProject();
  const { href, canChange } = project;
  const filter = {
    search: useText("search"),
    episode: useText("episode"),
    state: useChoice("state", STATES),
    split: useChoice("split", SPLITS),
  };
  const list = useList("scenes/", filter);
  const selection = useSelection<number>([], list.filter);
  const jobs = useRunningJobs();
  const editing = canChange("admin");
  const clear = <Button onClick={() => navigate(href("scenes"))}>Show all scenes</Button>;
  return (
    <Page
      title="Scenes"
      lead="Open a scene to see or correct its labels. You are then no longer given it to annotate, since you have seen the answers. “Read” shows only the text, so you can still annotate it."
    >
      <RunningJobs of={jobs} onEnd={list.reload} />
      <search class="filters">
        <TextFilter name="search" label="Title, episode or id" />
        <ChoiceFilter name="state" label="State" options={STATES} />
        <ChoiceFilter name="split" label="Train, dev or test" options={SPLITS} />
      </search>
      {filter.episode && (
        <Notice actions={clear}>Only {episodeName(filter.episode, "episode")}.</Notice>
      )}
      {editing && (
        <SceneActions
          noun="scene"
          selection={selection}
          shown={list.data?.results.map(({ id }) => id) ?? []}
          onDone={() => {
            list.reload();
            jobs.follow();
          }}
        />
      )}
      <PagedTable
        label="Scenes"
        list={list}
        columns={[
          {
            title: "Scene",
            cell: (scene) => (
              <div class="ticked-row">
                {editing && (
                  <RowCheckbox selection={selection} value={scene.id} label={sceneName(scene)} />
                )}
                <Title {...scene} />
              </div>
            ),
          },
          { title: "State", cell: (scene) => <State {...scene} /> },
          { title: "Split", cell: (scene) => SPLITS[scene.split] },
          {
            title: "Answers",
            kind: "number",
            cell: ({ answers, wanted }) => (wanted ? `${answers} of ${wanted}` : NONE),
          },
          { title: "Labels", kind: "number", cell: (scene) => number(scene.labels) },
          {
            title: "Text",
            cell: (scene) => (
              <a href={readHref(project, scene.id)} aria-label={`Read ${sceneName(scene)}`}>
                Read
              </a>
            ),
          },
        ]}
        empty={
          Object.values(filter).some(Boolean) ? (
            <Empty title="No scene matches" actions={!filter.episode && clear} />
          ) : (
            <NoScenes />
          )
        }
      />
    </Page>
  );
}

function Title(scene: Scene) {
  return (
    <div>
      <SceneLink scene={scene} />
      <span class="opening" dir="auto">
        {scene.opening}
      </span>
    </div>
  );
}

function State({ state, disputes }: Scene) {
  if (state === "disputed") return <span class="badge bad">{count(disputes, "dispute")}</span>;
  return <span class={state === "complete" ? "badge good" : "badge"}>{STATES[state]}</span>;
}
