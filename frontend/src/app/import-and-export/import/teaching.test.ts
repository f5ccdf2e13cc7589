import { expect, test } from "vitest";
import { appliedTo, choicesFor, type Rule, ruleInWords, withEnd, withRule } from "./teaching";
import { EMPTY_UPLOAD } from "./upload";

const ENTER: Rule = { role: "direction", starts: "Enter" };

test("a rule replaces those that it would contradict", () => {
  const before: Rule[] = [{ role: "heading", line: 7 }, { role: "heading", line: 9 }, ENTER];
  const rule: Rule = { role: "left_out", starts: "Enter" };
  expect(withRule({ rules: before }, rule, 7).rules).toEqual([before[1], rule]);
});

test("the work cannot end before it begins", () => {
  expect(withEnd({ first_line: 9 }, "last_line", 4)).toEqual({ first_line: 0, last_line: 4 });
  expect(withEnd({ last_line: 9 }, "first_line", 4)).toEqual({ first_line: 4, last_line: 9 });
});

test("other files take all but the line numbers, and keep their own", () => {
  const own: Rule = { role: "heading", line: 2 };
  const upload = { ...EMPTY_UPLOAD, perFile: new Map([["b", { encoding: "big5", rules: [own] }]]) };
  const taught = {
    first_line: 5,
    unmarked: "speech" as const,
    rules: [ENTER, { ...own, line: 7 }],
  };
  const applied = { ...upload, perFile: appliedTo(["b", "c"], upload, taught) };
  expect(choicesFor(applied, "b")).toEqual({
    encoding: "big5",
    unmarked: "speech",
    rules: [own, ENTER],
  });
  expect(choicesFor(applied, "c")).toEqual({ unmarked: "speech", rules: [ENTER] });
});

test("a rule in words", () => {
  expect(ruleInWords(ENTER)).toBe("Each line that starts with “Enter” is a stage direction");
  expect(ruleInWords({ role: "speech", line: 3, speaker: "Ada" })).toBe("Line 3 is said by Ada");
});
