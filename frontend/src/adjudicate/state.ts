import type { Place } from "../scene/cursor";
import { type History, NO_HISTORY } from "../scene/history";
import { DIGITS, type Roster, rosterOf, seat } from "../scene/roster";
import { at, inOrder, put, sameSpan } from "../scene/spans";
import { fits, layOut } from "../scene/text";
import type { Entity, EntitySet, Span } from "../scene/types";
import { type Item, type Review, waits } from "./review";

export const PERSON_KEYS = [...DIGITS, ..."ZXVJKQWTY"];

export interface Change {
  readonly span: Span;
  readonly before: Item | null;
  readonly after: Item | null;
}

export interface Step {
  readonly changes: readonly Change[];
  readonly from: Span | null;
  readonly to: Span | null;
}

export interface State extends Place {
  /** The server's last word. */
  readonly review: Review;
  /** Decisions on their way to the server, a request apiece. */
  readonly unsaved: readonly (readonly Change[])[];
  /** The review's items with the unsaved decisions made, in reading order. */
  readonly items: readonly Item[];
  readonly seats: readonly number[];
  readonly roster: Roster;
  readonly history: History<Step>;
  /** A set and a note in the making. They count only while the cursor is on their span. */
  readonly building: { span: Span; set?: EntitySet; note?: string } | null;
  /** Why nothing can be decided now; empty if it can. */
  readonly locked: string;
  /** The next scene has been asked for, so a key now is not meant for this one. */
  readonly leaving: boolean;
}

export function start(review: Review, span: Span | null = null): State {
  const text = layOut(review.scene);
  const speakers = text.speakers.flatMap(
    (id) => review.entities.find((one) => one.id === id) ?? [],
  );
  const empty = {
    items: [],
    unsaved: [],
    roster: new Map(),
    history: NO_HISTORY,
    building: null,
    leaving: false,
  };
  const place = { text, cursor: null, selecting: false, message: "" };
  const state = received(
    { ...empty, ...place, review, seats: seat([], speakers), locked: "" },
    review,
  );
  const asked = span && fits(text, span) ? span : null;
  return { ...state, cursor: asked ?? (state.items.find(waits) ?? state.items[0])?.span ?? null };
}

export function withChanges(items: readonly Item[], changes: readonly Change[]): readonly Item[] {
  return changes.reduce((all, { span, after }) => put(all, span, after), items);
}

/** Takes in a reply from the server, without undoing decisions that it has not seen yet. */
export function received(state: State, review: Review): State {
  const items = withChanges(inOrder(review.items), state.unsaved.flat());
  const locked = review.can_decide ? "" : review.reason || "You can only read this scene.";
  return meet({ ...state, review, items, locked }, review.entities);
}

export function meet(state: State, entities: readonly Entity[]): State {
  const seats = seat(state.seats, entities);
  return {
    ...state,
    seats,
    roster: rosterOf(seats, [...entities, ...state.roster.values()], PERSON_KEYS),
  };
}

export function current(state: State): Item | undefined {
  return at(state.items, state.cursor);
}

/** The current item and the overlapping ones that make one dispute with it. */
export function currentGroup(state: State): Item[] {
  const item = current(state);
  if (!item?.dispute) return item ? [item] : [];
  return state.items.filter(({ dispute }) => dispute?.group === item.dispute?.group);
}

/** Where the expert is needed: one item for each dispute, audit or flag. */
export function stops(state: State): Item[] {
  const groups = new Set<number>();
  return state.items.filter((item) => {
    if (!waits(item) || (item.dispute && groups.has(item.dispute.group))) return false;
    if (item.dispute) groups.add(item.dispute.group);
    return true;
  });
}

export function building(state: State): { set?: EntitySet; note?: string } {
  return state.building && sameSpan(state.building.span, state.cursor) ? state.building : {};
}

/** The set that Space would settle on. */
export function chosen(state: State): EntitySet {
  return building(state).set ?? current(state)?.entities ?? [];
}

/** The last plural that the expert settled on: the same one is often needed again at once. */
export function lastPlural({ history }: State): EntitySet | undefined {
  const sets = history.done.flatMap(({ changes }) =>
    changes.map(({ after }) => after?.entities ?? []),
  );
  return sets.findLast((set) => set.length > 1);
}

export function noteOf(state: State): string {
  return building(state).note ?? current(state)?.note ?? "";
}
