import type { Entity } from "../scene/types";
import type { Change, Person } from "./draft";
import type { Seating } from "./state";
import type { Work } from "./work";

/** Changes that the server lacks, with the people and entities that they name. */
export interface Unsaved {
  changes: readonly Change[];
  people: readonly Person[];
  entities: readonly Entity[];
}

const FORMAT = 1;

/** What the browser keeps of one answer. Storage may be full or forbidden: nothing here throws. */
export class Shelf {
  private readonly name: string;

  constructor(
    work: Work,
    private readonly storage: () => Storage = () => localStorage,
  ) {
    // The scene tells apart two installations that have stood at one address.
    const answer = [work.project.slug, work.scene.key, work.id];
    this.name = `dramatis/${FORMAT}/${JSON.stringify(answer)}/`;
  }

  /** Each tab has a place of its own, so that two offline tabs both keep their work. */
  keep(tab: string, unsaved: Unsaved): boolean {
    return attempt(false, () => {
      const key = `${this.name}unsaved/${tab}`;
      if (unsaved.changes.length) this.storage().setItem(key, JSON.stringify(unsaved));
      else this.storage().removeItem(key);
      return true;
    });
  }

  /** Removes and returns what earlier tabs left, oldest first. */
  take(): Unsaved[] {
    return attempt([], () => {
      const storage = this.storage();
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      return keys
        .filter((key) => key.startsWith(`${this.name}unsaved/`))
        .sort()
        .flatMap((key) => {
          const found = attempt(null, () => JSON.parse(storage.getItem(key) ?? ""));
          storage.removeItem(key);
          const whole = [found?.changes, found?.people, found?.entities].every(Array.isArray);
          return whole ? [found as Unsaved] : [];
        });
    });
  }

  /** Null once the scene is finished. */
  keepSeating(seating: Seating | null): void {
    const key = `${this.name}keys`;
    attempt(undefined, () => {
      if (!seating) return this.storage().removeItem(key);
      this.storage().setItem(key, JSON.stringify({ seats: seating.seats, groups: seating.groups }));
    });
  }

  seating(): Seating | undefined {
    return attempt(undefined, () => JSON.parse(this.storage().getItem(`${this.name}keys`) ?? ""));
  }
}

function attempt<T>(otherwise: T, action: () => T): T {
  try {
    return action();
  } catch {
    return otherwise;
  }
}
