import type { ReviewThread } from "../feedback/types";
import { type CursorState, withLock } from "../scene/cursor";
import { isPlural } from "../scene/groups";
import { type History, NO_HISTORY } from "../scene/history";
import { DIGITS, extendKeyOrder, type Roster, rosterOf } from "../scene/roster";
import { at, compare, inOrder, put, sameSpan } from "../scene/spans";
import type { Tag, TagIds } from "../scene/tags";
import { fits, layOut, wordsOf } from "../scene/text";
import type { Entity, EntitySet, Span } from "../scene/types";
import { isStored, reconcile } from "./conflicts";
import { type Lost, type Moves, movePending, spanNow, spansOf } from "./moving";
import { type Change, type Item, type Review, sameDecision, waits } from "./review";

export const PERSON_KEYS = [...DIGITS, ..."ZXVJKQWTY"];

/** What the server lacks, with the entities that it names. */
export interface Unsent extends Pick<State, "unsaved" | "conflicts" | "notes" | "lost"> {
  readonly entities: readonly Entity[];
}

export interface State extends CursorState {
  /** The server's latest reply. */
  readonly review: Review;
  /** Batches of decisions on their way to the server, a request apiece. */
  readonly unsaved: readonly (readonly Change[])[];
  /** Batches that wait for this expert to choose: another has decided, or the text has changed. */
  readonly conflicts: readonly (readonly Change[])[];
  /** Where others have decided since the page opened, until the expert has taken note. */
  readonly unseen: readonly Span[];
  /** Notes, and tags, that are not yet part of a decision. In reading order. */
  readonly notes: readonly { span: Span; note: string; tags?: TagIds }[];
  /** What a correction left without words, until the expert has taken note. */
  readonly lost: readonly Lost[];
  /** The review's items with the unsaved decisions made, in reading order. */
  readonly items: readonly Item[];
  readonly keyOrder: readonly number[];
  readonly roster: Roster;
  readonly tags: readonly Tag[];
  readonly history: History<Change>;
  /** A set in the making. It counts only while the cursor is on its span. */
  readonly building: { span: Span; set: EntitySet } | null;
  /** The next scene has been asked for, so a key now is not meant for this one. */
  readonly leaving: boolean;
}

export function start(
  review: Review,
  span: Span | null = null,
  left: readonly Unsent[] = [],
): State {
  const text = layOut(review.scene);
  const speakers = text.speakers.flatMap(
    (id) => review.entities.find((one) => one.id === id) ?? [],
  );
  const blank: State = {
    text,
    cursor: null,
    selecting: false,
    message: "",
    review,
    unsaved: left.flatMap((one) => one.unsaved),
    conflicts: left.flatMap((one) => one.conflicts),
    unseen: [],
    notes: inOrder(left.flatMap((one) => one.notes)),
    lost: left.flatMap((one) => one.lost),
    items: [],
    keyOrder: extendKeyOrder([], speakers),
    roster: new Map(),
    tags: [],
    history: NO_HISTORY,
    building: null,
    locked: "",
    leaving: false,
  };
  const known = left.flatMap((one) => one.entities);
  const state = received(withEntities(blank, [...review.entities, ...known]), review);
  const asked = span && fits(text, span) ? span : null;
  return { ...state, cursor: asked ?? (state.items.find(waits) ?? state.items[0])?.span ?? null };
}

export function withChanges(items: readonly Item[], changes: readonly Change[]): readonly Item[] {
  return changes.reduce((all, { span, after }) => {
    // A change may be older than the items, whose disputes are numbered anew in each reply.
    const { dispute = null } = at(all, span) ?? {};
    return put(all, span, after && { ...after, dispute });
  }, items);
}

/** Takes in a reply about the same text, without undoing decisions that it has not seen yet. */
export function received(state: State, review: Review): State {
  const { unsaved, conflicts } = reconcile(state.unsaved, review);
  const news = decidedByOthers(state.review, review);
  const locked = review.can_decide ? "" : review.reason || "You can only read this scene.";
  const next = {
    ...withLock(state, locked),
    review,
    tags: review.tags ?? [],
    unsaved,
    conflicts: [...state.conflicts, ...conflicts].filter(
      (batch) => !batch.every((change) => isStored(change, review)),
    ),
    unseen: [
      ...state.unseen.filter((span) => !at(news, span)),
      ...news.map(({ span }) => span),
    ].sort(compare),
    // Undoing an older step would replace what the others have decided.
    history: news.length || conflicts.length ? NO_HISTORY : state.history,
    items: withChanges(review.items, unsaved.flat()),
  };
  return withEntities(next, review.entities);
}

/** The spans that `corrected` needs to know the new place of. */
export function spansToFollow(state: State): Span[] {
  const decided = state.review.items.filter(({ by }) => by && by !== state.review.expert);
  return [
    ...spansOf(state),
    ...state.unseen,
    ...decided.map(({ span }) => span),
    ...[state.cursor, state.building?.span].flatMap((span) => (span ? [span] : [])),
  ];
}

/** Takes in a reply about a corrected text. No span of the old text is left in the state. */
export function corrected(state: State, review: Review, moves: Moves): State {
  const moved = <T extends { span: Span }>(one: T | null): T[] => {
    const span = one && spanNow(moves, one.span);
    return span ? [{ ...one, span }] : [];
  };
  // Not other words instead: a key that is on its way would decide on those.
  const cursor = spanNow(moves, state.cursor);
  const gone = state.cursor && !cursor ? ` “${wordsOf(state.text, state.cursor)}” is gone.` : "";
  const next: State = {
    ...state,
    ...movePending(state, moves, (span) => wordsOf(state.text, span)),
    text: layOut(review.scene),
    cursor,
    message: `The text was corrected.${gone}`,
    review: { ...state.review, items: inOrder(state.review.items.flatMap(moved)) },
    unseen: state.unseen.flatMap((span) => moved({ span })).map(({ span }) => span),
    building: moved(state.building)[0] ?? null,
    history: NO_HISTORY,
  };
  return received(next, review);
}

/** The first mention in this line or after it; failing that, the scene's last. */
export function nearLine({ items }: State, utterance: number): Span | undefined {
  return (items.find(({ span }) => span[0] >= utterance) ?? items.at(-1))?.span;
}

function decidedByOthers(before: Review, now: Review): Item[] {
  if (before.revision === now.revision) return [];
  return now.items.filter(
    (item) => item.by && item.by !== now.expert && !sameDecision(item, at(before.items, item.span)),
  );
}

export function withEntities(state: State, entities: readonly Entity[]): State {
  const keyOrder = extendKeyOrder(state.keyOrder, entities);
  return {
    ...state,
    keyOrder,
    roster: rosterOf(keyOrder, [...entities, ...state.roster.values()], PERSON_KEYS),
  };
}

/** Takes in a thread that this expert has just replied to. */
export function withThread(state: State, thread: ReviewThread): State {
  const replaced = (item: Item): Item =>
    item.threads?.some(({ id }) => id === thread.id)
      ? { ...item, threads: item.threads.map((one) => (one.id === thread.id ? thread : one)) }
      : item;
  const review = { ...state.review, items: state.review.items.map(replaced) };
  return { ...state, review, items: state.items.map(replaced) };
}

export function current(state: State): Item | undefined {
  return at(state.items, state.cursor);
}

/** The current item and the overlapping ones that make one dispute with it. */
export function currentItems(state: State): Item[] {
  const item = current(state);
  if (!item?.dispute) return item ? [item] : [];
  return state.items.filter(({ dispute }) => dispute?.group === item.dispute?.group);
}

/** Where the expert is needed: one item for each dispute, audit, recheck or flag. */
export function waitingItems(state: State): Item[] {
  const disputes = new Set<number>();
  return state.items.filter((item) => {
    if (!waits(item) || (item.dispute && disputes.has(item.dispute.group))) return false;
    if (item.dispute) disputes.add(item.dispute.group);
    return true;
  });
}

export function building(state: State): EntitySet | undefined {
  return state.building && sameSpan(state.building.span, state.cursor)
    ? state.building.set
    : undefined;
}

/** The set that Space would settle on. */
export function chosen(state: State): EntitySet {
  return building(state) ?? current(state)?.entities ?? [];
}

/** The last plural that the expert settled on: the same one is often needed again at once. */
export function lastPlural({ history, roster }: State): EntitySet | undefined {
  const sets = history.done.flatMap(({ changes }) =>
    changes.map(({ after }) => after?.entities ?? []),
  );
  return sets.findLast((set) => isPlural(set, roster));
}

/** Those that wait for a decision, or else the label's. */
export function tagsAt({ notes, items }: State, span: Span | null): TagIds {
  const item = at(items, span);
  return at(notes, span)?.tags ?? (item?.entities?.length === 0 ? [] : (item?.tags ?? []));
}

export function noteOf(state: State): string {
  return at(state.notes, state.cursor)?.note ?? current(state)?.note ?? "";
}
