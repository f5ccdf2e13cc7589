import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { duration, NONE, percent, when } from "../format";
import { type Job, NoWorker, POLL_MS, unfinished } from "../parts/JobProgress";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { jobName } from "../parts/RunningJobs";
import type { Column } from "../parts/Table";
import { Problem, useAction } from "../parts/useAction";
import { usePoll } from "../parts/useGet";
import { useProject } from "../project";

const STATES: Record<Job["state"], [words: string, tone: string]> = {
  queued: ["Waiting", ""],
  running: ["Running", "warn"],
  done: ["Done", "good"],
  failed: ["Failed", "bad"],
  cancelled: ["Cancelled", ""],
};

export const JOB_COLUMNS: Column<Job>[] = [
  { title: "Job", cell: (job) => <span class="nowrap">{jobName(job)}</span> },
  { title: "State", cell: (job) => <State {...job} /> },
  { title: "Details", cell: ({ message }) => message && <span class="name">{message}</span> },
  { title: "Asked for", cell: (job) => when(job.created_at) },
  { title: "Took", kind: "number", cell: took },
];

export function Jobs() {
  const { client } = useProject();
  const list = useList("jobs/");
  const jobs = list.data?.results ?? [];
  usePoll(list, jobs.some(unfinished) ? POLL_MS : 10 * POLL_MS);
  const cancelling = useAction();
  const cancel = (id: number) => client.post(`jobs/${id}/cancel/`).then(list.reload);
  return (
    <Page title="Jobs" lead="Work that runs in the background. It goes on when you leave the page.">
      {jobs.some((job) => job.no_worker) && <NoWorker />}
      <Problem error={cancelling.error} />
      <PagedTable
        label="Jobs"
        list={list}
        columns={[
          ...JOB_COLUMNS,
          {
            title: "Actions",
            kind: "actions",
            cell: (job) =>
              job.cancellable && (
                <Button kind="quiet" onClick={() => cancelling.run(() => cancel(job.id))}>
                  Cancel
                </Button>
              ),
          },
        ]}
        empty={<Empty title="No jobs yet">Imports and training runs are listed here.</Empty>}
      />
    </Page>
  );
}

function State({ state, progress }: Job) {
  const [words, tone] = STATES[state];
  return (
    <span class={`badge ${tone}`}>
      {state === "running" ? `${words}, ${percent(progress)}` : words}
    </span>
  );
}

function took({ started_at, finished_at }: Job): string {
  if (!started_at || !finished_at) return NONE;
  return duration((Date.parse(finished_at) - Date.parse(started_at)) / 1000);
}
