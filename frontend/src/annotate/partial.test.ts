import { expect, test } from "vitest";
import { moveTo, tap } from "../scene/cursor";
import { NADIA, PRIYA } from "../scene/sample";
import type { Span } from "../scene/types";
import * as edits from "./edits";
import { instructions, NO_RESIZING, NOT_ASKED, REJECTED, rejected, rivalWords } from "./partial";
import { HER, I, sampleWork, WE, YOU } from "./sample";
import { allMentions, openMentions, start } from "./state";
import type { Work } from "./work";

const LONGER: Span = [1, 0, 1, 3];

function partial(asked: Span[], fields: Partial<Work> = {}) {
  const mentions = asked.map((span) => ({ span, entities: [], confidence: 0 }));
  return start(sampleWork({ asked, suggested: { mentions, people: [] }, ...fields }));
}

test("the cursor goes by the asked spans, and not by fixed labels", () => {
  const state = partial([WE, HER]);
  expect(allMentions(state).map(({ span }) => span)).toEqual([WE, HER]);
  expect([state.cursor, edits.choose(state, [NADIA]).cursor]).toEqual([WE, HER]);
});

test("no edit touches other words, and each says why", () => {
  const state = moveTo(partial([WE]), I, true);
  const tried = [
    edits.choose(state, [NADIA]),
    edits.addPerson(state, -1, "Cook"),
    edits.flag(state, true, "Who?"),
    edits.remove(state),
    edits.resize(moveTo(state, WE), "start", -1),
  ];
  expect(tried.map(({ message }) => message)).toEqual([...Array(4).fill(NOT_ASKED), NO_RESIZING]);
  expect(tried.flatMap(({ unsaved }) => unsaved)).toEqual([]);
});

test("“not a mention” is an answer, and choosing someone takes it back", () => {
  const removed = edits.remove(partial([WE, HER]));
  expect([rejected(removed), openMentions(removed).length]).toEqual([[WE], 1]);
  const back = moveTo(removed, WE);
  expect(edits.remove(back).message).toBe(REJECTED);
  expect(edits.confirm(back).cursor).toEqual(HER);
  expect(rejected(edits.choose(back, [PRIYA]))).toEqual([]);
  expect(rejected(edits.undo(removed))).toEqual([]);
});

test("a reloaded answer that marks nothing still has its spans", () => {
  const state = partial([WE, HER], { content: { mentions: [], people: [] } });
  expect([state.cursor, rejected(state)]).toEqual([WE, [WE, HER]]);
});

test("overlapping spans name each other, and taps go round them", () => {
  const state = partial([YOU, LONGER]);
  expect(rivalWords(moveTo(state, LONGER))).toBe("you");
  expect(instructions(state)).toContain("Where two overlap");
  expect(instructions(partial([YOU, HER]))).not.toContain("overlap");
  const outer = tap(state, allMentions(state), YOU, true);
  expect([outer.cursor, tap(outer, allMentions(state), YOU, true).cursor]).toEqual([LONGER, YOU]);
});
