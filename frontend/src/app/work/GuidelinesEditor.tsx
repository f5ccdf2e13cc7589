import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { ApiError } from "../../api/errors";
import { type Compared, Comparison } from "../../guidelines/Comparison";
import { Prose } from "../../guidelines/Prose";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { Await } from "../parts/Await";
import { Confirm } from "../parts/Confirm";
import { TextArea } from "../parts/controls";
import { Form } from "../parts/Form";
import { Problem, useAction } from "../parts/useAction";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";

interface Draft {
  text: string;
  /** The latest version that its author knows of. */
  base: number;
}

/** Unsaved text, which outlasts a reload or a look at another page. */
export function useDraft(slug: string): [Draft | null, (draft: Draft | null) => void] {
  const [textKey, baseKey] = [`guidelines:${slug}`, `guidelines-base:${slug}`];
  const [draft, setDraft] = useState(() => {
    const text = sessionStorage.getItem(textKey);
    return text === null ? null : { text, base: Number(sessionStorage.getItem(baseKey) ?? 1) };
  });
  const keep = (next: Draft | null) => {
    setDraft(next);
    if (!next) return sessionStorage.removeItem(textKey);
    sessionStorage.setItem(textKey, next.text);
    sessionStorage.setItem(baseKey, String(next.base));
  };
  return [draft, keep];
}

interface Props {
  current: Schemas["Guidelines"];
  draft: Draft;
  setDraft: (draft: Draft | null) => void;
  onSaved: () => void;
  /** Someone else has saved a version. */
  onOutdated: () => void;
}

export function GuidelinesEditor({ current, draft, setDraft, onSaved, onOutdated }: Props) {
  const { client } = useProject();
  const [shown, show] = useState<{ html: string } | Compared | null>(null);
  const [asking, ask] = useState<"discard" | "default" | null>(null);
  const action = useAction();
  const changed = draft.text !== current.markdown;
  const outdated = draft.base < current.version;
  const preview = async () =>
    show(await client.post("guidelines/preview/", { markdown: draft.text }));
  const compare = async (markdown: string) =>
    show(await client.post("guidelines/comparison/", { markdown }));
  const loadDefault = async () => {
    const { markdown } = await client.get("guidelines/default/");
    await compare(markdown);
    setDraft({ ...draft, text: markdown });
  };
  const save = async () => {
    try {
      await client.put("guidelines/", { markdown: draft.text, base_version: draft.base });
      onSaved();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "changed")) throw error;
      onOutdated();
    }
  };
  return (
    <>
      {outdated && (
        <SavedMeanwhile
          current={current}
          base={draft.base}
          onSeen={() => setDraft({ ...draft, base: current.version })}
        />
      )}
      <Form
        action="Save"
        submit={save}
        disabled={outdated}
        actions={
          <>
            <Button onClick={() => (shown ? show(null) : action.run(preview))}>
              {shown ? "Keep editing" : "Preview"}
            </Button>
            <Button onClick={() => action.run(() => compare(draft.text))}>Show changes</Button>
            <Button
              kind="quiet"
              onClick={() => (changed ? ask("default") : action.run(loadDefault))}
            >
              Load the default text
            </Button>
            <Button kind="quiet" onClick={() => (changed ? ask("discard") : setDraft(null))}>
              Cancel
            </Button>
          </>
        }
      >
        <div class="guidelines-editor">
          {!shown ? (
            <TextArea
              name="markdown"
              label="Text"
              hint="Markdown: # for a heading, - for a list, **bold**, and tables. HTML stays plain text, and images are left out."
              value={draft.text}
              onInput={(event) => setDraft({ ...draft, text: event.currentTarget.value })}
            />
          ) : "html" in shown ? (
            <Prose html={shown.html} />
          ) : (
            <>
              <p role="status">Not saved yet. Compared with version {shown.old}:</p>
              <Comparison compared={shown} />
            </>
          )}
        </div>
        <Problem error={action.error} />
      </Form>
      {asking === "discard" && (
        <Confirm
          title="Discard your changes?"
          action="Discard"
          danger
          run={async () => setDraft(null)}
          onClose={() => ask(null)}
        >
          <p>The saved guidelines stay as they are.</p>
        </Confirm>
      )}
      {asking === "default" && (
        <Confirm
          title="Replace your unsaved text?"
          action="Replace"
          danger
          run={loadDefault}
          onClose={() => ask(null)}
        >
          <p>The text that a new project starts with takes its place in the editor.</p>
        </Confirm>
      )}
    </>
  );
}

interface MeanwhileProps {
  current: Schemas["Guidelines"];
  base: number;
  onSeen: () => void;
}

function SavedMeanwhile({ current, base, onSeen }: MeanwhileProps) {
  const compared = useGet("guidelines/comparison/", { old: base, new: current.version });
  return (
    <>
      <Notice tone="bad" actions={<Button onClick={onSeen}>Go on with my text</Button>}>
        Version {current.version} was saved while you were editing, with the changes below. Your
        text is still here, and is not saved. Saving it drops those changes, unless you copy them
        in.
      </Notice>
      <Await loaded={compared}>{(found) => <Comparison compared={found} />}</Await>
      <details class="guidelines-editor">
        <summary>Copy from version {current.version}</summary>
        <TextArea name="newer" label="Its Markdown" value={current.markdown} readOnly />
      </details>
    </>
  );
}
