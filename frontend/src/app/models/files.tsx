import { useState } from "preact/hooks";
import { api, ok } from "../../api/client";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/States";
import { download } from "../import-and-export/download";
import { Input } from "../parts/controls";
import { Form, type Values } from "../parts/Form";
import { useProject } from "../project";
import type { StartProps } from "./dialogs";
import { type Choice, choiceName } from "./words";

function fetchFile(slug: string, { number }: Choice) {
  const parseAs = "blob";
  return number
    ? api.GET("/api/v1/projects/{slug}/models/{number}/file/", {
        params: { path: { slug, number } },
        parseAs,
      })
    : api.GET("/api/v1/projects/{slug}/models/starter/file/", {
        params: { path: { slug } },
        parseAs,
      });
}

export function Download({ choice, onClose }: { choice: Choice; onClose: () => void }) {
  const { slug } = useProject();
  const [costs, setCosts] = useState<string[]>([]);
  const save = async () => {
    const { notes } = await download(fetchFile(slug, choice));
    // The first note says what the file holds, as this dialog has.
    const [, ...more] = notes;
    if (more.length) setCosts(more);
    else onClose();
  };
  return (
    <Dialog title={`Download ${choiceName(choice).toLowerCase()}`} onClose={onClose}>
      {costs.length ? (
        <div class="stack">
          <Notice tone="warn">{costs.join(" ")}</Notice>
          <div class="actions">
            <Button onClick={onClose}>Done</Button>
          </div>
        </div>
      ) : (
        <Form action="Download" submit={save} onCancel={onClose}>
          <p>
            You get one file. Upload it into a project of any installation, or label transcripts
            with <code>dramatis predict --model FILE</code>.
          </p>
          {choice.number > 0 && (
            <>
              <Notice tone="warn">
                The file holds the cast's names and words of the text. Share it as you would those.
              </Notice>
              <p>
                A model can repeat its labels, so you can no longer annotate or audit the scenes
                that it learned from.
              </p>
            </>
          )}
        </Form>
      )}
    </Dialog>
  );
}

export function Upload({ onStart, onClose }: StartProps) {
  const { slug } = useProject();
  const start = async ({ data }: Values) => {
    const request = { params: { path: { slug } }, body: { file: "" }, bodySerializer: () => data };
    onStart(await ok(api.POST("/api/v1/projects/{slug}/models/upload/", request)));
    onClose();
  };
  return (
    <Dialog title="Upload a model" onClose={onClose}>
      <Form action="Upload" submit={start} onCancel={onClose}>
        <p>
          A model that was downloaded from any Dramatis becomes a version here. It is scored on the
          held-out scenes, and takes over unless it is worse. A model for another language takes
          over only if there are such scenes to score it on. The file can run no code.
        </p>
        <Input name="file" type="file" label="The model's file" accept=".zip" required />
      </Form>
    </Dialog>
  );
}
