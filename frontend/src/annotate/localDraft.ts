import type { Entity } from "../scene/types";
import * as storage from "../workbench/storage";
import type { Change, Person } from "./draft";
import type { UnsentReport } from "./faultReports";
import type { Shortcuts } from "./state";
import type { Work } from "./work";

/** Changes that the server lacks, with the people and entities that they name. */
interface Unsaved {
  changes: readonly Change[];
  people: readonly Person[];
  entities: readonly Entity[];
}

const ARRAYS = ["changes", "people", "entities"] as const;

/** What the browser keeps of one answer. Earlier releases wrote these keys and fields too. */
export class LocalDraft {
  private readonly prefix: string;

  constructor({ project, scene, id }: Work) {
    // The scene tells apart two installations that have stood at one address.
    this.prefix = `dramatis/1/${JSON.stringify([project.slug, scene.key, id])}/`;
  }

  /** Each tab has an entry of its own, so that two offline tabs both keep their work. */
  keep(textVersion: number, tab: string, unsaved: Unsaved): boolean {
    return storage.write(
      this.unsavedOn(textVersion) + tab,
      unsaved.changes.length ? unsaved : null,
    );
  }

  /** Removes and returns what earlier tabs left on that version of the text, oldest first. */
  take(textVersion: number): Unsaved[] {
    return storage.takeAll<Unsaved>(this.unsavedOn(textVersion), ARRAYS);
  }

  /** The first version of the text, starting at `from`, that has unsaved changes; or `newest`. */
  nextVersion(from: number, newest: number): number {
    for (let version = from; version < newest; version += 1) {
      if (storage.readAll<Unsaved>(this.unsavedOn(version), ARRAYS).length) return version;
    }
    return newest;
  }

  /** Null removes the report. */
  keepReport(id: string, report: UnsentReport | null): boolean {
    return storage.write(`${this.prefix}reports/${id}`, report);
  }

  reports(): UnsentReport[] {
    return storage.readAll<UnsentReport>(`${this.prefix}reports/`, []);
  }

  keepShortcuts({ keyOrder, sets }: Shortcuts): void {
    storage.write(`${this.prefix}keys`, { seats: keyOrder, groups: sets });
  }

  shortcuts(): Shortcuts | undefined {
    const stored = storage.read<{ seats: number[]; groups: Shortcuts["sets"] }>(
      `${this.prefix}keys`,
    );
    return stored && { keyOrder: stored.seats, sets: stored.groups };
  }

  /** The answer's whole active time, in case the server never gets the last of it. */
  keepSeconds(seconds: number): void {
    storage.write(`${this.prefix}seconds`, Math.max(seconds, this.seconds()));
  }

  seconds(): number {
    return Number(storage.read(`${this.prefix}seconds`)) || 0;
  }

  /** Once the scene is finished. */
  clear(): void {
    for (const key of ["keys", "seconds"]) storage.write(this.prefix + key, null);
  }

  /** The first release knew only version 0, and restores all that is under its key. */
  private unsavedOn(textVersion: number): string {
    return `${this.prefix}unsaved${textVersion ? `-on-${textVersion}` : ""}/`;
  }
}
