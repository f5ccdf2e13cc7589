import { useEffect, useRef, useState } from "preact/hooks";
import { api, ok } from "../../../api/client";
import { messageOf } from "../../../api/errors";
import { Button } from "../../../ui/Button";
import { Loading, Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Confirm } from "../../parts/Confirm";
import { type Job, JobProgress, unfinished } from "../../parts/JobProgress";
import { Page } from "../../parts/Page";
import { Problem, useAction } from "../../parts/useAction";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";
import { AddFiles } from "./AddFiles";
import { APPLY } from "./Differences";
import { DoubtList } from "./Doubts";
import { AS_NEW, Findings } from "./Findings";
import { type AddedFile, withAdded } from "./files";
import { PredictionsOutcome, predictionsSummary, sourceOf } from "./Predictions";
import { withEarlierChoices } from "./teaching";
import {
  type Change,
  changed,
  EMPTY_UPLOAD,
  lacksCode,
  type Preview,
  request,
  type Upload,
  usePreview,
} from "./upload";

export function Import() {
  const project = useProject();
  const [upload, setUpload] = useState(EMPTY_UPLOAD);
  const { preview, error, reading } = usePreview(project.slug, upload);
  const { job, setJob } = useImportJob();
  const [adding, starting] = [useAction(), useAction()];
  const [doubting, setDoubting] = useState(false);
  const outcome = useRef<HTMLDivElement>(null);
  const change: Change = (some) => setUpload((last) => changed(last, some));
  const add = (found: Promise<AddedFile[]>) =>
    adding.run(async () => change({ files: await withAdded(upload.files, await found) }));
  const start = async () => {
    const options = request(project.slug, upload, undefined, preview?.differences.digest);
    setJob(await ok(api.POST("/api/v1/projects/{slug}/imports/", options)));
    setDoubting(false);
    outcome.current?.focus();
  };
  const ended = (last: Job) => {
    setJob(last);
    // After a failure the files and choices stay, to be put right.
    // The stored text may have changed, so they are compared with it again.
    if (last.state === "done") setUpload(EMPTY_UPLOAD);
    else setUpload((now) => ({ ...now, attempt: now.attempt + 1 }));
  };
  useEffect(() => setUpload((last) => withEarlierChoices(last, preview?.files ?? [])), [preview]);
  useEffect(() => {
    // Choices about people whose file is gone could not be undone, as their rows are gone too.
    if (!preview || reading || preview.files.some((file) => file.error)) return;
    const here = new Set([
      ...preview.speakers.map(({ name }) => name),
      ...preview.look_alikes.flat(),
      ...(preview.predictions?.names ?? []).map(({ name }) => name),
    ]);
    const merges = new Map([...upload.merges].filter(([name]) => here.has(name)));
    const sceneOnly = new Set([...upload.sceneOnly].filter((name) => here.has(name)));
    const likely = preview.like_suggestions && !upload.modeChosen ? "suggestions" : upload.mode;
    const mode = preview.counts.mentions ? likely : EMPTY_UPLOAD.mode;
    const fewer = merges.size + sceneOnly.size < upload.merges.size + upload.sceneOnly.size;
    if (fewer || mode !== upload.mode) change({ merges, sceneOnly, mode });
  }, [preview]);

  if (project.archived) {
    return <Page title="Import" lead="Nothing can be imported while the project is archived." />;
  }
  const running = job !== undefined && unfinished(job);
  return (
    <Page
      title="Import"
      lead="Add your files as they are. You see what will be stored before it is."
    >
      <div class="import-outcome" ref={outcome} tabIndex={-1}>
        {job && <JobProgress key={job.id} job={job} label="Import" onEnd={ended} />}
        {job?.state === "done" && !preview && <LanguageOutcome job={job} />}
        {job?.state === "done" && !preview && sourceOf(job) && <PredictionsOutcome job={job} />}
        {job?.state === "done" && !preview && !sourceOf(job) && (
          <div class="actions">
            <a class="button primary" href={project.href("annotate")}>
              Start annotating
            </a>
            <a class="button" href={project.href()}>
              Go to the overview
            </a>
          </div>
        )}
      </div>
      {!running && (
        <>
          <AddFiles
            add={add}
            text={upload.text}
            setText={(text) => change({ text })}
            compact={upload.files.length > 0}
          />
          <Problem error={adding.error} />
          {error ? (
            <div class="actions">
              <Problem error={error} />
              <Button onClick={() => change({ attempt: upload.attempt + 1 })}>Try again</Button>
              <Button onClick={() => setUpload(EMPTY_UPLOAD)}>Start over</Button>
            </div>
          ) : (
            reading && !preview && <Loading>Reading…</Loading>
          )}
          {preview && (
            <>
              <Findings upload={upload} preview={preview} change={change} />
              <div class="card import-bar">
                <span role="status">
                  {reading ? "Reading…" : error ? messageOf(error) : summary(preview, upload)}
                </span>
                <Button
                  kind="primary"
                  disabled={
                    reading ||
                    isUnnamed(upload) ||
                    lacksCode(upload) ||
                    Boolean(preview.problem || error)
                  }
                  aria-busy={starting.busy}
                  onClick={() =>
                    preview.warnings.length && !preview.predictions
                      ? setDoubting(true)
                      : starting.run(start)
                  }
                >
                  {preview.archive ? "Restore" : corrects(preview, upload) ? "Update" : "Import"}
                </Button>
                <Problem error={starting.error} />
              </div>
              {doubting && (
                <Confirm
                  title="Import it as it is read now?"
                  action="Import anyway"
                  run={start}
                  onClose={() => setDoubting(false)}
                >
                  <DoubtList preview={preview} />
                  <p>A wrong speaker makes every “I” and “you” around it wrong.</p>
                </Confirm>
              )}
            </>
          )}
        </>
      )}
    </Page>
  );
}

function LanguageOutcome({ job }: { job: Job }) {
  const project = useProject();
  const { language_notes = [] } = job.result as { language_notes?: string[] };
  if (!language_notes.length) return null;
  const settings = <a href={project.href("settings")}>Language and word lists</a>;
  return <Notice actions={settings}>{language_notes.join(" ")}</Notice>;
}

/** The import started here, or one that was still running when the page was opened. */
function useImportJob() {
  const [job, setJob] = useState<Job>();
  const { data } = useGet("jobs/", { kind: "import", page_size: 1 });
  return { job: job ?? data?.results.find(unfinished), setJob };
}

function isUnnamed(upload: Upload): boolean {
  if (upload.mode === "suggestions") return !upload.source.trim();
  return upload.mode === "answers" && !upload.annotator.trim();
}

function corrects({ differences }: Preview, upload: Upload): boolean {
  return upload.update && differences.scenes.length > 0;
}

function summary(preview: Preview, upload: Upload): string {
  const failed = preview.files.filter((file) => file.error).length;
  if (failed) {
    const them = failed > 1 ? "them" : "it";
    return `${count(failed, "file")} cannot be read yet. See why above, or remove ${them}.`;
  }
  const { scenes, needs_update, open_conflicts } = preview.differences;
  if (needs_update && !upload.update) {
    return `This differs from ${count(scenes.length, "stored scene")}. To go on, tick “${APPLY}”.`;
  }
  if (upload.update && open_conflicts) {
    return `Choose which holds in ${count(open_conflicts, "conflict")}, under Differences.`;
  }
  // The server's sentence names the command's flag.
  if (preview.problem) return preview.problem.replace("(--as-new)", `(tick “${AS_NEW}”)`);
  if (isUnnamed(upload)) {
    return preview.predictions
      ? "Name the source of these suggestions."
      : "Say whose answers these are.";
  }
  if (preview.predictions) return predictionsSummary(preview);
  if (lacksCode(upload)) return "Give the language's code, such as it or pt-BR.";
  if (preview.archive) return `This restores ${preview.archive}.`;
  if (!preview.counts.scenes) {
    return preview.groups.length ? "This changes the cast's groups." : "This adds to the cast.";
  }
  const fresh = count(preview.new_scenes, "new scene");
  const known = preview.known_scenes ? `, and ${number(preview.known_scenes)} already here` : "";
  const corrected = `, of which ${number(scenes.length)} will be updated`;
  return `${fresh}${known}${corrects(preview, upload) ? corrected : ""}.`;
}
