import type { ReviewThread } from "../feedback/types";
import { expanded, type Known } from "../scene/groups";
import { sameSet } from "../scene/sets";
import type { Tag, TagIds } from "../scene/tags";
import type { Entity, EntitySet, SceneText, Span } from "../scene/types";
import type { OfferedCast, Reference } from "../workbench/reference";
import type { Newcomer } from "../workbench/Search";

export type Reason =
  "sets" | "unmarked" | "overlap" | "general" | "policy" | "size" | "group" | "model";

/** Why a correction of the text puts a span in doubt. */
export type Recheck = "speaker" | "addressee" | "words" | "new";

export interface Item {
  span: Span;
  /** The label. Null while there is none to show; empty for "not a mention". */
  entities: EntitySet | null;
  how: "agreed" | "union" | "majority" | "expert" | "imported" | "single" | "model" | null;
  /** Stays after an expert has decided. Spans that overlap share the number that the API calls `group`. */
  dispute: { group: number; reason: Reason } | null;
  audit: "pending" | "done" | null;
  /** Stays until an expert decides on the span. */
  recheck: Recheck | null;
  /** One set for each of the review's answers, or none at all. */
  answers: EntitySet[];
  /** The letters of the partial answers that were not asked for these words. */
  not_asked?: string[];
  /** The checking model's set, where it has a say. `others` are people whom only it knows. */
  model?: { entities: EntitySet; others: string[] } | null;
  /** The label's, or what it will carry. What an earlier release kept in the browser has none. */
  tags?: TagIds;
  /** An expert chose the tags. Otherwise they follow the answers. */
  tags_decided?: boolean;
  /** One list for each of the review's answers, or none at all. */
  answers_tags?: TagIds[];
  /** A flag is open until an expert decides on its words. */
  flags: { answer: string; note: string; open: boolean }[];
  /** What followed from the flags, also from those of answers that do not count. */
  threads?: ReviewThread[];
  note: string;
  /** The expert whose decision stands. */
  by: string | null;
  /** What the reader had decided here, if another expert has replaced it. */
  replaced: { by: string; entities: EntitySet; note: string } | null;
}

export interface Change {
  readonly span: Span;
  readonly before: Item | null;
  readonly after: Item | null;
  /** Set on a change that is held back, because the text was corrected before it was saved. */
  readonly recheck?: Recheck;
}

/** Where a span of an older text is now. Null if its words are gone. */
export interface Moved {
  span: Span | null;
  recheck: Recheck | null;
}

/** An expert's view of one scene. */
export interface Review {
  project: { slug: string; name: string };
  scene: SceneText;
  state: "open" | "disputed" | "complete";
  entities: Entity[];
  cast?: OfferedCast;
  tags?: Tag[];
  answers: string[];
  wanted: number;
  /** In reading order. */
  items: Item[];
  /** Grows with every decision and every correction. */
  revision: number;
  /** Who is reading, and the other expert who has the scene, if any. */
  expert: string;
  held_by: string | null;
  skips: string[];
  can_decide: boolean;
  reason: string;
  can_reopen: boolean;
  can_close: boolean;
}

/** A null set withdraws the decision. */
export interface Decision {
  span: Span;
  entities: EntitySet | null;
  note: string;
  /** Null leaves them to the answers. */
  tags?: TagIds | null;
}

export interface Followed {
  textVersion: number;
  /** By `String(span)`. */
  moves: ReadonlyMap<string, Moved>;
}

/** Each call fails with an `ApiError`. */
export interface Backend {
  reference: Reference;
  get(): Promise<Review>;
  /** Fails with the code "changed" if the scene is no longer at `revision`. */
  decide(decisions: Decision[], revision: number): Promise<Review>;
  /** Follows spans of that version of the text to the newest, whose number the reply has. */
  follow(spans: readonly Span[], textVersion: number): Promise<Followed>;
  addPerson(newcomer: Newcomer): Promise<Entity>;
  hold(): Promise<Review>;
  release(): Promise<void>;
  reopen(): Promise<Review>;
  close(): Promise<Review>;
}

type Maybe = Item | null | undefined;

/** `tags` is absent where they are left to the answers. */
export function decisionOf(
  item: Maybe,
): { entities: EntitySet; note: string; tags?: TagIds } | null {
  if (item?.how !== "expert") return null;
  const { entities, note, tags = [], tags_decided } = item;
  return { entities: entities ?? [], note, ...(tags_decided && { tags }) };
}

export function sameTags(a: TagIds | undefined, b: TagIds | undefined): boolean {
  return a && b ? sameSet(a, b) : a === b;
}

/** The server stores the set of a group's members as that group. With `known`, the two are equal. */
export function sameDecision(one: Maybe, another: Maybe, known: Known = new Map()): boolean {
  const [a, b] = [decisionOf(one), decisionOf(another)];
  if (!a || !b) return a === b;
  const sameEntities = sameSet(expanded(a.entities, known), expanded(b.entities, known));
  return sameEntities && a.note === b.note && sameTags(a.tags, b.tags);
}

export function isLabel(item: Maybe): boolean {
  return Boolean(item?.entities?.length);
}

export function isDisputed(item: Item): boolean {
  return item.dispute !== null && item.how === null;
}

/** A dispute, a pending audit, a recheck, a label that an annotator was unsure of, or a question. */
export function waits(item: Item): boolean {
  const asked = item.threads?.some(({ waiting }) => waiting);
  const flagged = asked || (item.how !== null && item.flags.some(({ open }) => open));
  return isDisputed(item) || item.audit === "pending" || Boolean(item.recheck) || flagged;
}
