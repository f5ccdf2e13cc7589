import { wordsOf } from "../scene/text";
import { namesOf } from "../workbench/Choices";
import type { Lost } from "./moving";
import { type Option, optionsFor } from "./options";
import { type Item, isDisputed, type Reason, type Recheck, waits } from "./review";
import { building, chosen, current, currentGroup, type State, waitingItems } from "./state";

const REASONS: Record<Reason, string> = {
  sets: "the answers name different people",
  unmarked: "not everyone marked it",
  overlap: "the answers mark different words",
  general: "one says nobody in particular",
  policy: "the plurals differ",
  size: "together they name too many people",
};

export const RECHECKS: Record<Recheck, string> = {
  speaker: "The speaker of this line was changed. The label may still name the old one.",
  addressee: "The speaker of a line beside it was changed, so it may address someone else.",
  words: "Its words were changed, or those beside it.",
  new: "These words are new, and look like a mention.",
};

const SETTLED: Record<NonNullable<Item["how"]>, string> = {
  agreed: "The answers agree",
  union: "The union of the answers",
  majority: "What most answers say",
  expert: "Decided by an expert",
  imported: "Imported with the text",
  single: "From the only answer",
};

/** How the current item stands, in a line. */
export function statusLine(state: State): string {
  const item = current(state);
  if (!state.cursor) {
    return state.items.length ? "Choose a mention." : "Nothing is marked in this scene.";
  }
  if (building(state)) return "Your set, not yet settled";
  if (!item) return state.locked ? "Not marked" : "Not marked. Choose who this is to mark it.";
  if (waits(item)) {
    const all = waitingItems(state);
    const group = currentGroup(state);
    const place = `${all.findIndex((one) => group.includes(one)) + 1} of ${all.length}`;
    if (item.audit === "pending") return `${place} · an audit`;
    if (item.dispute && isDisputed(item)) return `${place} · ${REASONS[item.dispute.reason]}`;
    if (item.recheck) return `${place} · the text was corrected`;
    return `${place} · an annotator was unsure`;
  }
  if (item.audit === "done") return "Audited. The annotators' answers are below.";
  if (item.by) return `Decided by ${item.by === state.review.expert ? "you" : item.by}`;
  return item.how ? SETTLED[item.how] : "Waiting for more answers";
}

export function optionInWords(state: State, { rulings }: Option): string {
  if (!rulings.length) return "nobody in common";
  const marked = rulings.filter(({ entities }) => entities.length);
  const parts = marked.map(({ span, entities }) => {
    const names = namesOf(state.roster, entities);
    return rulings.length > 1 ? `“${wordsOf(state.text, span)}” is ${names}` : names;
  });
  return parts.join("; ") || "not marked";
}

/** The labels among some decided items, with their notes. */
export function decisionsInWords(
  { text, roster }: State,
  items: readonly Pick<Item, "span" | "entities" | "note">[],
): string {
  const labels = items.filter(({ entities }) => entities?.length);
  const parts = (labels.length ? labels : items).map(({ span, entities, note }) => {
    const names = namesOf(roster, entities ?? []) || "not a mention";
    return `“${wordsOf(text, span)}” is ${names}${note && ` (note: ${note})`}`;
  });
  return parts.join("; ") || "no decision";
}

export function lostInWords({ roster, lost }: State): string {
  const describe = ({ words, entities, note }: Lost) => {
    const subject = words ? `“${words}”` : "a mention";
    if (!entities) return `a note on ${subject}: ${note}`;
    const names = namesOf(roster, entities) || "not a mention";
    return `${subject} is ${names}${note && ` (note: ${note})`}`;
  };
  return lost.map(describe).join("; ");
}

/** All that the panel shows of the current item, for a screen reader. */
export function spoken(state: State): string {
  const item = current(state);
  const options = item && (waits(item) || item.audit) ? optionsFor(state) : [];
  return [
    state.cursor && `“${wordsOf(state.text, state.cursor)}”`,
    namesOf(state.roster, chosen(state)) || (item?.entities && "Not a mention"),
    statusLine(state),
    item?.recheck && `Another look: ${RECHECKS[item.recheck]}`,
    ...options.map((option) => `${option.label}: ${optionInWords(state, option)}`),
    ...(item?.flags ?? []).map(({ answer, note }) => `${answer} was unsure. ${note}`),
  ]
    .filter(Boolean)
    .join(". ");
}
