import fc from "fast-check";
import { expect, test } from "vitest";
import { byWord, moveTo } from "../scene/cursor";
import {
  ENTITIES,
  entity,
  ILSE,
  NADIA,
  OTHER,
  PRIYA,
  sceneOf,
  THEO,
  utterance,
} from "../scene/sample";
import { at, beside, compare } from "../scene/spans";
import { fits } from "../scene/text";
import type { Span } from "../scene/types";
import { setFor } from "./commands";
import { applied } from "./draft";
import * as edits from "./edits";
import { HER, I, NAME, sampleWork, THEY, WE, YOU } from "./sample";
import { allMentions, openMentions, type State, start } from "./state";

const on = (span: Span, state = start(sampleWork())) => moveTo(state, span);
const setAt = (state: State, span: Span) => at(state.draft.mentions, span)?.entities;

test("one key links and moves on, and a modifier adds or removes and stays", () => {
  expect(edits.choose(on(I), [THEO]).cursor).toEqual(NAME);
  const built = edits.choose(edits.choose(on(WE), [PRIYA], true), [THEO], true);
  expect([setAt(built, WE), built.cursor]).toEqual([[NADIA, PRIYA], WE]);
});

test("accepting twice makes one mention and one step", () => {
  const twice = edits.confirm(on(I, edits.confirm(on(I))));
  expect([twice.draft.mentions.length, twice.history.done.length]).toEqual([5, 1]);
});

test("confirming a line touches no other line, and stops where nobody is suggested", () => {
  const state = edits.confirmLine(on(I));
  expect(openMentions(state).map(({ span }) => span)).toEqual([NAME, YOU, HER]);
  expect(state.cursor).toEqual(NAME);
});

test("undo brings a mention back with its set, flag and note", () => {
  const before = edits.flag(edits.choose(on(WE), [OTHER], true), true, "who else?");
  expect(edits.undo(edits.remove(before)).draft).toEqual(before.draft);
});

test("a removed person leaves every set, and its sets lose their keys", () => {
  let state = edits.addPerson(on(NAME), -1, "Ilse");
  state = edits.choose(on(WE, state), [-1], true);
  expect(setFor(state, "Q")).toEqual([-1, NADIA, THEO]);
  state = edits.replacePerson(state, -1, null);
  expect([setAt(state, NAME), setAt(state, WE), setFor(state, "Q")]).toEqual([
    [],
    [NADIA, THEO],
    [NADIA, THEO],
  ]);
  expect(openMentions(state).map(({ span }) => span)).toContainEqual(NAME);
});

test("merging a person into someone already in the set leaves no repeat", () => {
  const state = edits.addPerson(on(WE), -1, "Baker", true);
  expect(setAt(edits.replacePerson(state, -1, entity(THEO, "Theo Brandt")), WE)).toEqual([
    NADIA,
    THEO,
  ]);
});

test("keys stay put when someone before them goes, and after a reload", () => {
  let state = edits.addPerson(edits.addPerson(on(HER), -1, "First"), -2, "Second");
  state = edits.replacePerson(state, -1, null);
  const reloaded = start(sampleWork({ content: state.draft }), state);
  for (const one of [state, reloaded]) {
    expect([..."12345"].map((key) => setFor(one, key))).toEqual([
      [NADIA],
      [THEO],
      [PRIYA],
      [],
      [-2],
    ]);
  }
});

test("a set takes one key while it is built, and keeps it when another goes", () => {
  let state = edits.choose(edits.choose(on(YOU), [NADIA], true), [OTHER], true);
  state = edits.confirm(on(WE, state));
  expect([setFor(state, "Q"), setFor(state, "W")]).toEqual([
    [NADIA, PRIYA, OTHER],
    [NADIA, THEO],
  ]);
  expect(setFor(edits.remove(on(YOU, state)), "W")).toEqual([NADIA, THEO]);
});

test("everyone takes no set's key, but the two listeners do, for their own “we”", () => {
  const state = edits.choose(on(WE), [NADIA, THEO, PRIYA]);
  expect(setFor(state, "Q")).toEqual([]);
  expect(setFor(edits.choose(on(YOU, state), [NADIA, PRIYA]), "Q")).toEqual([NADIA, PRIYA]);
});

test("a key that stands for nobody says so, and changes nothing", () => {
  const before = on(YOU);
  const state = edits.choose(before, setFor(before, "Q"));
  expect(state.draft).toBe(before.draft);
  expect(state.message).toBe("That key stands for nobody here.");
});

test("the speaker, everyone and the listeners follow the cursor", () => {
  expect([..."SAL"].map((key) => setFor(on(YOU), key))).toEqual([
    [THEO],
    [NADIA, THEO, PRIYA],
    [NADIA, PRIYA],
  ]);
});

test("the tenth person has 0, and those after have letters", () => {
  const crowd = Array.from({ length: 12 }, (_, index) => entity(101 + index, `Guest ${index}`));
  const scene = sceneOf(crowd.map(({ id }) => utterance(id, "I am here")));
  const state = start(sampleWork({ scene, entities: [...crowd, ...ENTITIES] }));
  expect([..."0ZX"].flatMap((key) => setFor(state, key))).toEqual([110, 111, 112]);
});

test("a selection grows into a mention round another, which stays as it is", () => {
  const selecting = edits.resize(moveTo(on(YOU), YOU, true), "end", 1);
  const state = edits.choose(selecting, [NADIA]);
  expect([setAt(state, YOU), setAt(state, [1, 0, 1, 3])]).toEqual([[PRIYA], [NADIA]]);
  expect(edits.resize(on(YOU, state), "end", 1).message).toMatch(/already/);
});

test("later suggestions never replace a draft", () => {
  const { draft } = edits.remove(on(I));
  expect(start(sampleWork({ content: draft })).draft).toEqual(draft);
});

const id = fc.constantFrom(NADIA, THEO, OTHER, -1, -2);
const direction = fc.constantFrom<1 | -1>(1, -1);
type Action = (state: State) => State;
const action: fc.Arbitrary<Action> = fc.oneof(
  fc.constantFrom(
    edits.confirm,
    edits.confirmLine,
    edits.remove,
    edits.clear,
    edits.undo,
    edits.redo,
  ),
  fc.tuple(id, fc.boolean()).map(
    ([one, adding]): Action =>
      (s) =>
        s.roster.has(one) ? edits.choose(s, [one], adding) : edits.addPerson(s, one, "New", adding),
  ),
  fc.tuple(id, fc.option(id)).map(
    ([one, replacement]): Action =>
      (s) =>
        edits.replacePerson(s, one, s.roster.get(replacement ?? 0) ?? null),
  ),
  id.map(
    (one): Action =>
      (s) =>
        edits.rename(s, one, "Renamed"),
  ),
  fc.boolean().map(
    (unsure): Action =>
      (s) =>
        edits.flag(s, unsure, "hm"),
  ),
  fc.constant<Action>((s) => edits.chooseEntity(s, entity(ILSE, "Aunt Ilse"))),
  fc.tuple(fc.constantFrom<"start" | "end">("start", "end"), direction).map(
    ([edge, to]): Action =>
      (s) =>
        edits.resize(s, edge, to),
  ),
  direction.map(
    (to): Action =>
      (s) =>
        byWord(s, to),
  ),
  direction.map(
    (to): Action =>
      (s) =>
        moveTo(s, beside(allMentions(s), s.cursor, to)?.span),
  ),
);

test("any edits keep the draft valid, undo and redo exactly, and replay from JSON", () => {
  const property = fc.property(fc.array(action, { maxLength: 40, size: "max" }), (actions) => {
    const first = start(sampleWork());
    const last = actions.reduce((state, act) => act(state), first);
    for (const [index, { span, entities, confirmed }] of last.draft.mentions.entries()) {
      expect(fits(last.text, span) && compare(span, THEY) !== 0).toBe(true);
      expect(compare(last.draft.mentions[index - 1]?.span ?? [-1, 0, 0, 0], span)).toBeLessThan(0);
      expect(
        entities.every((one) => last.roster.has(one)) && (!confirmed || entities.length > 0),
      ).toBe(true);
    }
    const undone = last.history.done.reduce(edits.undo, last);
    expect(undone.draft).toEqual(first.draft);
    expect(last.history.done.reduce(edits.redo, undone).draft).toEqual(last.draft);
    const journal = JSON.parse(JSON.stringify(last.unsaved));
    expect(applied(first.draft, journal)).toEqual(last.draft);
    expect(applied(last.draft, journal)).toEqual(last.draft);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
