import { api, ok } from "../api/client";
import { allPages } from "../api/pages";
import type { Entity, EpisodeScene } from "../scene/types";

/** What a reader may look up beside the scene. */
export interface Library {
  cast(): Promise<Entity[]>;
  /** HTML that the server rendered with raw HTML off. */
  guidelines(): Promise<string>;
  episode(): Promise<EpisodeScene[]>;
}

const CAST_FRESH_MS = 10 * 60_000;

/** The parts that every scene of a project shares. */
export function projectLibrary(slug: string): Omit<Library, "episode"> {
  const path = { slug };
  let kept: { cast: Entity[]; at: number } | undefined;
  return {
    async cast() {
      if (kept && Date.now() - kept.at < CAST_FRESH_MS) return kept.cast;
      const cast = await allPages((query) =>
        ok(api.GET("/api/v1/projects/{slug}/cast/", { params: { path, query } })),
      );
      kept = { cast, at: Date.now() };
      return cast;
    },
    guidelines: async () =>
      (await ok(api.GET("/api/v1/projects/{slug}/guidelines/", { params: { path } }))).html,
  };
}
