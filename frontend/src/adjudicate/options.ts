import { groupsIn } from "../scene/groups";
import { intersection, union } from "../scene/sets";
import { at, overlaps, sameSpan } from "../scene/spans";
import type { TagIds } from "../scene/tags";
import type { EntitySet, Span } from "../scene/types";
import { list } from "../ui/words";
import { decisionOf, type Item, isDisputed, isLabel } from "./review";
import { current, currentItems, type State } from "./state";

export const ANSWER_KEYS = [..."ABCDE"];
export const MODEL_KEY = "S";

export interface Ruling {
  span: Span;
  entities: EntitySet;
  /** Those of a label that is moved or brought back. */
  tags?: TagIds | undefined;
}

/** One way to settle the current item, and with it the rest of its dispute. */
export interface Option {
  keys: string[];
  label: string;
  /** None if the option has nothing to offer here. */
  rulings: Ruling[];
  /** Why it is seldom right. */
  caution?: string;
  /** In place of its sets, if it cannot be taken. */
  instead?: string;
  /** What to do in its place. */
  advice?: string;
}

/** Whether `other` is another way to draw the mention at `span`, rather than one nested in it. */
function isRival(span: Span, item: Item | undefined, other: Item): boolean {
  if (other === item || !overlaps(other.span, span)) return false;
  // Words that nobody marked can settle a dispute too: the right span may be a third one.
  if (!item?.answers.length) return other.dispute?.reason === "overlap";
  if (!other.answers.length) return other.how === "expert" && item.dispute?.reason === "overlap";
  if (item.dispute && item.dispute.group === other.dispute?.group) return true;
  return markedWithout(item, other) && markedWithout(other, item);
}

function markedWithout(one: Item, another: Item): boolean {
  return one.answers.some((set, index) => set.length && !another.answers[index]?.length);
}

function rivalsOf({ items }: State, span: Span): Item[] {
  const item = at(items, span);
  return items.filter((other) => isRival(span, item, other));
}

/** `rulings`, and "not a mention" for the spans that their labels take the place of. */
export function withoutRivals(state: State, rulings: readonly Ruling[]): Ruling[] {
  const ruledOut = rulings
    .filter(({ entities }) => entities.length)
    .flatMap(({ span }) => {
      // Two labels that stand together were kept on purpose.
      const isNew = !isLabel(at(state.items, span));
      return rivalsOf(state, span).filter((one) => isDisputed(one) || (isNew && isLabel(one)));
    })
    .filter((one) => !rulings.some(({ span }) => sameSpan(span, one.span)));
  return [...rulings, ...[...new Set(ruledOut)].map(({ span }) => ({ span, entities: [] }))];
}

/** `set` for the cursor's words. */
export function rulingsFor(state: State, set: EntitySet): Ruling[] {
  return state.cursor ? withoutRivals(state, [{ span: state.cursor, entities: set }]) : [];
}

/** The labels that the last decision ruled out in favour of an overlapping one. */
export function displaced({ history, cursor }: State): Ruling[] {
  const step = history.done.at(-1);
  if (!step || !sameSpan(step.to, cursor)) return [];
  const labels = step.changes.filter(({ after }) => isLabel(after));
  return step.changes
    .filter(({ before, after }) => isLabel(before) && !isLabel(after))
    .filter(({ span }) => labels.some((label) => overlaps(label.span, span)))
    .map(({ span, before }) => ({
      span,
      entities: before?.entities ?? [],
      tags: decisionOf(before)?.tags,
    }));
}

export function notAMention(state: State): Ruling[] {
  const item = current(state);
  const all =
    item && isDisputed(item) ? currentItems(state).filter(isDisputed) : item ? [item] : [];
  return all.map(({ span }) => ({ span, entities: [] }));
}

/** The answers, with equal ones in one row; the model; the answers' union and intersection. */
export function optionsFor(state: State): Option[] {
  const item = current(state);
  if (!item?.answers.length) return [];
  const together = currentItems(state);
  // Where most answers agree on a rival, it is settled and so outside the dispute.
  const outside = rivalsOf(state, item.span).filter((one) => !together.includes(one));
  const alike = new Map<string, { names: string[]; rulings: Ruling[] }>();
  const abstaining = state.review.answers.filter((name) =>
    together.every(({ not_asked }) => not_asked?.includes(name)),
  );
  for (const [index, name] of state.review.answers.entries()) {
    if (abstaining.includes(name)) continue;
    const spans = [...together, ...outside.filter(({ answers }) => answers[index]?.length)];
    const own = spans.map(({ span, answers }) => ({ span, entities: answers[index] ?? [] }));
    const rulings = withoutRivals(state, own);
    const key = JSON.stringify(rulings);
    alike.set(key, { names: [...(alike.get(key)?.names ?? []), name], rulings });
  }
  const options = [...alike.values()].map(({ names, rulings }) => answerOption(names, rulings));
  if (abstaining.length) options.push({ ...answerOption(abstaining, []), instead: "not asked" });
  if (item.model) options.push(modelOption(state, together));
  const sets = state.review.answers.map((_, index) => setOver(together, item.span, index));
  const marked = sets.filter((set) => set.length);
  if (new Set(marked.map(String)).size < 2) return options;
  const combined = (key: string, label: string, set: EntitySet) => ({
    keys: [key],
    label,
    rulings: set.length ? rulingsFor(state, set) : [],
  });
  const all = combined("U", "Union", union(marked));
  const shared = combined("I", "Intersection", intersection(marked));
  const groups = new Set(marked.map((set) => String(groupsIn(set, state.roster))));
  if (groups.size < 2) return [...options, all, shared];
  // One army against another is seldom both.
  return [...options, shared, { ...all, caution: "only if all are meant" }];
}

function answerOption(names: string[], rulings: Ruling[]): Option {
  return {
    keys: names.filter((name) => ANSWER_KEYS.includes(name)),
    label: `${names.length > 1 ? "Answers" : "Answer"} ${list(names)}`,
    rulings,
  };
}

function modelOption(state: State, together: readonly Item[]): Option {
  const option = { keys: [MODEL_KEY], label: "The model" };
  const own = together.flatMap(({ span, model }) => (model ? [{ span, ...model }] : []));
  const others = own.flatMap((one) => one.others);
  if (others.length) {
    // They are no entity yet, so the expert adds them like anyone else.
    const known = own.flatMap(({ entities }) => entities.map((id) => state.roster.get(id)?.name));
    const names = new Set([...known, ...others.map((name) => `${name} (new)`)]);
    const advice = `To agree with the model, add ${list([...new Set(others)])} with the search.`;
    return { ...option, rulings: [], instead: [...names].filter(Boolean).join(", "), advice };
  }
  const rulings = own.map(({ span, entities }) => ({ span, entities }));
  return { ...option, rulings: withoutRivals(state, rulings) };
}

/** Whom one answer names for these words, however it drew their span. */
function setOver(together: readonly Item[], span: Span, answer: number): EntitySet {
  return union(
    together.filter((one) => overlaps(one.span, span)).map((one) => one.answers[answer] ?? []),
  );
}
