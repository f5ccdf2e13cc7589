import { expect, test } from "vitest";
import { moveTo } from "../scene/cursor";
import {
  AMBIGUOUS,
  CHOIR,
  ENTITIES,
  NADIA,
  PRIYA,
  QUOTED,
  sceneOf,
  THEO,
  utterance,
} from "../scene/sample";
import { at } from "../scene/spans";
import type { Span } from "../scene/types";
import { setFor } from "./commands";
import { type Change, normalised, same } from "./draft";
import * as edits from "./edits";
import { conflictingSubjects, withMissingPeople } from "./merge";
import { I, NAME, sampleWork, THEY, WE } from "./sample";
import { type State, start } from "./state";

const on = (span: Span) => moveTo(start(sampleWork({ tags: [QUOTED, AMBIGUOUS] })), span);
const mentionAt = (state: State, span: Span) => at(state.draft.mentions, span);
const stored = <T>(value: T): T => JSON.parse(JSON.stringify(value));

test("an added group stays one when it is renamed, reloaded or redone", () => {
  const added = edits.rename(edits.addPerson(on(WE), -5, "Army", false, true), -5, "The army");
  const people = [{ id: -5, name: "The army", group: true }];
  expect(start(sampleWork({ content: stored(added.draft) })).draft.people).toEqual(people);
  const redone = edits.redo(edits.redo(edits.undo(edits.undo(added))));
  expect([redone.draft.people, redone.roster.get(-5)?.group]).toEqual([people, true]);
  expect(setFor(redone, "4")).toEqual([-5]);
  expect(redone.sets).toEqual([]);
});

test("a person becomes a group and back", () => {
  const one = edits.addPerson(on(WE), -5, "Army");
  const several = edits.rename(one, -5, "Army", true);
  expect(several.roster.get(-5)?.group).toBe(true);
  expect(same(edits.rename(several, -5, "Army", false).draft, one.draft)).toBe(true);
});

test("a suggested group is a group", () => {
  const suggested = { mentions: [], people: [{ id: -1, name: "Army", group: true }] };
  expect(start(sampleWork({ suggested })).roster.get(-1)?.group).toBe(true);
});

test("a group that another tab removed comes back as a group", () => {
  const mine = edits.addPerson(on(WE), -5, "Army", false, true);
  const changes = withMissingPeople(on(WE).draft, mine.unsaved.slice(1), mine.draft.people);
  expect(changes.at(-1)?.after).toEqual({ id: -5, name: "Army", group: true });
});

test("what the last release kept in the browser conflicts only with a tag or group set since", () => {
  const mention = { span: WE, entities: [-5], confirmed: true, unsure: false, note: "" };
  const army = { id: -5, name: "Army" };
  const old: Change[] = [
    { span: WE, before: mention, after: null },
    { id: -5, before: army, after: null },
  ];
  const conflicts = (tags: number[], group: boolean) => {
    const theirs = normalised({ mentions: [{ ...mention, tags }], people: [{ ...army, group }] });
    return conflictingSubjects(theirs, old).size;
  };
  expect([conflicts([], false), conflicts([QUOTED.id], true)]).toEqual([0, 2]);
});

test("a group that speaks stands for its known members", () => {
  const scene = sceneOf([CHOIR.id, PRIYA, THEO, NADIA].map((id) => utterance(id, "We sing")));
  const suggested = { mentions: [], people: [] };
  const state = start(sampleWork({ scene, entities: [...ENTITIES, CHOIR], given: [], suggested }));
  const keys = (line: number) =>
    [..."SAL"].map((key) => setFor(moveTo(state, [line, 0, 0, 1]), key));
  expect(keys(0)).toEqual([[CHOIR.id], [NADIA, THEO, CHOIR.id], [NADIA, THEO]]);
  expect(keys(1)[2]).toEqual([NADIA, THEO]);
  expect(keys(2)[2]).toEqual([NADIA, CHOIR.id]);
});

test("a tag confirms nothing, outlasts the choice, and leaves no trace when taken off", () => {
  const tagged = edits.toggleTag(on(I), I, QUOTED);
  expect(mentionAt(tagged, I)).toMatchObject({ confirmed: false, tags: [QUOTED.id] });
  expect([tagged.cursor, tagged.message]).toEqual([I, "“I” is tagged quoted."]);
  expect(mentionAt(edits.choose(tagged, [THEO]), I)?.tags).toEqual([QUOTED.id]);
  expect(same(edits.toggleTag(tagged, I, QUOTED).draft, on(I).draft)).toBe(true);
});

test("the mention just labelled takes several tags without the cursor going back", () => {
  let state = edits.choose(on(I), [THEO]);
  for (const tag of [AMBIGUOUS, QUOTED]) {
    state = edits.toggleTag(state, edits.lastLabelled(state) as Span, tag);
  }
  expect([mentionAt(state, I)?.tags, state.cursor]).toEqual([[QUOTED.id, AMBIGUOUS.id], NAME]);
  const undone = edits.undo(state);
  expect([mentionAt(undone, I)?.tags, undone.cursor]).toEqual([[AMBIGUOUS.id], I]);
});

test("a fixed label and a locked answer take no tag, and say why", () => {
  expect(edits.toggleTag(on(THEY), THEY, QUOTED).message).toContain("fixed");
  const locked = edits.toggleTag({ ...on(I), locked: "Decided." }, I, QUOTED);
  expect([locked.message, locked.unsaved]).toEqual(["Decided.", []]);
});

test("the mention just labelled may be the one at the cursor", () => {
  const second = edits.choose(edits.choose(on(I), [THEO]), [THEO]);
  const stayed = { ...second, cursor: NAME };
  expect(edits.lastLabelled(stayed)).toEqual(NAME);
  expect(edits.lastLabelled(edits.toggleTag(stayed, I, QUOTED))).toEqual(NAME);
});
