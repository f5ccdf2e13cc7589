/** Keeps in the browser the decisions and notes that the server lacks, an entry for each tab. */
import type { SceneHeading } from "../ui/words";
import * as storage from "../workbench/storage";
import type { Review } from "./review";
import type { State, Unsent } from "./state";

const PREFIX = "dramatis/decisions/1/";
const ARRAYS = ["unsaved", "conflicts", "notes", "entities"] as const;

export interface Entry extends Unsent {
  key: string;
  slug: string;
  expert: string;
  scene: SceneHeading & { id: number };
}

function prefixOf({ project, expert, scene }: Review): string {
  return `${PREFIX}${JSON.stringify([project.slug, expert, scene.id, scene.key])}/`;
}

/** Returns whether the browser has it. */
export function keep(tab: string, { review, unsaved, conflicts, notes, roster }: State): boolean {
  const { id, episode, number, title } = review.scene;
  const entry: Entry = {
    key: prefixOf(review) + tab,
    slug: review.project.slug,
    expert: review.expert,
    scene: { id, episode, number, title },
    unsaved,
    conflicts,
    notes,
    entities: [...roster.values()],
  };
  const empty = !unsaved.length && !conflicts.length && !notes.length;
  return storage.write(entry.key, empty ? null : entry);
}

/** Removes and returns what this expert's earlier pages left of the scene, oldest first. */
export function take(review: Review): Entry[] {
  return storage.takeAll<Entry>(prefixOf(review), ARRAYS);
}

/** The entries of a project that hold decisions, whoever made them. */
export function withDecisions(slug: string): Entry[] {
  return storage
    .readAll<Entry>(PREFIX, ARRAYS)
    .filter((entry) => entry.slug === slug && entry.unsaved.length + entry.conflicts.length > 0);
}

export function discard({ key }: Entry): void {
  storage.write(key, null);
}
