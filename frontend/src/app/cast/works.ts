import { useLoad } from "../../ui/useLoad";
import { useProject } from "../project";

/** Keys of choices. A work's has a prefix, since a work can have any name, or none. */
export const ALL_WORKS = "all";
const PREFIX = "of:";

export const workKey = (work: string | null) => (work === null ? ALL_WORKS : PREFIX + work);

/** Null for all works, and undefined if nothing was chosen. */
export function workOf(key = ""): string | null | undefined {
  if (key === ALL_WORKS) return null;
  return key.startsWith(PREFIX) ? key.slice(PREFIX.length) : undefined;
}

export const workWords = (work: string | null) =>
  work === null ? "All works" : work || "Other scenes";

/** The project's works as choices. Most projects have none. */
export function useWorks(): Record<string, string> {
  const { client } = useProject();
  const { data = [] } = useLoad(() => client.all("works/"));
  return Object.fromEntries(data.map(({ name }) => [workKey(name), workWords(name)]));
}
