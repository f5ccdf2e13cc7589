import { api, ok, type Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { count } from "../../ui/words";
import { NONE, number } from "../format";
import { Input, Select } from "../parts/controls";
import { Page } from "../parts/Page";
import { PagedTable, usePaged } from "../parts/PagedTable";
import { SceneLink } from "../parts/SceneLink";
import { useProject } from "../project";
import { navigate, useQuery } from "../router";

type Scene = Schemas["SceneSummary"];

const STATES: Record<Scene["state"], string> = {
  open: "Open",
  disputed: "Disputed",
  complete: "Complete",
};

const SPLITS: Record<Scene["split"], string> = { train: "Train", dev: "Dev", test: "Test" };

export function Scenes() {
  const { path, href, can } = useProject();
  const [search, setSearch] = useQuery("search");
  const [state, setState] = useQuery("state");
  const [split, setSplit] = useQuery("split");
  const filter = {
    ...(search.trim() && { search }),
    ...(state in STATES && { state: state as Scene["state"] }),
    ...(split in SPLITS && { split: split as Scene["split"] }),
  };
  const list = usePaged((page) => {
    const query = { ...page, ...filter };
    return ok(api.GET("/api/v1/projects/{slug}/scenes/", { params: { path, query } }));
  }, JSON.stringify(filter));
  const filtered = Object.keys(filter).length > 0;
  const importing = can("admin") && (
    <a class="button primary" href={href("import")}>
      Import files
    </a>
  );
  const clear = <Button onClick={() => navigate(href("scenes"))}>Show all scenes</Button>;
  return (
    <Page
      title="Scenes"
      lead="Open a scene to read or correct its labels. You are then no longer given it to annotate, since you have seen the answers."
    >
      <search class="filters">
        <Input
          name="search"
          label="Episode or scene id"
          type="search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <Select
          name="state"
          label="State"
          options={{ "": "Any", ...STATES }}
          value={state}
          onChange={setState}
        />
        <Select
          name="split"
          label="Split"
          options={{ "": "Any", ...SPLITS }}
          value={split}
          onChange={setSplit}
        />
      </search>
      <PagedTable
        label="Scenes"
        list={list}
        columns={[
          { title: "Scene", cell: (scene) => <Title {...scene} /> },
          { title: "State", cell: (scene) => <State {...scene} /> },
          { title: "Split", cell: (scene) => SPLITS[scene.split] },
          {
            title: "Answers",
            kind: "number",
            cell: ({ answers, wanted }) => (wanted ? `${answers} of ${wanted}` : NONE),
          },
          { title: "Labels", kind: "number", cell: (scene) => number(scene.labels) },
        ]}
        empty={
          filtered ? (
            <Empty title="No scene matches" actions={clear} />
          ) : (
            <Empty title="No scenes yet" actions={importing}>
              They appear here once an admin has imported some text.
            </Empty>
          )
        }
      />
    </Page>
  );
}

function Title(scene: Scene) {
  return (
    <>
      <SceneLink scene={scene} />
      <span class="opening" dir="auto">
        {scene.opening}
      </span>
    </>
  );
}

function State({ state, disputes }: Scene) {
  if (state === "disputed") return <span class="badge bad">{count(disputes, "dispute")}</span>;
  return <span class={state === "complete" ? "badge good" : "badge"}>{STATES[state]}</span>;
}
