/** A partial answer labels only the spans that it was asked for. One that it lacks is no mention. */
import { at, overlaps, sameSpan } from "../scene/spans";
import { wordsOf } from "../scene/text";
import type { Span } from "../scene/types";
import { count } from "../ui/words";
import type { State } from "./state";

export const NOT_ASKED = "Not yours to label here: only the highlighted words are.";
export const NO_RESIZING = "The highlighted words cannot be made longer or shorter here.";
export const REJECTED = "Not a mention. Choose someone to take that back.";

export function mayLabel({ asked }: State, span: Span | null): boolean {
  return !asked || Boolean(at(asked, span));
}

/** The asked spans that the annotator has said are no mention. */
export function rejected({ asked = [], draft }: State): Span[] {
  return asked.map(({ span }) => span).filter((span) => !at(draft.mentions, span));
}

function overlapping({ asked = [] }: State, one: Span | null): Span | undefined {
  return asked.find(({ span }) => one && overlaps(span, one) && !sameSpan(span, one))?.span;
}

/** The words of another asked span that shares some with the cursor's, as "you guys" with "you". */
export function rivalWords(state: State): string {
  const rival = overlapping(state, state.cursor);
  return rival ? wordsOf(state.text, rival) : "";
}

/** What to do in this scene. It does not say why these spans were chosen. */
export function instructions(state: State): string {
  const { asked = [] } = state;
  if (!asked.length) return "Nothing is left for you to label in this scene. You can submit it.";
  const said = `Label only the highlighted words, in ${count(asked.length, "place")}. The rest is there to read.`;
  const overlap = asked.some(({ span }) => overlapping(state, span));
  return overlap ? `${said} Where two overlap, one may be no mention.` : said;
}
