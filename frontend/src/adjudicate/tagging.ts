/** Changing a label's tags. As with a note, that makes the label the expert's decision. */
import { say } from "../scene/cursor";
import { lastChanged } from "../scene/history";
import { sameSet, toggled } from "../scene/sets";
import { at, put, sameSpan } from "../scene/spans";
import { type Tag, toggleInWords } from "../scene/tags";
import { wordsOf } from "../scene/text";
import type { Span } from "../scene/types";
import { saveNote } from "./decisions";
import { isLabel, waits } from "./review";
import { type State, tagsAt } from "./state";

/** A tag or a note on what was settled labels nothing. */
export function lastLabelled(state: State): Span | undefined {
  return lastChanged(state, ({ span, before, after }) => {
    const kept = before && !waits(before) && sameSet(before.entities ?? [], after?.entities ?? []);
    return isLabel(after) && !kept ? span : undefined;
  });
}

/** On a label they are saved at once. Anywhere else they wait for the decision. */
export function toggleTag(state: State, span: Span, tag: Tag): State {
  if (state.locked) return say(state, state.locked);
  if (state.leaving) return state;
  const item = at(state.items, span);
  if (item?.entities?.length === 0 && !sameSpan(state.building?.span ?? null, span)) {
    return say(state, "Only a mention can have tags. Choose who it is first.");
  }
  const tags = toggled(tagsAt(state, span), [tag.id]);
  const note = at(state.notes, span)?.note ?? item?.note ?? "";
  // Back where it began, nothing waits; and a blind audit must not clear tags that it never saw.
  const untouched = !item?.entities && !tags.length && !item?.tags?.length;
  const unsaved = untouched ? (note ? { span, note } : null) : { span, note, tags };
  const next = saveNote({ ...state, notes: put(state.notes, span, unsaved) }, span);
  if (next.conflicts[0] !== state.conflicts[0] && next.unsaved === state.unsaved) return next;
  const waits = at(next.notes, span)?.tags ? " That is saved with your decision." : "";
  return say(next, toggleInWords(wordsOf(state.text, span), tag, tags) + waits);
}
