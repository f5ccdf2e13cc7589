import { expect, test } from "vitest";
import { pieces } from "./pieces";

const label = (start: number, end: number, name: string) => ({
  span: [],
  start,
  end,
  names: [name],
});

test("a label inside another ends first, and offsets count code points", () => {
  const labels = [label(2, 12, "Priya"), label(2, 4, "Theo"), label(5, 12, "Sam")];
  const found = pieces({ text: "🍞 my cousins!", inline_directions: [], labels });
  expect(
    found.map(({ text, mention, ending }) => [text, mention, ending.flatMap(({ names }) => names)]),
  ).toEqual([
    ["🍞 ", false, []],
    ["my", true, ["Theo"]],
    [" ", true, []],
    ["cousins", true, ["Sam", "Priya"]],
    ["!", false, []],
  ]);
});

test("a stage direction inside a speech is a piece of its own", () => {
  const found = pieces({ text: "No. (Sighs) Yes.", inline_directions: [[4, 11]], labels: [] });
  expect(found.filter(({ direction }) => direction).map(({ text }) => text)).toEqual(["(Sighs)"]);
  expect(found.map(({ text }) => text).join("")).toBe("No. (Sighs) Yes.");
});
