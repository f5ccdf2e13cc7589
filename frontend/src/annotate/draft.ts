import { setOf } from "../scene/sets";
import { at, inOrder, put } from "../scene/spans";
import type { TagIds } from "../scene/tags";
import type { EntitySet, Span } from "../scene/types";

export interface Mention {
  readonly span: Span;
  readonly entities: EntitySet;
  readonly confirmed: boolean;
  readonly unsure: boolean;
  readonly note: string;
  /** Never empty: see `tagsField`. */
  readonly tags?: TagIds | undefined;
}

/** A person or a group that the annotator added. The id is negative. */
export interface Person {
  readonly id: number;
  readonly name: string;
  readonly group?: boolean;
}

export interface Draft {
  /** In reading order, at most one for a span. */
  readonly mentions: readonly Mention[];
  readonly people: readonly Person[];
}

/**
 * The unit of undo and of autosave. It states the whole value before and after, so it inverts, it
 * survives JSON, and making it twice is the same as making it once.
 */
export type Change =
  | { readonly span: Span; readonly before: Mention | null; readonly after: Mention | null }
  | { readonly id: number; readonly before: Person | null; readonly after: Person | null };

export function blank(span: Span): Mention {
  return { span, entities: [], confirmed: false, unsure: false, note: "" };
}

/** No tags are left out of the JSON, so that a mention equals what an earlier release kept of it. */
export function tagsField(tags: TagIds = []): Pick<Mention, "tags"> {
  return { tags: tags.length ? setOf(tags) : undefined };
}

/** `group` is left out for one person, for the same reason. */
export function person(id: number, name: string, group = false): Person {
  return group ? { id, name, group } : { id, name };
}

export function isOpen(mention: Mention): boolean {
  return !mention.confirmed || !mention.entities.length;
}

export function normalised(draft: Draft): Draft {
  const mentions = draft.mentions.map(({ span, entities, confirmed, unsure, note, tags }) => ({
    span,
    entities: setOf(entities),
    confirmed,
    unsure,
    note,
    ...tagsField(tags),
  }));
  const people = draft.people.map(({ id, name, group }) => person(id, name, group));
  return { mentions: inOrder(mentions), people: people.sort((a, b) => b.id - a.id) };
}

export function applied(draft: Draft, changes: readonly Change[]): Draft {
  let { mentions, people } = draft;
  for (const change of changes) {
    if ("span" in change) {
      mentions = put(mentions, change.span, change.after);
    } else {
      const others = people.filter(({ id }) => id !== change.id);
      people = change.after ? [...others, change.after].sort((a, b) => b.id - a.id) : others;
    }
  }
  return { mentions, people };
}

/** Drafts and their parts are always built with their fields in one order. */
export function same<T extends Draft | Mention | Person | null>(a: T, b: T): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function subjectOf(change: Change): string {
  return String("span" in change ? change.span : change.id);
}

/** What `draft` holds in the place that `change` is about. */
export function valueIn(draft: Draft, change: Change): Mention | Person | null {
  if ("span" in change) return at(draft.mentions, change.span) ?? null;
  return draft.people.find(({ id }) => id === change.id) ?? null;
}
