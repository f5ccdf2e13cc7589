/** Every edit, as a function from one state to the next. */
import { type Direction, type Edge, moveTo, resized, say } from "../scene/cursor";
import { lastChanged, record, redoStep, undoStep } from "../scene/history";
import { tidyName } from "../scene/search";
import { sameSet, setOf, toggled } from "../scene/sets";
import { around, at, beside, sameSpan } from "../scene/spans";
import { type Tag, toggleInWords } from "../scene/tags";
import { wordsOf } from "../scene/text";
import type { Entity, EntitySet, Span } from "../scene/types";
import {
  applied,
  blank,
  type Change,
  isOpen,
  type Mention,
  person,
  same,
  tagsField,
} from "./draft";
import { mayLabel, NO_RESIZING, NOT_ASKED, REJECTED } from "./partial";
import {
  current,
  openInLine,
  openMentions,
  type State,
  withEntities,
  withShortcuts,
} from "./state";

function make(state: State, changes: readonly Change[]): State {
  const draft = applied(state.draft, changes);
  return withShortcuts(
    { ...state, draft, unsaved: [...state.unsaved, ...changes], message: "" },
    state,
  );
}

/** Makes one step of the changes, and then moves the cursor by `then`. */
function commit(state: State, wanted: readonly Change[], then = (next: State) => next): State {
  if (state.locked) return say(state, state.locked);
  const changes = wanted.filter((change) => !same(change.before, change.after));
  if (!changes.length) return then(say(state, ""));
  return record(state, then(make(state, changes)), changes);
}

function changed(mention: Mention, fields: Partial<Mention>): Change {
  return { span: mention.span, before: mention, after: { ...mention, ...fields } };
}

/** Changes the mention under the cursor, marking it first if it is new. */
function edit(
  state: State,
  fields: (mention: Mention) => Partial<Mention>,
  then?: (next: State) => State,
  first: Change[] = [],
): State {
  const span = state.cursor;
  if (!span) return say(state, "Click a word first.");
  if (at(state.given, span)) return say(state, "This label is fixed. You cannot change it.");
  if (!mayLabel(state, span)) return say(state, NOT_ASKED);
  const before = current(state) ?? null;
  const mention = before ?? blank(span);
  const change = { ...changed(mention, fields(mention)), before } as Change;
  return commit(state, [...first, change], (next) => {
    const onMention = moveTo(next, span);
    return then ? then(onMention) : onMention;
  });
}

export function toOpen(state: State, direction: Direction = 1): State {
  return moveTo(state, around(openMentions(state), state.cursor, direction)?.span);
}

/** Links to `set` and moves on; or, with `adding`, adds or removes its members and stays. */
export function choose(state: State, set: EntitySet, adding = false, first: Change[] = []): State {
  if (!set.length) return say(state, "That key stands for nobody here.");
  const fields = (mention: Mention) => {
    const entities = adding ? toggled(mention.entities, set) : setOf(set);
    return { entities, confirmed: entities.length > 0 };
  };
  return edit(state, fields, adding ? undefined : toOpen, first);
}

export function chooseEntity(state: State, entity: Entity, adding = false): State {
  return choose(withEntities(state, [entity]), [entity.id], adding);
}

export function addPerson(
  state: State,
  id: number,
  name: string,
  adding = false,
  group = false,
): State {
  return choose(state, [id], adding, [
    { id, before: null, after: person(id, tidyName(name), group) },
  ]);
}

export function clear(state: State): State {
  return current(state) ? edit(state, () => ({ entities: [], confirmed: false })) : state;
}

export function confirm(state: State): State {
  if (at(state.given, state.cursor) || (state.asked && !current(state))) return toOpen(state);
  if (!current(state)?.entities.length) return say(state, "Choose who this is first.");
  return edit(state, () => ({ confirmed: true }), toOpen);
}

/** Confirms the suggestions in the cursor's line, and stops at any mention there that lacks one. */
export function confirmLine(state: State): State {
  const open = openInLine(state);
  const bare = open.find((mention) => !mention.entities.length);
  const changes = open
    .filter((mention) => mention.entities.length)
    .map((mention) => changed(mention, { confirmed: true }));
  return commit(state, changes, (next) =>
    bare ? say(moveTo(next, bare.span), "Choose who this is.") : toOpen(next),
  );
}

export function remove(state: State): State {
  const mention = current(state);
  if (at(state.given, state.cursor) || !mayLabel(state, state.cursor)) {
    return edit(state, () => ({}));
  }
  if (!mention) return state.asked ? say(state, REJECTED) : state;
  const change = { span: mention.span, before: mention, after: null };
  // Going on through the suggestions is expected; leaving a place that one came back to is not.
  const onward = isOpen(mention) && beside(openMentions(state), mention.span, 1);
  return commit(state, [change], (next) =>
    onward ? toOpen(next) : moveTo(next, mention.span, !state.asked),
  );
}

export function resize(state: State, edge: Edge, direction: Direction): State {
  if (state.asked) return say(state, NO_RESIZING);
  const span = resized(state, edge, direction);
  const mention = state.selecting ? undefined : current(state);
  if (!span) return say(state, "A mention is one word or more of one sentence.");
  if (!mention) return moveTo(state, span, true);
  if (at(state.draft.mentions, span) || at(state.given, span)) {
    return say(state, "Those words are a mention already.");
  }
  const changes = [
    { span: mention.span, before: mention, after: null },
    { span, before: null, after: { ...mention, span } },
  ];
  return commit(state, changes, (next) => moveTo(next, span));
}

export function flag(state: State, unsure: boolean, note: string): State {
  return edit(state, () => ({ unsure, note: unsure ? note.trim() : "" }));
}

/** Confirms nothing, and leaves the cursor where it is. Undo goes to the tagged words. */
export function toggleTag(state: State, span: Span, tag: Tag): State {
  const tags = toggled(at(state.draft.mentions, span)?.tags ?? [], [tag.id]);
  const tagged = edit(moveTo(state, span), () => tagsField(tags));
  const back = moveTo(tagged, state.cursor, state.selecting && !sameSpan(span, state.cursor));
  return say(back, tagged.message || toggleInWords(wordsOf(state.text, span), tag, tags));
}

/** A tag or a flag labels nothing. */
export function lastLabelled(state: State): Span | undefined {
  return lastChanged(state, (change) => {
    if (!("span" in change) || !at(state.draft.mentions, change.span)?.confirmed) return undefined;
    const { span, before, after } = change;
    return before?.confirmed && sameSet(before.entities, after?.entities ?? []) ? undefined : span;
  });
}

/** `group` turns an added person into a group, or back. */
export function rename(state: State, id: number, name: string, group?: boolean): State {
  const before = state.draft.people.find((one) => one.id === id);
  if (!before) return state;
  return commit(state, [{ id, before, after: person(id, tidyName(name), group ?? before.group) }]);
}

/** Puts `replacement`, or nobody, in an added person's place in every set. */
export function replacePerson(state: State, id: number, replacement: Entity | null): State {
  const before = state.draft.people.find((one) => one.id === id);
  if (!before || replacement?.id === id) return state;
  const changes = state.draft.mentions
    .filter((mention) => mention.entities.includes(id))
    .map((mention) => {
      const rest = mention.entities.filter((member) => member !== id);
      const entities = setOf(replacement ? [...rest, replacement.id] : rest);
      return changed(mention, { entities, confirmed: mention.confirmed && entities.length > 0 });
    });
  return commit(replacement ? withEntities(state, [replacement]) : state, [
    ...changes,
    { id, before, after: null },
  ]);
}

export const undo = (state: State): State => undoStep(state, make);
export const redo = (state: State): State => redoStep(state, make);
