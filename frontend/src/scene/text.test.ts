import { expect, test } from "vitest";
import { byLine, byWord, type CursorState, tap } from "./cursor";
import { SCENE, sceneOf, utterance } from "./sample";
import { layOut, lineOf, wordsOf, written } from "./text";
import type { Span } from "./types";

function spelled(text: string, tokens: string[], offsets: number[][]) {
  return layOut(
    sceneOf([{ id: "u", speakers: [], text, sentences: [tokens], offsets: [offsets] }]),
  );
}

test("the text reads as written, with its stage directions between the words", () => {
  const [line] = spelled(
    "(Sighs) I can't (pause).",
    ["I", "ca", "n't"],
    [
      [8, 9],
      [10, 12],
      [12, 15],
    ],
  ).lines;
  expect(line?.words.map((word) => word.gap)).toEqual(["(Sighs) ", " ", ""]);
  expect(written(line?.words ?? [])).toBe("I can't");
  expect(line?.tail).toBe(" (pause).");
});

test("an emoji or a combining accent shifts nothing", () => {
  const text = spelled(
    "🎂 Zoe\u0301 and I",
    ["🎂", "Zoe\u0301", "and", "I"],
    [
      [0, 1],
      [2, 6],
      [7, 10],
      [11, 12],
    ],
  );
  expect([wordsOf(text, [0, 0, 1, 2]), wordsOf(text, [0, 0, 3, 4])]).toEqual(["Zoe\u0301", "I"]);
});

test("an utterance without tokens is all stage direction", () => {
  const scene = sceneOf([{ id: "u", speakers: [], text: "Dawn.", sentences: [], offsets: null }]);
  expect(layOut(scene).lines).toMatchObject([{ words: [], tail: "Dawn." }]);
});

test("a long speech is cut into lines between its sentences", () => {
  const sentences = Array.from({ length: 5 }, () => Array(40).fill("la"));
  const text = layOut(sceneOf([{ ...utterance(1, ""), sentences }]));
  expect(text.lines.map((line) => [line.words.length, line.continued])).toEqual([
    [80, false],
    [80, true],
    [40, true],
  ]);
  expect(lineOf(text, [0, 3, 0, 1])?.index).toBe(1);
});

function verse(rows: string[], times = {}) {
  const text = rows.join("\n");
  const offsets = [...text.matchAll(/[^.]+\./g)].map((sentence) =>
    [...sentence[0].matchAll(/\S+/g)].map((word) => {
      const start = sentence.index + word.index;
      return [start, start + word[0].length];
    }),
  );
  const sentences = offsets.map((words) => words.map(([start, end]) => text.slice(start, end)));
  return layOut(sceneOf([{ id: "u", speakers: [], text, sentences, offsets, ...times }]));
}

test("a mention across a line break is quoted on one line", () => {
  const text = verse(["I knew the good", "old ferryman."]);
  expect(text.lines[0]?.words[4]?.gap).toBe("\n");
  expect(wordsOf(text, [0, 0, 3, 6])).toBe("good old ferryman.");
});

test("a long speech in verse is cut only at a line break, and has its time once", () => {
  const words = "la ".repeat(39);
  const text = verse([`${words}la. ${words}la. ${words}la.`, `${words}la.`], { start: 0, end: 9 });
  expect(text.lines.map((line) => [line.words.length, line.time])).toEqual([
    [120, { start: 0, end: 9 }],
    [40, null],
  ]);
});

test("a scene runs right to left if most of its utterances do", () => {
  const lines = [utterance(1, "«אני כאן»"), utterance(1, "أنا هنا"), utterance(1, "OK")];
  expect([layOut(sceneOf(lines)).rightToLeft, layOut(SCENE).rightToLeft]).toEqual([true, false]);
});

const at = (cursor: Span): CursorState => ({
  text: layOut(SCENE),
  cursor,
  selecting: false,
  message: "",
  locked: "",
});

test("the cursor walks by word across lines and stops at the ends", () => {
  expect(byWord(at([0, 0, 6, 7]), 1).cursor).toEqual([1, 0, 0, 1]);
  expect(byWord(at([1, 0, 0, 1]), -1).cursor).toEqual([0, 0, 6, 7]);
  expect(byWord(at([0, 0, 0, 1]), -1).cursor).toEqual([0, 0, 0, 1]);
  expect(byWord(at([1, 0, 1, 3]), 1).cursor).toEqual([1, 0, 1, 2]);
});

test("a line without a mention can still be reached", () => {
  expect(byLine(at([1, 0, 1, 2]), [], 1)).toMatchObject({ cursor: [2, 0, 0, 1], selecting: true });
});

test("taps go from the inner mention to the outer one, to the bare word and round again", () => {
  const mentions = [{ span: [1, 0, 0, 4] as Span }, { span: [1, 0, 1, 3] as Span }];
  let place = at([0, 0, 0, 1]);
  const seen = [1, 2, 3, 4].map(() => {
    place = tap(place, mentions, [1, 0, 1, 2], true);
    return String(place.cursor);
  });
  expect(seen).toEqual(["1,0,1,3", "1,0,0,4", "1,0,1,2", "1,0,1,3"]);
});
