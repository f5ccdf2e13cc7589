/** Every decision, as a function from one state to the next. */
import { type Direction, type Edge, moveTo, resized, say } from "../scene/cursor";
import { record, redoStep, undoStep } from "../scene/history";
import { setOf, toggled } from "../scene/sets";
import { around, at, overlaps, put, sameSpan } from "../scene/spans";
import type { TagIds } from "../scene/tags";
import { wordsOf } from "../scene/text";
import type { EntitySet, Span } from "../scene/types";
import { list } from "../ui/words";
import {
  displaced,
  notAMention,
  optionsFor,
  type Ruling,
  rulingsFor,
  withoutRivals,
} from "./options";
import { type Change, decisionOf, type Item, isDisputed, sameDecision, waits } from "./review";
import {
  building,
  chosen,
  current,
  currentItems,
  lastPlural,
  noteOf,
  type State,
  waitingItems,
  withChanges,
} from "./state";

/** The most entities that the server takes for one mention. */
const MAX_SET = 200;

function touches(changes: readonly Change[], span: Span): boolean {
  return changes.some((change) => sameSpan(change.span, span));
}

/** Queues one batch, which takes the place of any note or conflict that waited on its spans. */
function make(state: State, changes: readonly Change[]): State {
  return {
    ...state,
    items: withChanges(state.items, changes),
    unsaved: [...state.unsaved, changes],
    conflicts: state.conflicts.filter((batch) => !batch.some(({ span }) => touches(changes, span))),
    notes: state.notes.filter(({ span }) => !touches(changes, span)),
    building: null,
    message: "",
  };
}

/** Makes one step that can be undone, or asks first if it would replace a decision unseen. */
function commit(state: State, changes: readonly Change[], move = (made: State) => made): State {
  if (state.unseen.some((span) => touches(changes, span))) {
    const others = state.conflicts.filter(
      (batch) => !batch.some((one) => touches(changes, one.span)),
    );
    const notes = state.notes.filter(({ span }) => !touches(changes, span));
    return { ...state, conflicts: [changes, ...others], notes, building: null };
  }
  return record(state, move(make(state, changes)), changes);
}

function changeFor(state: State, ruling: Ruling, note: string, unsavedTags?: TagIds): Change {
  const { span, entities } = ruling;
  const before = at(state.items, span) ?? null;
  const tags = entities.length
    ? (unsavedTags ?? ruling.tags ?? decisionOf(before)?.tags)
    : undefined;
  const item = before ?? { span, dispute: null, audit: null, answers: [], flags: [] };
  const after: Item = {
    ...item,
    entities,
    note: note.trim(),
    ...(tags && { tags }),
    tags_decided: Boolean(tags),
    how: "expert",
    by: state.review.expert,
    replaced: null,
    recheck: null,
    audit: item.audit && "done",
    flags: item.flags.map((flag) => ({ ...flag, open: false })),
    ...(before?.threads && { threads: before.threads.map((one) => ({ ...one, waiting: false })) }),
  };
  return { span, before, after };
}

export function toWaiting(state: State, direction: Direction = 1): State {
  const together = currentItems(state);
  const others = waitingItems(state).filter((one) => !together.includes(one));
  return moveTo(state, (around(others, state.cursor, direction) ?? waitingItems(state)[0])?.span);
}

export function decide(state: State, rulings: readonly Ruling[]): State {
  if (state.locked) return say(state, state.locked);
  if (!rulings.length || state.leaving) return state;
  if (rulings.some(({ entities }) => entities.length > MAX_SET)) {
    return say(state, `A mention can name at most ${MAX_SET} people.`);
  }
  const changes = rulings
    .map((ruling) => {
      const own = at(state.notes, ruling.span);
      const tags = own?.tags ?? at(state.notes, state.cursor)?.tags;
      return changeFor(state, ruling, own?.note ?? noteOf(state), tags);
    })
    .filter(({ before, after }) => !sameDecision(before, after) || (before && waits(before)));
  if (!changes.length) return toWaiting({ ...state, building: null });
  const next = commit(state, changes, (made) => onward(state, moveTo(made, state.cursor)));
  const gone = displaced(next).map(({ span }) => `“${wordsOf(state.text, span)}”`);
  return gone.length ? say(next, `No longer a mention: ${list(gone)}.`) : next;
}

/** Brings back the labels that the last decision ruled out: one mention may lie in another. */
export function keepBoth(state: State): State {
  const rulings = displaced(state);
  return rulings.length ? decide(state, rulings) : say(state, "That is no option here.");
}

/** Ends the first conflict by giving up this page's decision. */
export function keepTheirs(state: State): State {
  const [conflict = [], ...conflicts] = state.conflicts;
  const unseen = state.unseen.filter((span) => !conflict.some((one) => overlaps(one.span, span)));
  return { ...state, conflicts, unseen };
}

/** Ends the first conflict by deciding again, now that the other decision or the new text is seen. */
export function keepMine(state: State): State {
  const [conflict] = state.conflicts;
  if (!conflict || state.locked) return state;
  const wanted = conflict.map(({ span, after }) => ({
    span,
    entities: decisionOf(after)?.entities ?? [],
  }));
  const rivals = withoutRivals(state, wanted).slice(wanted.length);
  const changes = [
    ...conflict.map(({ span, after }) => ({ span, before: at(state.items, span) ?? null, after })),
    ...rivals.map((ruling) => changeFor(state, ruling, "")),
  ];
  return commit(keepTheirs(state), changes);
}

/** After an audit the cursor stays for the answers to show, and on a changed label it stays too. */
function onward(before: State, after: State): State {
  const item = current(before);
  if (item?.audit === "pending") return after;
  const together = currentItems(after);
  const rest = together.find(isDisputed) ?? together.find(({ recheck }) => recheck);
  if (rest) return moveTo(after, rest.span);
  return waitingItems(after).length < waitingItems(before).length ? toWaiting(after) : after;
}

export function take(state: State, key: string): State {
  if (current(state)?.audit === "pending") {
    return say(state, "The answers show once you have given your own.");
  }
  const option = optionsFor(state).find(({ keys }) => keys.includes(key));
  return option?.rulings.length
    ? decide(state, option.rulings)
    : say(state, option?.advice ?? "That is no option here.");
}

/** Settles on `set`; or, with `adding`, adds or removes its members in the set being built. */
export function choose(state: State, set: EntitySet, adding = false): State {
  if (state.locked) return say(state, state.locked);
  if (!set.length || !state.cursor) return state;
  if (!adding) return decide(state, rulingsFor(state, setOf(set)));
  const next = { span: state.cursor, set: toggled(chosen(state), set) };
  return { ...state, building: next, message: "" };
}

export function repeat(state: State): State {
  const set = lastPlural(state);
  return set ? choose(state, set) : say(state, "You have not settled on a plural here yet.");
}

export function confirm(state: State): State {
  const item = current(state);
  if (item?.entities && !building(state)) {
    return decide(state, [{ span: item.span, entities: item.entities }]);
  }
  if (chosen(state).length) return choose(state, chosen(state));
  const isNew = item?.recheck === "new";
  return say(
    state,
    isNew ? "Choose who it is, or “Not a mention”." : "Choose an answer, or build a set.",
  );
}

export function reject(state: State): State {
  return decide(state, notAMention(state));
}

export function setNote(state: State, note: string): State {
  const span = state.cursor;
  if (!span) return state;
  const tags = at(state.notes, span)?.tags;
  const draft =
    note === (current(state)?.note ?? "") && !tags ? null : { span, note, ...(tags && { tags }) };
  return { ...state, notes: put(state.notes, span, draft) };
}

/** A note or tags on what is settled keep it, as the expert's decision. Others wait for one. */
export function saveNote(state: State, span: Span | null): State {
  const [item, draft] = [at(state.items, span), at(state.notes, span)];
  if (!item?.entities || !draft || state.locked || state.leaving) return state;
  // The note may be older than the correction, and so says nothing about the new text.
  if (item.recheck || sameSpan(state.building?.span ?? null, span)) return state;
  if (draft.note.trim() === item.note && !draft.tags)
    return { ...state, notes: put(state.notes, item.span, null) };
  const change = changeFor(
    state,
    { span: item.span, entities: item.entities },
    draft.note,
    draft.tags,
  );
  return { ...commit(state, [change]), building: state.building };
}

/** Moves a label to other words in one step. Elsewhere only the selection changes. */
export function resize(state: State, edge: Edge, direction: Direction): State {
  const span = resized(state, edge, direction);
  const item = state.selecting || state.locked ? undefined : current(state);
  if (!span) return say(state, "A mention is one word or more of one sentence.");
  if (!item?.entities?.length) return moveTo(state, span, true);
  const there = at(state.items, span);
  if (there?.entities?.length || there?.audit === "pending") {
    return say(state, "Those words are a mention already.");
  }
  const rulings = [
    { span: item.span, entities: [] },
    { span, entities: item.entities, tags: item.tags?.length ? item.tags : undefined },
  ];
  return moveTo(decide(state, rulings), span);
}

/** Tags that wait at the cursor are no step yet, and go first. */
export function undo(state: State): State {
  if (state.leaving) return state;
  const unsaved = at(state.notes, state.cursor);
  if (!unsaved?.tags || state.locked) return undoStep(state, make);
  const { span, note } = unsaved;
  const without = setNote({ ...state, notes: put(state.notes, span, null) }, note);
  return say(without, "The tags are as they were.");
}

export const redo = (state: State): State => (state.leaving ? state : redoStep(state, make));
