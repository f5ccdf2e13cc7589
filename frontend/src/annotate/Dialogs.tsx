import { useState } from "preact/hooks";
import { changedParts } from "../scene/excerpts";
import { fold, NAME_LENGTH, tidyName } from "../scene/search";
import { overlaps } from "../scene/spans";
import type { Store } from "../scene/store";
import { sentenceOf, type Text, wordsOf } from "../scene/text";
import type { Entity, Span } from "../scene/types";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import type { Loaded } from "../ui/useLoad";
import { count } from "../ui/words";
import { Search } from "../workbench/Search";
import { TextDialog } from "../workbench/TextDialog";
import type { ChangedLine } from "./corrections";
import { flag, rename, replacePerson } from "./edits";
import { LineExcerpt } from "./LineExcerpt";
import { current, openMentions, type State } from "./state";

const LISTED = 8;

interface Props {
  editor: Store<State>;
  onClose: () => void;
}

export function FlagDialog({ editor, onClose }: Props) {
  const mention = current(editor.state);
  const finish = (unsure: boolean, note: string) => {
    editor.update((state) => flag(state, unsure, note));
    onClose();
  };
  return (
    <TextDialog
      title={`Unsure about “${mention ? wordsOf(editor.state.text, mention.span) : ""}”`}
      label="Note for the expert (optional)"
      hint="Give your best guess too: an unsure mention still needs someone. Any reply comes under Messages."
      initial={mention?.note ?? ""}
      action="Flag as unsure"
      onSubmit={(note) => finish(true, note)}
      onClose={onClose}
    >
      {mention?.unsure && <Button onClick={() => finish(false, "")}>Remove the flag</Button>}
    </TextDialog>
  );
}

export function PersonDialog(props: Props & { id: number; cast: Loaded<Entity[]> }) {
  const { editor, onClose, id, cast } = props;
  const { roster, draft } = editor.state;
  const original = roster.get(id)?.name ?? "";
  const [name, setName] = useState(original);
  const wasGroup = Boolean(roster.get(id)?.group);
  const [group, setGroup] = useState(wasGroup);
  const others = new Map([...roster].filter(([other]) => other !== id));
  const namesake = [...others.values(), ...(cast.data ?? [])].find(
    (one) => tidyName(name) !== original && fold(one.name) === fold(name),
  );
  const used = draft.mentions.filter((mention) => mention.entities.includes(id)).length;
  const finish = (change: (state: State) => State) => {
    editor.update(change);
    onClose();
  };
  return (
    <Dialog title={`Edit ${original}`} onClose={onClose}>
      <form
        class="person-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (namesake) finish((state) => replacePerson(state, id, namesake));
          else if (tidyName(name)) finish((state) => rename(state, id, name, group));
        }}
      >
        <Field label="Name" hint={namesake && `There is a ${namesake.name} already.`}>
          {(control) => (
            <input
              {...control}
              dir="auto"
              required
              maxLength={NAME_LENGTH}
              value={name}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          )}
        </Field>
        <label class="is-group">
          <input type="checkbox" checked={group} onChange={() => setGroup(!group)} />A group:
          several people under one name
        </label>
        <div class="actions">
          <Button kind="danger" onClick={() => finish((state) => replacePerson(state, id, null))}>
            Remove from {count(used, "mention")}
          </Button>
          <Button kind="primary" type="submit">
            {namesake ? "Merge the two" : group === wasGroup ? "Rename" : "Save"}
          </Button>
        </div>
      </form>
      <h3>Or is this the same {wasGroup ? "group as another" : "person as someone else"}?</h3>
      <Search
        label="Merge into…"
        roster={others}
        cast={cast}
        words={original}
        onPick={(replacement) => finish((state) => replacePerson(state, id, replacement))}
      />
    </Dialog>
  );
}

export function StillOpenDialog({ editor, onClose, onGo }: Props & { onGo: (span: Span) => void }) {
  const { text } = editor.state;
  const open = openMentions(editor.state);
  return (
    <Dialog
      title={`${count(open.length, "mention is", "mentions are")} still open`}
      onClose={onClose}
    >
      <p>
        Say who each one is, or that it is not a mention. A suggestion counts only once you confirm
        it.
      </p>
      <ul class="still-open">
        {open.slice(0, LISTED).map(({ span, entities }) => (
          <li key={String(span)}>
            <Button kind="quiet" onClick={() => onGo(span)}>
              <InContext text={text} span={span} />
              <small>{entities.length ? "not confirmed" : "nobody chosen"}</small>
            </Button>
          </li>
        ))}
      </ul>
      {open.length > LISTED && <p class="muted">and {open.length - LISTED} more</p>}
    </Dialog>
  );
}

function InContext({ text, span }: { text: Text; span: Span }) {
  const near = sentenceOf(text, span).slice(Math.max(0, span[2] - 3), span[3] + 3);
  return (
    <bdi>
      {near.map((word) => (
        <>
          {word.gap && " "}
          {overlaps(word.span, span) ? <b>{word.text}</b> : word.text}
        </>
      ))}
    </bdi>
  );
}

/** Takes the key that was meant for the old words. */
export function CorrectedLineDialog(props: Props & { line: ChangedLine }) {
  const { editor, line, onClose } = props;
  const [before, after] = line.after ? changedParts(line.before, line.after) : [line.before];
  return (
    <Dialog title="The line that you were on was corrected" onClose={onClose}>
      <h3 class="eyebrow">Before</h3>
      <LineExcerpt line={before} roster={line.roster} />
      <h3 class="eyebrow">Now</h3>
      {after ? (
        <LineExcerpt line={after} roster={editor.state.roster} />
      ) : (
        <p>It was removed, or joined to another line.</p>
      )}
      <div class="actions">
        <Button kind="primary" autofocus onClick={onClose}>
          Carry on
        </Button>
      </div>
    </Dialog>
  );
}

export function ConflictDialog(props: {
  places: number;
  resolve: (keep: "mine" | "theirs") => void;
}) {
  const { places, resolve } = props;
  return (
    <Dialog title="This scene was also changed somewhere else">
      {/* Takes the focus, so that a Space meant for the text cannot choose a version. */}
      <p tabIndex={-1} autofocus class="no-ring">
        You have it open in another tab or on another device. The two versions differ in{" "}
        {count(places, "place")}. Which should stand there? All other changes of both are kept.
      </p>
      <div class="actions">
        <Button onClick={() => resolve("theirs")}>Keep the other version</Button>
        <Button kind="primary" onClick={() => resolve("mine")}>
          Keep this version
        </Button>
      </div>
    </Dialog>
  );
}
