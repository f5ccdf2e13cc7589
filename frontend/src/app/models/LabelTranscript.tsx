import { useRef, useState } from "preact/hooks";
import { api, ok, type Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { AddFiles } from "../import-and-export/import/AddFiles";
import { type AddedFile, withAdded } from "../import-and-export/import/files";
import { Await } from "../parts/Await";
import { type Job, JobProgress, unfinished } from "../parts/JobProgress";
import { Page } from "../parts/Page";
import { Problem, useAction } from "../parts/useAction";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { LabelTranscriptResult } from "./LabelTranscriptResult";

/** The server's limits, checked here so that nobody waits for an upload only to be refused. */
const MAX_MB = 10;
const MAX_FILES = 20;

export function LabelTranscript() {
  const loaded = useGet("labelling/");
  return (
    <Page
      title="Label a transcript"
      lead="The active model says who each pronoun and name is, in any text. Nothing is added to the corpus. Only you see the text and the result, and both are deleted after 24 hours."
    >
      <Await loaded={loaded}>{({ labelling }) => <Steps first={labelling} />}</Await>
    </Page>
  );
}

function Steps({ first }: { first: Schemas["Labelling"] | null }) {
  const { slug, client } = useProject();
  const [labelling, setLabelling] = useState(first);
  // Kept after a failure, to be put right.
  const [files, setFiles] = useState<File[]>([]);
  const [text, setText] = useState("");
  const action = useAction();
  const steps = useRef<HTMLDivElement>(null);
  const show = (next: typeof labelling) => {
    setLabelling(next);
    // The button that had the focus is about to go.
    steps.current?.focus();
  };
  const add = (found: Promise<AddedFile[]>) =>
    action.run(async () => {
      const added = await found;
      checkSize([...files, ...added.map(({ file }) => file)]);
      setFiles(await withAdded(files, added));
    });
  const start = async () => {
    if (!files.length && !text.trim()) throw new Error("Choose a file, or paste some text.");
    const form = new FormData();
    for (const file of files) form.append("files", file);
    if (text.trim()) form.append("files", new File([text], "Pasted text"));
    const options = { params: { path: { slug } }, bodySerializer: () => form, body: {} };
    show(await ok(api.POST("/api/v1/projects/{slug}/labelling/", options)));
  };
  const discard = async () => {
    await client.delete("labelling/");
    show(null);
  };
  const startAfresh = async () => {
    await discard();
    setFiles([]);
    setText("");
  };
  const routes = (job: Job) => ({
    poll: async () => {
      const { labelling: now } = await client.get("labelling/");
      // An answer that was on its way must not undo a cancel.
      setLabelling((last) => (last?.job.id === job.id ? now : last));
      return now?.job ?? job;
    },
    cancel: () => discard().then(() => job),
  });

  return (
    <div class="stack label-steps" ref={steps} tabIndex={-1}>
      {labelling?.result ? (
        <LabelTranscriptResult {...labelling} result={labelling.result} discard={startAfresh} />
      ) : (
        labelling && (
          <JobProgress
            key={labelling.job.id}
            job={labelling.job}
            label="Labelling"
            routes={routes(labelling.job)}
          />
        )
      )}
      {!(labelling && (labelling.result || unfinished(labelling.job))) && (
        <>
          <AddFiles
            add={add}
            text={text}
            setText={setText}
            compact={files.length > 0}
            restores={false}
          />
          <ChosenFiles files={files} setFiles={setFiles} />
          <Problem error={action.error} />
          <div class="actions">
            <Button kind="primary" aria-busy={action.busy} onClick={() => action.run(start)}>
              Label
            </Button>
            <span class="muted">
              Up to {MAX_FILES} files and {MAX_MB} MB. A cast list among them helps with names.
            </span>
          </div>
        </>
      )}
    </div>
  );
}

function ChosenFiles({ files, setFiles }: { files: File[]; setFiles: (files: File[]) => void }) {
  if (!files.length) return null;
  return (
    <ul class="import-files">
      {files.map((file) => (
        <li key={file.name}>
          <div class="import-file-line">
            <strong dir="auto">{file.name}</strong>
            <Button
              kind="quiet"
              aria-label={`Remove ${file.name}`}
              onClick={() => setFiles(files.filter((other) => other !== file))}
            >
              Remove
            </Button>
          </div>
        </li>
      ))}
    </ul>
  );
}

function checkSize(files: File[]): void {
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > MAX_FILES || bytes > MAX_MB * 2 ** 20) {
    throw new Error(
      `This page takes ${MAX_FILES} files and ${MAX_MB} MB at once. Label them in parts, or with the command dramatis predict.`,
    );
  }
}
