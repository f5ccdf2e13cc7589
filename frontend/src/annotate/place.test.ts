import { expect, test } from "vitest";
import { NADIA, sceneOf, THEO, utterance } from "../scene/sample";
import type { Span, Utterance } from "../scene/types";
import { placeAfterCorrection } from "./place";
import { sampleWork } from "./sample";
import { start } from "./state";

const line = (id: string, text: string, speaker = NADIA) => ({ ...utterance(speaker, text), id });
const [FIRST, SECOND, THIRD] = [
  line("a", "I bake"),
  line("b", "you know I think I can"),
  line("c", "So do you"),
];

/** Every "I" and "you" is a mention. */
function view(utterances: Utterance[]) {
  const mentions = utterances.flatMap(({ text }, index) =>
    text.split(" ").flatMap((word, at) => {
      const span: Span = [index, 0, at, at + 1];
      return /^(I|you)$/.test(word) ? [{ span, entities: [], confidence: 1 }] : [];
    }),
  );
  const scene = sceneOf(utterances);
  const work = sampleWork({ scene, given: [], suggested: { mentions, people: [] } });
  return { scene, state: start(work) };
}

/** From the second "I" of the second line. */
function placeIn(...utterances: Utterance[]) {
  const { scene, state } = view([FIRST, SECOND, THIRD]);
  const old = { scene, state: { ...state, cursor: [1, 0, 4, 5] as Span } };
  const { cursor, changed } = placeAfterCorrection(old, view(utterances));
  return [cursor, changed && (changed.after?.text ?? "gone")];
}

test("the cursor stays on its words while other lines change", () => {
  expect(placeIn(SECOND, line("c", "Do you"))).toEqual([[0, 0, 4, 5], null]);
  expect(placeIn(line("new", "Hush"), FIRST, SECOND)).toEqual([[2, 0, 4, 5], null]);
});

test("a change to the cursor's own line is told", () => {
  const text = "Well you know I think I can";
  expect(placeIn(FIRST, line("b", text))).toEqual([[1, 0, 5, 6], text]);
  expect(placeIn(FIRST, line("b", "you know"))).toEqual([[1, 0, 0, 1], "you know"]);
  expect(placeIn(FIRST, line("b", SECOND.text, THEO))).toEqual([[1, 0, 4, 5], SECOND.text]);
});

test("from a line that is gone, the cursor goes on, or back if nothing follows", () => {
  expect(placeIn(FIRST, THIRD)).toEqual([[1, 0, 2, 3], "gone"]);
  expect(placeIn(FIRST)).toEqual([[0, 0, 0, 1], "gone"]);
  expect(placeIn(line("a", "Hush"))).toEqual([null, "gone"]);
});
