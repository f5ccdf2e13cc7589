import type { Entity, EntitySet, SceneText, Span } from "../scene/types";
import type { Library } from "../workbench/library";

export interface Item {
  span: Span;
  /** The label. Null while there is none to show; empty for "not a mention". */
  entities: EntitySet | null;
  how: "agreed" | "union" | "majority" | "expert" | "imported" | "single" | null;
  /** Stays after an expert has decided. Spans that overlap share a group. */
  dispute: { group: number; reason: "sets" | "unmarked" | "overlap" | "general" | "policy" } | null;
  audit: "pending" | "done" | null;
  /** One set for each of the review's answers, or none at all. */
  answers: EntitySet[];
  flags: { answer: string; note: string }[];
  note: string;
}

/** An expert's view of one scene. */
export interface Review {
  project: { slug: string; name: string };
  scene: SceneText;
  state: "open" | "disputed" | "complete";
  entities: Entity[];
  answers: string[];
  wanted: number;
  items: Item[];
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
}

/** Each call fails with an `ApiError`. */
export interface Backend {
  library: Library;
  decide(decisions: Decision[], note: string): Promise<Review>;
  addPerson(name: string): Promise<Entity>;
  hold(): Promise<Review>;
  release(): Promise<void>;
  reopen(): Promise<Review>;
  close(): Promise<Review>;
}

export function isDisputed(item: Item): boolean {
  return item.dispute !== null && item.how === null;
}

/** A dispute, a pending audit, or a label that an annotator was unsure of. */
export function waits(item: Item): boolean {
  const flagged = item.flags.length > 0 && item.how !== null && item.how !== "expert";
  return isDisputed(item) || item.audit === "pending" || flagged;
}
