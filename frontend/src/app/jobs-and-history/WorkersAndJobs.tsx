import { api, ok } from "../../api/client";
import { Empty } from "../../ui/States";
import { NONE, when } from "../format";
import { POLL_MS } from "../parts/JobProgress";
import { Page, Section } from "../parts/Page";
import { PagedTable, usePaged } from "../parts/PagedTable";
import { usePoll } from "../parts/useGet";
import { JOB_COLUMNS } from "./Jobs";

const TAKES: Record<string, string> = {
  default: "imports and settling",
  training: "training and suggestions",
  llm: "requests to a language model",
};

/** The whole installation, for a site admin. */
export function WorkersAndJobs() {
  const workers = usePaged(
    (query) => ok(api.GET("/api/v1/workers/", { params: { query } })),
    "workers",
  );
  const jobs = usePaged((query) => ok(api.GET("/api/v1/jobs/", { params: { query } })), "jobs");
  usePoll(workers, 5 * POLL_MS);
  usePoll(jobs, 5 * POLL_MS);
  return (
    <Page title="Workers and jobs" lead="The background work of every project on this server.">
      <Section title="Workers">
        <PagedTable
          label="Workers"
          list={workers}
          columns={[
            { title: "Machine and process", cell: ({ name }) => name },
            { title: "Takes", cell: ({ queues }) => queues.map((each) => TAKES[each]).join("; ") },
            { title: "State", cell: ({ job }) => (job ? "Working" : "Idle") },
            { title: "Last heard from", cell: (worker) => when(worker.heartbeat_at) },
          ]}
          empty={
            <Empty title="No worker is running">
              Annotation goes on, but imports and training wait. Start one with{" "}
              <code>dramatis worker</code>.
            </Empty>
          }
        />
      </Section>
      <Section title="Jobs">
        <PagedTable
          label="Jobs"
          list={jobs}
          columns={[
            {
              title: "Project",
              cell: ({ project }) =>
                project ? <a href={`/projects/${project.slug}/jobs`}>{project.name}</a> : NONE,
            },
            ...JOB_COLUMNS,
          ]}
          empty={<Empty title="No jobs yet">Imports and training runs are listed here.</Empty>}
        />
      </Section>
    </Page>
  );
}
