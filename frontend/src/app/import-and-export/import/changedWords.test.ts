import { expect, test } from "vitest";
import { abridged, changedWords } from "./changedWords";

const marked = (before: string, after: string) =>
  changedWords(before.split("|"), after.split("|")).map((lines) =>
    lines
      .map((runs) => runs.map(({ text, changed }) => (changed ? `[${text}]` : text)).join(""))
      .join("|"),
  );

test.each([
  ["I saw teh boat, and yuo.", "I saw the boat, and you!", "I saw [teh] boat, and [yuo.]"],
  ["We go now.", "They stay now.", "[We go] now."],
  ["我们走吧", "你们走吧", "[我]们走吧"],
  ["Same 🥐", "Same 🥐", "Same 🥐"],
  ["We go.|Ask her.", "We go. Ask him.", "We go.|Ask [her]."],
  ["Gone.", "", "[Gone.]"],
])("only what differs is marked: %s", (before, after, wanted) => {
  expect(marked(before, after)[0]).toBe(wanted);
  expect(marked(after, before)[1]).toBe(wanted);
});

test("a long unchanged run keeps its ends, and a short one is whole", () => {
  const words = (from: number, to: number) =>
    Array.from({ length: to - from }, (_, n) => `w${from + n}`).join(" ");
  expect(abridged(words(0, 30))).toBe(words(0, 30));
  expect(abridged(` ${words(0, 200)} `)).toBe(` ${words(0, 10)} […] ${words(190, 200)} `);
  const verse = [0, 8, 16, 24, 32].map((from) => words(from, from + 8));
  expect(abridged(verse.join("\n"))).toBe(`${verse[0]}\n[…]\n${verse[4]}`);
});
