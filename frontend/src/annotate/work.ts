import type { Entity, EntitySet, SceneText, Span } from "../scene/types";
import type { Library } from "../workbench/library";
import { blank, type Draft, normalised, type Person } from "./draft";

export type Status = "open" | "lapsed" | "submitted" | "revising" | "skipped";

/** One annotator's view of one scene. */
export interface Work {
  id: number;
  project: { slug: string; name: string };
  scene: SceneText;
  entities: Entity[];
  given: { span: Span; entities: EntitySet }[];
  suggested: {
    mentions: { span: Span; entities: EntitySet; confidence: number }[];
    people: Person[];
  };
  content: Draft | null;
  revision: number;
  status: Status;
  editable: boolean;
}

export interface Save {
  revision: number;
  tab: string;
  sequence: number;
  content: Draft;
  active_seconds: number;
}

export type Standing = "counted" | "extra";

/** Where the editor's work goes. Each call fails with an `ApiError`. */
export interface Backend {
  library: Library;
  reload(): Promise<Work>;
  save(save: Save): Promise<{ revision: number; status: Status }>;
  submit(save: Save): Promise<{ standing: Standing }>;
  /** Left out where a scene cannot be skipped, or a revision not discarded. */
  skip?(reason: string): Promise<void>;
  discard?(): Promise<Work>;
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
