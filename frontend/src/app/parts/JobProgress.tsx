import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { ApiError } from "../../api/errors";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { percent } from "../format";
import { useProject } from "../project";
import { Problem, useAction } from "./useAction";

export type Job = Schemas["Job"];

export const POLL_MS = 1000;

export function unfinished(job: Job): boolean {
  return job.state === "queued" || job.state === "running";
}

interface Props {
  job: Job;
  /** What it does: "Import", "Training". */
  label: string;
  /** Called once, however the job ends. */
  onEnd?: (job: Job) => void;
  /** For a job that is not among the project's listed ones: how to ask after it and stop it. */
  routes?: Routes;
  /** Whether a job that is done has left something undone. */
  warns?: (job: Job) => boolean;
}

type Routes = Record<"poll" | "cancel", () => Promise<Job>>;

/** Follows a job to its end, then shows its outcome. */
export function JobProgress({ job: first, label, onEnd, routes, warns }: Props) {
  const { client } = useProject();
  const { job, error, update } = useJob(
    first,
    routes?.poll ?? (() => client.get(`jobs/${first.id}/`)),
  );
  const cancelling = useAction();
  const ended = !unfinished(job);
  useEffect(() => {
    if (ended) onEnd?.(job);
  }, [job.id, ended]);

  if (job.state === "done")
    return (
      <Notice tone={warns?.(job) ? "warn" : "good"}>{job.message || `${label} is done.`}</Notice>
    );
  if (job.state === "cancelled") return <Notice>{label} was cancelled.</Notice>;
  if (job.state === "failed") {
    return (
      <Notice tone="bad">
        {label} failed. {job.message}
      </Notice>
    );
  }
  const cancel = async () =>
    update(await (routes?.cancel() ?? client.post(`jobs/${job.id}/cancel/`)));
  return (
    <div class="job">
      <div class="job-line">
        <strong>{label}</strong>
        <span class="muted" role="status">
          {job.state === "queued" ? "Waiting to start" : job.message}
        </span>
        {job.state === "running" && <span>{percent(job.progress)}</span>}
        {job.cancellable && (
          <Button kind="quiet" onClick={() => cancelling.run(cancel)}>
            Cancel
          </Button>
        )}
      </div>
      {job.no_worker ? <NoWorker /> : <progress aria-label={label} value={job.progress} />}
      <Problem error={cancelling.error ?? error} />
    </div>
  );
}

export function NoWorker() {
  return (
    <Notice tone="warn">
      No worker is running, so this has to wait. Restart Dramatis, or run{" "}
      <code>dramatis worker</code> on the server, and it goes ahead by itself.
    </Notice>
  );
}

function useJob(first: Job, load: Routes["poll"]) {
  const [latest, setLatest] = useState<{ job: Job; error?: unknown }>({ job: first });
  const { job, error } = latest.job.id === first.id ? latest : { job: first, error: undefined };
  const polls = useRef(0);
  useEffect(() => {
    if (!unfinished(job) || (error instanceof ApiError && !error.transient)) return;
    let wanted = true;
    const poll = () =>
      load().then(
        (next) => wanted && setLatest({ job: next }),
        (failure) => wanted && setLatest({ job, error: failure }),
      );
    // Most jobs are short, so the first few looks come sooner.
    const timer = setTimeout(poll, polls.current++ < 8 ? POLL_MS / 4 : POLL_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [job.id, latest]);
  return { job, error, update: (next: Job) => setLatest({ job: next }) };
}
