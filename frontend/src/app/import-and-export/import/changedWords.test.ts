import { expect, test } from "vitest";
import { changedWords } from "./changedWords";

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
