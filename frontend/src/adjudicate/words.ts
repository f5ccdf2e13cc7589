import { asksAgain } from "../feedback/types";
import { type TagIds, tagNames, tagsInWords } from "../scene/tags";
import { wordsOf } from "../scene/text";
import { namesOf } from "../workbench/Choices";
import type { Lost } from "./moving";
import { type Option, optionsFor } from "./options";
import { type Item, isDisputed, type Reason, type Recheck, waits } from "./review";
import { building, chosen, current, currentItems, type State, tagsAt, waitingItems } from "./state";

const REASONS: Record<Reason, string> = {
  sets: "the answers name different people",
  unmarked: "not everyone marked it",
  overlap: "the answers mark different words",
  general: "one says nobody in particular",
  policy: "the plurals differ",
  size: "together they name too many people",
  group: "the answers do not name the same group",
  model: "the annotator and the model differ, and no second person has answered",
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
  model: "The checking model agrees with one annotator",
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
    const together = currentItems(state);
    const place = `${all.findIndex((one) => together.includes(one)) + 1} of ${all.length}`;
    if (item.audit === "pending") return `${place} · an audit`;
    if (item.dispute && isDisputed(item)) return `${place} · ${REASONS[item.dispute.reason]}`;
    if (item.recheck) return `${place} · the text was corrected`;
    return `${place} · ${item.threads?.some(asksAgain) ? "a question waits for you" : "an annotator was unsure"}`;
  }
  if (item.audit === "done") return "Audited. The annotators' answers are below.";
  if (item.by) return `Decided by ${item.by === state.review.expert ? "you" : item.by}`;
  return item.how ? SETTLED[item.how] : "Waiting for more answers";
}

export function optionInWords(state: State, { rulings, instead }: Option): string {
  if (!rulings.length) return instead ?? "nobody in common";
  const marked = rulings.filter(({ entities }) => entities.length);
  const parts = marked.map(({ span, entities }) => {
    const names = namesOf(state.roster, entities);
    return rulings.length > 1 ? `“${wordsOf(state.text, span)}” is ${names}` : names;
  });
  return parts.join("; ") || "not marked";
}

export function currentTagsInWords(state: State): string {
  return tagsInWords(state.tags, tagsAt(state, state.cursor));
}

/** "A: quoted · B: none", or nothing if no answer has a tag here. */
export function answersTagsInWords(state: State): string {
  const each = (current(state)?.answers_tags ?? []).map(
    (ids, index) =>
      `${state.review.answers[index]}: ${tagNames(state.tags, ids).join(", ") || "none"}`,
  );
  return each.join(" · ");
}

/** " (note: …) (tags: …)", as far as there are any. */
function remarks(state: State, note: string, tags: TagIds | undefined): string {
  const names = tagNames(state.tags, tags).join(", ");
  return `${note && ` (note: ${note})`}${names && ` (tags: ${names})`}`;
}

/** The labels among some decided items, with their notes and tags. */
export function decisionsInWords(
  state: State,
  items: readonly Pick<Item, "span" | "entities" | "note" | "tags">[],
): string {
  const { text, roster } = state;
  const labels = items.filter(({ entities }) => entities?.length);
  const parts = (labels.length ? labels : items).map(({ span, entities, note, tags }) => {
    const names = namesOf(roster, entities ?? []) || "not a mention";
    return `“${wordsOf(text, span)}” is ${names}${remarks(state, note, entities?.length ? tags : [])}`;
  });
  return parts.join("; ") || "no decision";
}

export function lostInWords(state: State): string {
  const { roster, lost } = state;
  const describe = ({ words, entities, note, tags }: Lost) => {
    const subject = words ? `“${words}”` : "a mention";
    if (!entities && tags) return `${subject}${remarks(state, note, tags)}`;
    if (!entities) return `a note on ${subject}: ${note}`;
    const names = namesOf(roster, entities) || "not a mention";
    return `${subject} is ${names}${remarks(state, note, tags)}`;
  };
  return lost.map(describe).join("; ");
}

/** All that the panel shows of the current item, for a screen reader. */
export function spoken(state: State): string {
  const item = current(state);
  const options = item && (waits(item) || item.audit) ? optionsFor(state) : [];
  const answersTags = answersTagsInWords(state);
  return [
    state.cursor && `“${wordsOf(state.text, state.cursor)}”`,
    namesOf(state.roster, chosen(state)) || (item?.entities && "Not a mention"),
    statusLine(state),
    currentTagsInWords(state),
    answersTags && `The answers' tags: ${answersTags}`,
    item?.recheck && `Another look: ${RECHECKS[item.recheck]}`,
    ...options.map(
      (option) =>
        `${[option.label, option.caution].filter(Boolean).join(", ")}: ${optionInWords(state, option)}`,
    ),
    ...(item?.flags ?? []).map(({ answer, note }) => `${answer} was unsure. ${note}`),
    item?.threads?.some(({ waiting }) => waiting) && "A question waits for your reply",
  ]
    .filter(Boolean)
    .join(". ");
}
