import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { Failed, Loading, Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { sceneName } from "../ui/words";
import { type Action, blankDraft, carried, isTouched, type Line, wanted } from "./draft";
import { LineEditor } from "./LineEditor";
import { PreviewedForm } from "./PreviewedForm";
import { QuotedLine } from "./QuotedLine";
import { correctionsOf, type EditableText } from "./server";
import "./correct.css";

const TITLE_LENGTH = 200;
const BUTTONS: Record<Action, string> = {
  edit: "Correct it",
  before: "Insert it",
  after: "Insert it",
  split: "Split it",
  join: "Join them",
  delete: "Delete it",
};

interface Props {
  slug: string;
  scene: number;
  /** The version of the text in which `line` is counted. */
  textVersion: number;
  /** Null corrects the title. */
  line: number | null;
  /** The report that the correction answers. */
  fault?: { id: number; note: string } | undefined;
  onClose: () => void;
  /** Called after `onClose`. */
  onCorrected: () => void;
}

/** Corrects one line of a scene, or its title. */
export function CorrectionDialog(props: Props) {
  const { slug, scene, textVersion, line, fault } = props;
  const server = correctionsOf(slug, scene);
  const { data, error, reload } = useLoad(async () => {
    const text = await server.text();
    const moved = line !== null && text.text_version !== textVersion;
    const start = moved ? await server.lineNow(line, textVersion) : (line ?? 0);
    return { text, start: Math.min(start, text.lines.length - 1) };
  });
  return (
    <Dialog title={line === null ? "Correct the title" : "Correct a line"} onClose={props.onClose}>
      <div class="correcting">
        {fault && (
          <Notice>
            <b>Reported:</b> <bdi>{fault.note}</bdi>
          </Notice>
        )}
        {error ? (
          <Failed error={error} title="The text did not load" retry={reload} />
        ) : !data ? (
          <Loading />
        ) : line === null ? (
          <TitleForm {...props} {...data} />
        ) : (
          <LineForm {...props} {...data} />
        )}
      </div>
    </Dialog>
  );
}

type FormProps = Props & { text: EditableText; start: number };

function endings({ onClose, onCorrected }: Props) {
  const onDone = () => {
    onClose();
    onCorrected();
  };
  return { onDone, onCancel: onClose };
}

function LineForm(props: FormProps) {
  const server = correctionsOf(props.slug, props.scene);
  const [{ text, draft }, setState] = useState({
    text: props.text,
    draft: blankDraft(props.start),
  });
  const line = text.lines[draft.utterance] as Line;
  const correction = wanted(draft, line);
  const catchUp = async () => {
    const newest = await server.text();
    setState(({ text, draft }) => ({
      text: newest,
      draft: carried(draft, text.lines, newest.lines),
    }));
  };
  return (
    <PreviewedForm
      call={
        typeof correction === "string"
          ? correction
          : server.correct(correction, text.text_version, props.fault?.id)
      }
      about={[correction, text.text_version]}
      action={BUTTONS[draft.action]}
      danger={draft.action === "delete"}
      onOutdated={catchUp}
      {...endings(props)}
    >
      <p class="muted">
        <bdi>{sceneName(text.scene)}</bdi>, line {draft.utterance + 1} of {text.lines.length}
      </p>
      {text.text_version !== props.textVersion && (
        <Notice tone="warn">
          This scene was corrected meanwhile. Check that this is the line that you mean.
          {isTouched(draft, line) && (
            <>
              {" "}
              What you typed is kept. The line now reads: <QuotedLine line={line} />
            </>
          )}
        </Notice>
      )}
      <LineEditor
        text={text}
        line={line}
        draft={draft}
        onChange={(draft) => setState((state) => ({ ...state, draft }))}
      />
    </PreviewedForm>
  );
}

function TitleForm(props: FormProps) {
  const server = correctionsOf(props.slug, props.scene);
  const [{ scene, text_version }, setText] = useState(props.text);
  const [typed, setTyped] = useState(scene.title ?? "");
  const title = typed.trim();
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  return (
    <PreviewedForm
      call={
        title === scene.title
          ? "Type the new title."
          : server.correct({ action: "title", title }, text_version, props.fault?.id)
      }
      about={[title, text_version]}
      action={BUTTONS.edit}
      onOutdated={() => server.text().then(setText)}
      {...endings(props)}
    >
      <p class="muted">
        <bdi>{sceneName(scene)}</bdi>
      </p>
      {scene.title !== props.text.scene.title && (
        <Notice tone="warn">The title was corrected meanwhile. What you typed is kept.</Notice>
      )}
      <Field label="Title" hint="Without a title, the scene goes by its number.">
        {(control) => (
          <input
            {...control}
            ref={box}
            dir="auto"
            maxLength={TITLE_LENGTH}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
      </Field>
    </PreviewedForm>
  );
}
