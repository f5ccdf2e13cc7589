import { api, ok, requestTimeout, type Schemas } from "../api/client";
import { allPages } from "../api/pages";
import type { Entity, EpisodeScene } from "../scene/types";

/** What a reader may look up beside the scene. */
export interface Reference {
  cast(): Promise<Entity[]>;
  /** HTML that the server rendered with raw HTML off. */
  guidelines(): Promise<string>;
  episode(): Promise<EpisodeScene[]>;
}

/** Which part of the project's cast a scene is offered. */
export type OfferedCast = Schemas["OfferedCast"];

const FRESH_MS = 600_000;

/** Counts the times that the guidelines were known to have changed. */
let guidelinesChanges = 0;

export function forgetGuidelines(): void {
  guidelinesChanges += 1;
}

/** Loads again after a while, or as soon as `changes` gives another number. */
function cached<T>(load: () => Promise<T>, changes = () => 0): () => Promise<T> {
  let last: { value: T; at: number; seen: number } | undefined;
  return async () => {
    const seen = changes();
    if (last?.seen !== seen || Date.now() - last.at > FRESH_MS)
      last = { value: await load(), at: Date.now(), seen };
    return last.value;
  };
}

/** The parts that scenes share: a project's guidelines, and the cast of each of its works. */
export function projectReference(slug: string) {
  const path = { slug };
  const casts: Record<string, Reference["cast"]> = {};
  const castOf = (offered?: OfferedCast) =>
    (casts[JSON.stringify([offered])] ??= cached(() =>
      allPages((page) => {
        const params = { path, query: { ...offered, ...page } };
        return ok(api.GET("/api/v1/projects/{slug}/cast/", { params, signal: requestTimeout() }));
      }),
    ));
  const guidelines = async () =>
    (await ok(api.GET("/api/v1/projects/{slug}/guidelines/", { params: { path } }))).html;
  return { castOf, guidelines: cached(guidelines, () => guidelinesChanges) };
}
