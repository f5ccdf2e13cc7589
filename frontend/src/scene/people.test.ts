import fc from "fast-check";
import { expect, test } from "vitest";
import { DIGITS, rosterOf } from "./roster";
import { entity } from "./sample";
import { findPeople, namedBy, nameFor } from "./search";

const CAST = [
  entity(1, "Theodora Marsh"),
  entity(2, "Theo Brandt", "primary", ["Teddy"]),
  entity(3, "Zoé Héron"),
  entity(4, "小林花子"),
  entity(5, "Waitress", "generic"),
];
const ids = (found: { id: number }[]) => found.map(({ id }) => id);

test("search finds by name or alias, without case or accents, whole words first", () => {
  expect(ids(findPeople(CAST, "theo"))).toEqual([2, 1]);
  expect(ids(findPeople(CAST, "TED"))).toEqual([2]);
  expect(ids(findPeople(CAST, "zoe her"))).toEqual([3]);
  expect(ids(findPeople(CAST, "花子"))).toEqual([4]);
});

test("a pronoun names nobody, though a name may start like it", () => {
  expect(ids(namedBy(CAST, "her"))).toEqual([]);
  expect(ids(namedBy(CAST, "Teddy"))).toEqual([2]);
});

test("a new person gets a name that is free", () => {
  expect(["inspector", "waitress", "She"].map((words) => nameFor(CAST, words))).toEqual([
    "Inspector",
    "Waitress 2",
    "Person 1",
  ]);
});

test("initials are never empty and never shared, whatever the names", () => {
  const name = fc.oneof(
    fc.constantFrom("Man 1", "Man", "M", "?", "🎂"),
    fc.string({ unit: "grapheme", minLength: 1 }),
  );
  const property = fc.property(fc.array(name, { maxLength: 15 }), (names) => {
    const people = names.map((one, id) => entity(id, one));
    const initials = [...rosterOf(ids(people), people, DIGITS).values()].map((one) => one.initials);
    expect(new Set(initials.filter(Boolean)).size).toBe(names.length);
  });
  fc.assert(property, { seed: 1 });
});

test("initials read like the name", () => {
  const names = ["Theo Brandt", "Theodora Marsh", "Aunt Ilse", "Man 1", "Man 2", "小林花子"];
  const people = names.map((one, id) => entity(id, one));
  const initials = [...rosterOf(ids(people), people, DIGITS).values()].map((one) => one.initials);
  expect(initials).toEqual(["Th", "TM", "Il", "M1", "M2", "小林"]);
});

test("initials come from the word that tells someone from the others", () => {
  const names = ["KING HENRY V", "Duke of Exeter", "The kings", "Lord Scroop", "King"];
  const people = names.map((one, id) => entity(id, one));
  const initials = [...rosterOf(ids(people), people, DIGITS).values()].map((one) => one.initials);
  expect(initials).toEqual(["He", "Ex", "Ki", "Sc", "Kn"]);
});
