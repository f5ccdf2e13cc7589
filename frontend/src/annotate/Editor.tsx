import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { moveTo, say, withLock } from "../scene/cursor";
import { namedBy, nameFor } from "../scene/search";
import { at } from "../scene/spans";
import { type Tag, tagNames } from "../scene/tags";
import { wordsOf } from "../scene/text";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { namesOf } from "../workbench/Choices";
import { ConfirmDialog } from "../workbench/ConfirmDialog";
import { CommandButton } from "../workbench/Keys";
import type { Mark } from "../workbench/marks";
import { PlainPage } from "../workbench/PlainPage";
import { SaveStatus, useSendQueue } from "../workbench/Saving";
import type { Newcomer } from "../workbench/Search";
import { TagMenu } from "../workbench/TagMenu";
import { TextDialog } from "../workbench/TextDialog";
import { useListener, useStore } from "../workbench/useStore";
import { Workbench } from "../workbench/Workbench";
import { editorCommands } from "./commands";
import {
  ConflictDialog,
  CorrectedLineDialog,
  FlagDialog,
  PersonDialog,
  StillOpenDialog,
} from "./Dialogs";
import { isOpen, type Mention } from "./draft";
import { addPerson, lastLabelled, toggleTag } from "./edits";
import { Notices, UnsentReports } from "./Notices";
import { describeCurrent, Panel } from "./Panel";
import { instructions, mayLabel, NOT_ASKED, rejected } from "./partial";
import { ReportDialog } from "./ReportDialog";
import { setUp } from "./setUp";
import { BUSY, current, openInLine, openMentions, type State } from "./state";
import type { Backend, Standing, Work } from "./work";
import "./editor.css";

export type Outcome =
  | { kind: "submitted"; standing: Standing }
  | { kind: "skipped" }
  | { kind: "discarded"; work: Work };

interface Props {
  work: Work;
  backend: Backend;
  /** The editor is finished with this work. It stays on screen, locked, until it is replaced. */
  onDone: (outcome: Outcome) => void;
  /** A few words on what became of the scene before. */
  news?: ComponentChildren;
  /** After the news: a link to any replies that have come. */
  inbox?: ComponentChildren;
  /** Shown above the text. */
  children?: (state: State) => ComponentChildren;
}

type Asking =
  "flag" | "tag" | "report" | "skip" | "open" | "empty" | "discard" | { person: number } | null;

/** Labels one scene. Give it a new `key` with each new `work`. */
export function Editor({ work: opened, backend, onDone, news, inbox, children }: Props) {
  const { editor, autosave, follower, reports, ui } = useMemo(() => setUp(opened, backend), []);
  const { work, opening, notice, line } = useStore(follower);
  const state = useStore(editor);
  const saving = useSendQueue(autosave);
  const cast = useLoad(backend.reference.cast);
  const [asking, ask] = useState<Asking>(null);
  const close = () => ask(null);

  const act = () => {
    autosave.act();
    follower.act();
  };
  useListener("keydown", act, "capture");
  useListener("pointerdown", act, "capture");
  useListener("click", act, "capture");
  useListener("wheel", act, "capture");
  // A pointer on its way to a name must find it where it was.
  useListener("pointermove", follower.act, "capture");

  // What a key does depends on who is in the cast.
  if (opening || !(cast.data || cast.error)) {
    return (
      <PlainPage title="Annotate">
        <Loading />
      </PlainPage>
    );
  }

  const finish = async (action: () => Promise<Outcome | null>) => {
    if (editor.state.locked) return;
    close();
    editor.update((now) => ({ ...now, locked: BUSY }));
    const outcome = await action();
    if (outcome) onDone(outcome);
    else editor.update((now) => (now.locked === BUSY ? withLock(now, "") : now));
  };
  const submit = () =>
    finish(async () => {
      const standing = await autosave.submit();
      return standing && { kind: "submitted", standing };
    });
  const { skip, discard } = backend;
  const readOnly = state.locked === BUSY ? "" : state.locked;
  const canSkip = skip && !readOnly && (saving.status === "open" || saving.status === "lapsed");
  const add = ({ name, group }: Newcomer, adding: boolean) =>
    editor.update((now) => addPerson(now, unusedId(), name, adding, group));
  const addFromWords = (group: boolean) => (adding: boolean) => {
    const { text, cursor, roster } = editor.state;
    if (!mayLabel(editor.state, cursor)) return editor.update((now) => say(now, NOT_ASKED));
    const words = cursor ? wordsOf(text, cursor) : "";
    const people = [...roster.values(), ...(cast.data ?? [])];
    // Words that name someone of the cast offer them first.
    const known = namedBy(people, words).some(
      (one) => one.kind !== "generic" && (one.group || !group),
    );
    if (known || cast.error) (group ? ui.searchGroups : ui.search)();
    else add({ name: nameFor(people, words, group), group }, adding);
  };
  const tag = () => {
    if (editor.state.cursor && !editor.state.locked) ask("tag");
    else editor.update((now) => say(now, now.locked || "Click a word first."));
  };

  const commands = editorCommands(editor, {
    ...ui,
    newPerson: addFromWords(false),
    newGroup: addFromWords(true),
    tag: state.tags.length ? tag : undefined,
    flag() {
      if (current(editor.state) && !editor.state.locked) ask("flag");
      else editor.update((now) => say(now, now.locked || "Only your own mentions can be flagged."));
    },
    editPerson() {
      const person = current(editor.state)?.entities.find((id) => id < 0);
      if (person && !editor.state.locked) ask({ person });
      else editor.update((now) => say(now, now.locked || "Go to a mention of someone you added."));
    },
    report: reports && !readOnly ? () => ask("report") : undefined,
    skip: () => canSkip && ask("skip"),
    submit() {
      const { draft, given, asked, locked } = editor.state;
      if (locked) return;
      if (draft.mentions.some(isOpen)) ask("open");
      else if (!draft.mentions.length && !given.length && !asked) ask("empty");
      else void submit();
    },
  });

  const total = (state.asked ?? state.draft.mentions).length;
  const done = total - openMentions(state).length;
  const { words, set, status } = describeCurrent(state, work);
  const said = news ?? (!state.locked && !state.asked && "Say who each underlined word refers to.");
  const ready = total > 0 && done === total && !state.locked && saving.status !== "submitted";
  return (
    <Workbench
      project={work.project}
      scene={work.scene}
      reference={backend.reference}
      ui={ui}
      state={state}
      update={editor.update}
      marks={marksOf(state)}
      commands={commands}
      news={(inbox || said) && [said, inbox]}
      lineAction={
        !state.locked &&
        openInLine(state).some(({ entities }) => entities.length) && (
          <CommandButton command={commands.confirmLine} kind="plain">
            Confirm line
          </CommandButton>
        )
      }
      hints={[
        ["choose and move on", commands.link],
        ["add or remove", commands.add],
        ["confirm", commands.confirm],
        ["the line", commands.confirmLine],
        ["not a mention", commands.remove],
        ["move", commands.previous, commands.next],
        ["new person", commands.newPerson],
        ["new group", commands.newGroup],
      ]}
      footer={
        commands.report && <CommandButton command={commands.report}>Report a fault</CommandButton>
      }
      spoken={[
        words && `“${words}”:`,
        set.length ? `${namesOf(state.roster, set)}.` : "",
        status,
      ].join(" ")}
      actions={
        <>
          <span class="tally">
            <progress aria-label="Mentions done" value={done} max={total || 1} />
            <CommandButton command={commands.nextOpen}>
              {done} of {total}
            </CommandButton>
          </span>
          {!(readOnly && autosave.phase === "saved") && <SaveStatus phase={autosave.phase} />}
          <CommandButton command={commands.guidelines} />
          {canSkip && <CommandButton command={commands.skip} />}
          {!readOnly && <CommandButton command={commands.submit} kind="primary" />}
        </>
      }
      notices={
        <>
          {state.asked && !readOnly && <Notice>{instructions(state)}</Notice>}
          {children?.(state)}
          <Notices
            autosave={autosave}
            readOnly={readOnly}
            onDiscard={discard && (() => ask("discard"))}
          />
          {notice && (
            <Notice actions={<Button onClick={follower.dismissNotice}>OK</Button>}>{notice}</Notice>
          )}
          {reports && <UnsentReports reports={reports} />}
          {ready && (
            <div class="ready" role="status">
              {state.asked
                ? "All the highlighted words are done."
                : "All marked mentions are done. If none is missing:"}
              <CommandButton command={commands.submit} kind="primary" keyed />
            </div>
          )}
        </>
      }
      panel={
        <Panel
          editor={editor}
          work={work}
          commands={commands}
          ui={ui}
          cast={cast}
          onAdd={add}
          onEditPerson={(person) => ask({ person })}
        />
      }
    >
      {asking === "flag" && <FlagDialog editor={editor} onClose={close} />}
      {asking === "tag" && (
        <TagMenu
          state={state}
          last={lastLabelled(state)}
          tagsAt={(span) => at(state.draft.mentions, span)?.tags ?? []}
          onToggle={(span, one) => editor.update((now) => toggleTag(now, span, one))}
          onClose={close}
        />
      )}
      {asking === "report" && reports && (
        <ReportDialog
          scene={work.scene}
          roster={state.roster}
          utterance={state.cursor?.[0] ?? 0}
          onReport={(report) => reports.add(report)}
          onClose={close}
        />
      )}
      {asking && typeof asking === "object" && (
        <PersonDialog editor={editor} id={asking.person} cast={cast} onClose={close} />
      )}
      {asking === "open" && (
        <StillOpenDialog
          editor={editor}
          onClose={close}
          onGo={(span) => {
            close();
            editor.update((now) => moveTo(now, [...span]));
          }}
        />
      )}
      {asking === "empty" && (
        <ConfirmDialog
          title="Nothing is marked"
          action="Submit with no mentions"
          onConfirm={submit}
          onClose={close}
        >
          Submit only if no word in this scene refers to a person.
        </ConfirmDialog>
      )}
      {asking === "skip" && skip && (
        <TextDialog
          title="Skip this scene?"
          label="Why are you skipping it?"
          hint="The experts see your reason. You will not be offered this scene again."
          required
          action="Skip this scene"
          onClose={close}
          onSubmit={(reason) =>
            finish(() =>
              autosave.finish("Not skipped.", async (request) => {
                await skip(reason, request);
                return { kind: "skipped" };
              }),
            )
          }
        />
      )}
      {asking === "discard" && discard && (
        <ConfirmDialog
          title="Discard your changes?"
          action="Discard them"
          onClose={close}
          onConfirm={() =>
            finish(() =>
              autosave.finish("Not discarded.", async (request) => ({
                kind: "discarded",
                work: await discard(request),
              })),
            )
          }
        >
          The answer goes back to what you last submitted.
        </ConfirmDialog>
      )}
      {line && <CorrectedLineDialog editor={editor} line={line} onClose={follower.dismissLine} />}
      {saving.conflict && (
        <ConflictDialog
          places={saving.conflict.subjects.size}
          resolve={(keep) => autosave.resolve(keep)}
        />
      )}
    </Workbench>
  );
}

/** Random, so that people added in two tabs stay two people. */
function unusedId(): number {
  return -1000 - Math.floor(Math.random() * 2 ** 30);
}

function marksOf(state: State): Mark[] {
  const { given, draft, tags } = state;
  return [
    ...given.map(({ span, entities }): Mark => ({ span, entities, look: "fixed", flagged: false })),
    ...draft.mentions.map((mention) => markOf(mention, tags)),
    ...rejected(state).map(
      (span): Mark => ({ span, entities: [], look: "rejected", flagged: false }),
    ),
  ];
}

// A mention keeps its mark, so that a long scene's thousands are compared by identity.
const marks = new WeakMap<Mention, Mark>();

function markOf(mention: Mention, tags: readonly Tag[]): Mark {
  let mark = marks.get(mention);
  if (!mark) {
    const { span, entities, unsure } = mention;
    mark = {
      span,
      entities,
      look: isOpen(mention) ? "suggested" : "confirmed",
      flagged: unsure,
      tags: tagNames(tags, mention.tags),
    };
    marks.set(mention, mark);
  }
  return mark;
}
