import type { Project } from "../../project";

/** Opens the reading view at a scene, or at one of its lines. */
export function readHref({ href }: Project, scene: number, line?: number): string {
  return href(`read?scene=${scene}${line === undefined ? "" : `&line=${line}`}`);
}

export function episodeHref({ href }: Project, episode: string): string {
  return href(`read?${new URLSearchParams({ episode })}`);
}

/** An id or an index from the query string. Anything else counts as absent. */
export function whole(text: string | null): number | undefined {
  return text && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}
