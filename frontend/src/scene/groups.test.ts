import { expect, test } from "vitest";
import { byId, expanded, groupInWords, isPlural, withoutMembers } from "./groups";
import { CHOIR, ENTITIES, group, NADIA, OWNERS, PRIYA, THEO } from "./sample";
import { nameFor } from "./search";

const STAFF = group(22, "Staff", [OWNERS.id, PRIYA], true);
const KNOWN = byId([...ENTITIES, CHOIR, OWNERS, STAFF]);

test("a set is plural if it has two entities, or a group", () => {
  const sets = [[], [NADIA], [NADIA, THEO], [CHOIR.id]];
  expect(sets.map((set) => isPlural(set, KNOWN))).toEqual([false, false, true, true]);
});

test("only a group whose members are all known means those members", () => {
  expect(expanded([STAFF.id], KNOWN)).toEqual([NADIA, THEO, PRIYA]);
  expect(expanded([THEO, CHOIR.id], KNOWN)).toEqual([THEO, CHOIR.id]);
  expect(withoutMembers([NADIA, CHOIR.id, STAFF.id], KNOWN)).toEqual([CHOIR.id, STAFF.id]);
});

test.each([
  [group(30, "Army"), "group"],
  [OWNERS, "group: Nadia Okafor and Theo Brandt"],
  [CHOIR, "group: Priya Raman and others"],
  [group(30, "One is not loaded", [THEO, 99], true), "group: Theo Brandt and others"],
])("a group says so, with its known members", (one, words) => {
  expect(groupInWords(one, KNOWN)).toBe(words);
});

test("a new group is named after its words, unless they are a pronoun", () => {
  const names = ["army", "choir", "They"].map((words) => nameFor([CHOIR], words, true));
  expect(names).toEqual(["Army", "Choir 2", "Group 1"]);
});

test("a name that says group is not followed by the word again", () => {
  expect(groupInWords({ ...CHOIR, name: "Group 1", members: [] }, KNOWN)).toBe("");
});
