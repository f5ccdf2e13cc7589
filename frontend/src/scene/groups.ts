/** Groups: several people under one name. */
import { list } from "../ui/words";
import { setOf } from "./sets";
import type { Entity, EntitySet } from "./types";

/** Entities by id, such as a roster. */
export type Known = ReadonlyMap<number, Entity>;

const MEMBERS_NAMED = 4;

export function byId(entities: Iterable<Entity>): Known {
  return new Map([...entities].map((one) => [one.id, one]));
}

/** Two or more entities, or one that is a group. */
export function isPlural(set: EntitySet, known: Known): boolean {
  return set.length > 1 || groupsIn(set, known).length > 0;
}

export function groupsIn(set: EntitySet, known: Known): EntitySet {
  return set.filter((id) => known.get(id)?.group);
}

/** The entities, their known members, theirs, and so on. */
export function withMembers(set: EntitySet, known: Known): EntitySet {
  const found = new Set(set);
  for (const id of found) for (const member of known.get(id)?.members ?? []) found.add(member);
  return setOf(found);
}

/** Without those who are known to belong to a group in the set. */
export function withoutMembers(set: EntitySet, known: Known): EntitySet {
  const members = withMembers(
    set.flatMap((id) => known.get(id)?.members ?? []),
    known,
  );
  return set.filter((id) => !members.includes(id));
}

/** With its members in place of each group whose members are all known: what the set means. */
export function expanded(set: EntitySet, known: Known): EntitySet {
  const found = new Set(set);
  const membersOf = (id: number) => {
    const { all_known, members = [] } = known.get(id) ?? {};
    // A merge can leave a group with one member, who is not the same answer as the group.
    return all_known && isPlural(members, known) ? members : [];
  };
  for (const id of found) for (const member of membersOf(id)) found.add(member);
  return setOf(found).filter((id) => !membersOf(id).length);
}

/** "group", or "group: Ross, Monica and others". Empty for anyone else. */
export function groupInWords(
  { name, group, members = [], all_known }: Entity,
  known: Known,
): string {
  if (!group) return "";
  const names = members.flatMap((id) => known.get(id)?.name ?? []).slice(0, MEMBERS_NAMED);
  if (!names.length) return saysGroup(name) ? "" : "group";
  return `group: ${list(all_known && names.length === members.length ? names : [...names, "others"])}`;
}

/** "Group 1" needs no "group" after it. */
export function saysGroup(name: string): boolean {
  return /\bgroup\b/i.test(name);
}
