import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ApiError, messageOf } from "../api/errors";
import { useExamples } from "../guidelines/useExamples";
import { moveTo, say } from "../scene/cursor";
import { NO_HISTORY } from "../scene/history";
import { sameSpan } from "../scene/spans";
import { Store } from "../scene/store";
import { tagNames } from "../scene/tags";
import type { Span } from "../scene/types";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { count } from "../ui/words";
import { ConfirmDialog } from "../workbench/ConfirmDialog";
import { CommandButton } from "../workbench/Keys";
import type { Mark } from "../workbench/marks";
import { PlainPage } from "../workbench/PlainPage";
import { SaveStatus, useSendQueue } from "../workbench/Saving";
import type { Newcomer } from "../workbench/Search";
import { TagMenu } from "../workbench/TagMenu";
import { UiState } from "../workbench/uiState";
import { useListener, useStore } from "../workbench/useStore";
import { Workbench } from "../workbench/Workbench";
import { reviewCommands } from "./commands";
import { choose, saveNote } from "./decisions";
import * as localDecisions from "./localDecisions";
import { LostNotice, OtherExpertNotices, SavingNotices } from "./Notices";
import { Outbox } from "./outbox";
import { Panel } from "./Panel";
import { type Backend, type Item, isDisputed, type Review, waits } from "./review";
import { building, type State, start, tagsAt, waitingItems, withEntities } from "./state";
import { lastLabelled, toggleTag } from "./tagging";
import { useCorrecting } from "./useCorrecting";
import { spoken } from "./words";
import "./adjudicate.css";

/** Well inside the ten minutes for which the server holds a scene. */
const RENEW_MS = 3 * 60_000;
const NOT_SAVED = "Your last decisions are not saved yet.";

interface Props {
  review: Review;
  /** What the browser kept for an older text, moved to the review's. */
  moved: localDecisions.Entry[];
  backend: Backend;
  /** The mention to start on. */
  span: Span | null;
  /** Whether the server has already given this expert the scene. */
  held: boolean;
  onNext: () => Promise<void>;
  children?: ComponentChildren;
}

/** Shows one scene's labels and disputes. Give it a new `key` with each new scene. */
export function Adjudicator(props: Props) {
  const { review: first, moved, backend, span, held, onNext, children } = props;
  const { store, outbox, ui } = useMemo(() => {
    const store = new Store(start(first, span, localDecisions.take(first, moved)));
    return { store, outbox: new Outbox(store, backend), ui: new UiState() };
  }, []);
  const state = useStore(store);
  const endNote = () => store.update((now) => saveNote(now, now.cursor));
  // Before the outbox's own listener, which asks if anything is unsaved.
  useListener("beforeunload", endNote);
  const { keptLocally } = useSendQueue(outbox);
  const { phase } = outbox;
  const { review, locked } = state;
  const cast = useLoad(backend.reference.cast);
  const noteBox = useRef<HTMLInputElement>(null);
  const replyBox = useRef<HTMLTextAreaElement>(null);
  const [asking, ask] = useState<"reopen" | "close" | "tag" | null>(null);
  const [failure, setFailure] = useState("");
  const busy = useRef(false);
  const correcting = useCorrecting(store, outbox, ui);
  const examples = useExamples(store, outbox);

  // Only someone with work to do here keeps other experts out, and only while they are at it.
  useLayoutEffect(() => {
    let renewed = held ? Date.now() : 0;
    const renew = ({ locked, items, history, review }: State, before: State) => {
      const replied = review !== before.review;
      if (locked) renewed = 0;
      const working = !locked && !replied && (items.some(waits) || history.done.length > 0);
      if (!working || Date.now() - renewed < RENEW_MS) return;
      renewed = Date.now();
      void outbox.hold();
    };
    renew(store.state, store.state);
    const unsubscribe = store.subscribe(renew);
    return () => {
      unsubscribe();
      outbox.stop();
    };
  }, []);
  useListener("online", () => setFailure(""));
  // Whatever failed is over once the server has answered, or nothing waits any more.
  useLayoutEffect(() => setFailure(""), [review.revision, review.held_by, phase === "saved"]);

  // Whom a search finds depends on who is in the cast.
  if (!(cast.data || cast.error)) {
    return (
      <PlainPage title="Adjudicate">
        <Loading />
      </PlainPage>
    );
  }

  /** By default, only once every decision is saved. */
  const act = async (action: () => Promise<void>, atOnce = false) => {
    if (busy.current) return;
    busy.current = true;
    setFailure("");
    try {
      if (atOnce) await action();
      else if (!(await outbox.afterwards(action))) setFailure(NOT_SAVED);
    } catch (error) {
      setFailure(messageOf(error));
      // The page then says who has the scene, for as long as they do.
      if (error instanceof ApiError && error.code === "held") void outbox.hold();
    }
    busy.current = false;
  };
  const change = (request: () => Promise<Review>) => () =>
    act(async () => {
      await outbox.receive(await request());
      store.update((now) => moveTo({ ...now, history: NO_HISTORY }, waitingItems(now)[0]?.span));
    });
  const addPerson = (newcomer: Newcomer, adding: boolean) => {
    const { cursor, text } = store.state;
    void act(async () => {
      const person = await backend.addPerson(newcomer);
      store.update((before) => {
        const now = withEntities(before, [person]);
        if (now.text === text) return choose(moveTo(now, cursor), [person.id], adding);
        return say(now, `The text was corrected. ${person.name} is added: choose them again.`);
      });
    });
  };
  const tag = () => {
    if (store.state.cursor && !store.state.locked) ask("tag");
    else store.update((now) => say(now, now.locked || "Choose a mention first."));
  };
  const commands = reviewCommands(store, {
    ...ui,
    ...correcting.commands,
    ...examples.commands,
    note: () => noteBox.current?.focus(),
    reply() {
      if (replyBox.current) replyBox.current.focus();
      else store.update((now) => say(now, now.locked || "There is no flag to reply to here."));
    },
    tag: state.tags.length ? tag : undefined,
    sendBack: () => review.can_reopen && ask("reopen"),
    async nextScene() {
      if (busy.current) return;
      endNote();
      store.update((now) => ({ ...now, leaving: true }));
      // Nobody should wait for another expert to finish: the browser keeps what is not saved.
      await act(onNext, Boolean(store.state.review.held_by) && keptLocally);
      store.update((now) => ({ ...now, leaving: false }));
    },
  });

  const waiting = waitingItems(state).length;
  const finished =
    !waiting && phase !== "conflict" && state.history.done.length > 0 && review.state !== "open";
  const settled = state.items.filter((item) => item.entities?.length && !waits(item)).length;
  const answers = `${review.answers.length} of ${count(review.wanted, "answer")}`;
  return (
    <Workbench
      project={review.project}
      scene={review.scene}
      reference={backend.reference}
      ui={ui}
      state={state}
      update={store.update}
      marks={marksOf(state)}
      commands={commands}
      hints={[
        ["what needs you", commands.previous, commands.next],
        ["any mention", commands.nextMention],
        ["one person", commands.person],
        ["build a set", commands.build],
        ["settle on it", commands.confirm],
        ["note", commands.note],
      ]}
      footer={<CommandButton command={commands.correctLine}>Correct line</CommandButton>}
      sceneAction={<CommandButton command={commands.corrections}>Corrections</CommandButton>}
      spoken={spoken(state)}
      actions={
        <>
          <span class="tally">
            <CommandButton command={commands.next}>
              <span>
                <span class={waiting ? "wide-only" : ""}>
                  {settled} settled{waiting > 0 && " · "}
                </span>
                {waiting > 0 && `${count(waiting, "needs", "need")} you`}
              </span>
            </CommandButton>
          </span>
          {phase === "saved" && !locked && state.notes.length > 0 ? (
            <Button
              kind="quiet"
              class="save-status"
              title="It is saved with the decision on its words"
              onClick={() => store.update((now) => moveTo(now, now.notes[0]?.span))}
            >
              {state.notes[0]?.tags ? "Tags" : "Note"} not saved
            </Button>
          ) : (
            (!locked || phase !== "saved") && <SaveStatus phase={phase} />
          )}
          <CommandButton command={commands.guidelines} />
          <a
            class="button quiet wide-only"
            href={`/projects/${encodeURIComponent(review.project.slug)}/queue`}
          >
            Queue
          </a>
          {review.can_reopen && <CommandButton command={commands.sendBack} />}
          <CommandButton command={commands.nextScene} kind="primary" />
        </>
      }
      notices={
        <>
          {children}
          {failure && <Notice tone="bad">{failure}</Notice>}
          <SavingNotices state={state} outbox={outbox} />
          <OtherExpertNotices store={store} onDone={ui.focusText} />
          <LostNotice store={store} onDone={ui.focusText} />
          {correcting.notice}
          {examples.notice}
          {review.state === "open" && (
            <Notice
              actions={
                review.can_close && <Button onClick={() => ask("close")}>Settle it now</Button>
              }
            >
              This scene has {answers}.
              {review.skips.length > 0 &&
                ` Skipped because: ${review.skips.map((reason) => `“${reason || "no reason given"}”`).join(", ")}`}
            </Notice>
          )}
          {finished && (
            <div class="ready" role="status">
              Nothing more needs you in this scene.
              <CommandButton command={commands.nextScene} kind="primary" keyed />
            </div>
          )}
        </>
      }
      panel={
        <Panel
          store={store}
          commands={commands}
          ui={ui}
          cast={cast}
          noteBox={noteBox}
          replyBox={replyBox}
          underNote={examples.button(commands)}
          onAdd={addPerson}
        />
      }
    >
      {correcting.dialog}
      {asking === "tag" && (
        <TagMenu
          state={state}
          last={lastLabelled(state)}
          tagsAt={(span) => tagsAt(state, span)}
          onToggle={(span, one) => store.update((now) => toggleTag(now, span, one))}
          onClose={() => ask(null)}
        />
      )}
      {asking === "reopen" && (
        <ConfirmDialog
          title="Send this scene back?"
          action="Ask one more annotator"
          onConfirm={change(backend.reopen)}
          onClose={() => ask(null)}
        >
          One more annotator will label it, without seeing anyone's answers. All decisions made so
          far are kept.
        </ConfirmDialog>
      )}
      {asking === "close" && (
        <ConfirmDialog
          title={`Settle with ${answers}?`}
          action="Settle it"
          onConfirm={change(backend.close)}
          onClose={() => ask(null)}
        >
          No more annotators will get this scene. You can then correct its labels and add any that
          are missing.
        </ConfirmDialog>
      )}
    </Workbench>
  );
}

function lookOf(item: Item): Mark["look"] {
  if (isDisputed(item)) return "disputed";
  if (item.audit === "pending") return "audit";
  if (item.recheck) return "recheck";
  if (!item.entities) return "waiting";
  return item.entities.length ? "confirmed" : "rejected";
}

function marksOf(state: State): Mark[] {
  const tagsOf = (span: Span) => tagNames(state.tags, tagsAt(state, span));
  const marks = state.items.map((item) => ({
    span: item.span,
    entities: item.entities ?? [],
    look: lookOf(item),
    flagged: item.flags.length > 0 || Boolean(item.threads?.length),
    tags: tagsOf(item.span),
  }));
  const set = building(state);
  if (!set || !state.cursor) return marks;
  const others = marks.filter(({ span }) => !sameSpan(span, state.cursor));
  return [
    ...others,
    {
      span: state.cursor,
      entities: set,
      look: "suggested",
      flagged: false,
      tags: tagsOf(state.cursor),
    },
  ];
}
