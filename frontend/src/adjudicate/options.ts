import { intersection, union } from "../scene/sets";
import { overlaps } from "../scene/spans";
import type { EntitySet, Span } from "../scene/types";
import { list } from "../ui/words";
import { type Item, isDisputed } from "./review";
import { current, currentGroup, type State } from "./state";

export const ANSWER_KEYS = [..."ABCDE"];

export interface Ruling {
  span: Span;
  entities: EntitySet;
}

/** One way to settle the current item, and with it the rest of its dispute. */
export interface Option {
  keys: string[];
  label: string;
  /** None if the option has nothing to offer here. */
  rulings: Ruling[];
}

/** `set` for the cursor's words, which rules out the disputed spans that compete for them. */
export function rulingsFor(state: State, set: EntitySet): Ruling[] {
  const span = state.cursor;
  if (!span) return [];
  const item = current(state);
  const rivals = state.items.filter((other) => {
    if (other === item || !overlaps(other.span, span)) return false;
    // Words that nobody marked can settle a dispute too: the right span may be a third one.
    const together = item
      ? other.dispute?.group === item.dispute?.group
      : other.dispute?.reason === "overlap";
    return together && isDisputed(other);
  });
  return [{ span, entities: set }, ...rivals.map((other) => ({ span: other.span, entities: [] }))];
}

export function notAMention(state: State): Ruling[] {
  const item = current(state);
  const all =
    item && isDisputed(item) ? currentGroup(state).filter(isDisputed) : item ? [item] : [];
  return all.map(({ span }) => ({ span, entities: [] }));
}

/** The answers, with equal ones in one row, then their union and their intersection. */
export function optionsFor(state: State): Option[] {
  const item = current(state);
  if (!item?.answers.length) return [];
  const group = currentGroup(state);
  const alike = new Map<string, { names: string[]; rulings: Ruling[] }>();
  for (const [index, name] of state.review.answers.entries()) {
    const rulings = group.map(({ span, answers }) => ({ span, entities: answers[index] ?? [] }));
    const key = JSON.stringify(rulings);
    alike.set(key, { names: [...(alike.get(key)?.names ?? []), name], rulings });
  }
  const options = [...alike.values()].map(({ names, rulings }) => ({
    keys: names.filter((name) => ANSWER_KEYS.includes(name)),
    label: `${names.length > 1 ? "Answers" : "Answer"} ${list(names)}`,
    rulings,
  }));
  const sets = state.review.answers.map((_, index) => setOver(group, item.span, index));
  const marked = sets.filter((set) => set.length);
  if (new Set(marked.map(String)).size < 2) return options;
  const combined = (key: string, label: string, set: EntitySet) => ({
    keys: [key],
    label,
    rulings: set.length ? rulingsFor(state, set) : [],
  });
  return [
    ...options,
    combined("U", "Union", union(marked)),
    combined("I", "Intersection", intersection(marked)),
  ];
}

/** Whom one answer names for these words, however it drew their span. */
function setOver(group: readonly Item[], span: Span, answer: number): EntitySet {
  return union(
    group.filter((one) => overlaps(one.span, span)).map((one) => one.answers[answer] ?? []),
  );
}
