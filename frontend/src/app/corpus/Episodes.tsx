import type { Schemas } from "../../api/client";
import { Empty } from "../../ui/States";
import { episodeName } from "../../ui/words";
import { NONE, number } from "../format";
import { TextFilter, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { RunningJobs, useRunningJobs } from "../parts/RunningJobs";
import { RowCheckbox, useSelection } from "../parts/selection";
import type { Column } from "../parts/Table";
import { useProject } from "../project";
import { NoScenes } from "./NoScenes";
import { episodeHref } from "./reading/address";
import { SceneActions } from "./SceneActions";
import { SPLITS } from "./words";

type Episode = Schemas["EpisodeSummary"];

const BY_SPLIT = (["train", "dev", "test"] as const).map(
  (split): Column<Episode> => ({
    title: SPLITS[split],
    kind: "number",
    cell: (row) => (row[split] ? number(row[split]) : NONE),
  }),
);

export function Episodes() {
  const project = useProject();
  const { href, canChange } = project;
  const search = useText("search");
  const list = useList("episodes/", { search });
  const selection = useSelection<string>([], list.filter);
  const jobs = useRunningJobs();
  const editing = canChange("admin");
  return (
    <Page
      title="Episodes"
      lead="How many of each episode's scenes are in the train, dev and test splits. Holding out whole episodes is the fairer test of a model, since neighbouring scenes share their people."
    >
      <RunningJobs of={jobs} onEnd={list.reload} />
      <search class="filters">
        <TextFilter name="search" label="Episode" />
      </search>
      {editing && (
        <SceneActions
          noun="episode"
          selection={selection}
          shown={list.data?.results.map(({ episode }) => episode) ?? []}
          onDone={() => {
            list.reload();
            jobs.follow();
          }}
        />
      )}
      <PagedTable
        label="Episodes"
        list={list}
        columns={[
          {
            title: "Episode",
            cell: ({ episode }) => (
              <div class="ticked-row">
                {editing && (
                  <RowCheckbox selection={selection} value={episode} label={episodeName(episode)} />
                )}
                <a class="name" href={href(`scenes?${new URLSearchParams({ episode })}`)}>
                  {episodeName(episode)}
                </a>
              </div>
            ),
          },
          { title: "Scenes", kind: "number", cell: ({ scenes }) => number(scenes) },
          { title: "Complete", kind: "number", cell: ({ complete }) => number(complete) },
          ...BY_SPLIT,
          {
            title: "Text",
            cell: ({ episode }) => (
              <a href={episodeHref(project, episode)} aria-label={`Read ${episodeName(episode)}`}>
                Read
              </a>
            ),
          },
        ]}
        empty={search ? <Empty title="No episode matches" /> : <NoScenes />}
      />
    </Page>
  );
}
