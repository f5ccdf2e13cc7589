import type { Tag } from "../scene/tags";
import type { Entity, EntitySet, SceneText, Span } from "../scene/types";
import type { OfferedCast, Reference } from "../workbench/reference";
import { blank, type Draft, normalised, type Person } from "./draft";

export type Status = "open" | "lapsed" | "submitted" | "revising" | "skipped";

/** One annotator's view of one scene. */
export interface Work {
  id: number;
  project: { slug: string; name: string };
  scene: SceneText;
  entities: Entity[];
  cast?: OfferedCast;
  tags?: Tag[];
  /** The only spans that a partial answer may mark. */
  asked?: Span[] | null;
  given: { span: Span; entities: EntitySet }[];
  suggested: {
    mentions: { span: Span; entities: EntitySet; confidence: number }[];
    people: Person[];
  };
  content: Draft | null;
  revision: number;
  status: Status;
  editable: boolean;
  /** Why it cannot be changed, or why the scene is not held for the annotator. */
  notice?: string;
  active_seconds?: number;
  /** Above the scene's own version if the text has been corrected since. */
  newest_text_version: number;
  /** Says what became of an answer to an older text; otherwise empty. */
  carried: string;
  /** The annotator should read what has changed in them before this scene. */
  guidelines_changed?: boolean;
}

/** The server keeps the highest sum of the two, so sending them twice adds nothing. */
export interface Time {
  seconds_before: number;
  active_seconds: number;
}

/** Lets the server drop a request that a later one from the same tab has overtaken. */
export interface Order {
  tab: string;
  sequence: number;
}

export interface Save extends Time, Order {
  revision: number;
  content: Draft;
  /** The version of the text that the spans are about. */
  text_version: number;
}

export type Saved = Pick<
  Work,
  "revision" | "status" | "notice" | "active_seconds" | "newest_text_version"
>;

export interface FaultReport {
  utterance: number;
  text_version: number;
  note: string;
}

export type Standing = "counted" | "extra";

/** Where the editor's work goes. Each call fails with an `ApiError`. */
export interface Backend {
  reference: Reference;
  reload(textVersion: number): Promise<Work>;
  save(save: Save): Promise<Saved>;
  submit(save: Save): Promise<{ standing: Standing }>;
  /** The tutorial has none of these four. */
  reportTime?(time: Time, atWork: boolean): Promise<Saved>;
  skip?(reason: string, request: Time & Order): Promise<void>;
  discard?(order: Order): Promise<Work>;
  reportFault?(report: FaultReport): Promise<void>;
}

/** Suggestions only ever start a draft, so later ones cannot overwrite a person's work. */
export function draftOf({ content, suggested, given }: Work): Draft {
  if (content) return normalised(content);
  const fixed = new Set(given.map(({ span }) => String(span)));
  const mentions = suggested.mentions
    .filter(({ span }) => !fixed.has(String(span)))
    .map(({ span, entities }) => ({ ...blank(span), entities }));
  return normalised({ mentions, people: suggested.people });
}
