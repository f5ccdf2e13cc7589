import type { EntitySet } from "./types";

export function setOf(ids: Iterable<number>): EntitySet {
  return [...new Set(ids)].sort((a, b) => a - b);
}

export function sameSet(a: EntitySet, b: EntitySet): boolean {
  return a.length === b.length && includesAll(a, b);
}

export function includesAll(set: EntitySet, members: EntitySet): boolean {
  return members.every((id) => set.includes(id));
}

export function union(sets: readonly EntitySet[]): EntitySet {
  return setOf(sets.flat());
}

export function intersection(sets: readonly EntitySet[]): EntitySet {
  return union(sets).filter((id) => sets.every((set) => set.includes(id)));
}

/** Adds the members, or removes them if all are there already. */
export function toggled(set: EntitySet, members: EntitySet): EntitySet {
  if (includesAll(set, members)) return set.filter((id) => !members.includes(id));
  return union([set, members]);
}
