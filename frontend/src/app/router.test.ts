import fc from "fast-check";
import { expect, test } from "vitest";
import { localPath, match } from "./router";

const SITE = "https://dramatis.example";

test("a pattern matches whole parts, and names its values", () => {
  expect(match("models/:number", "/models/3/")).toEqual({ number: "3" });
  expect(match("", "/")).toEqual({});
  expect(match("models", "/models/3")).toBeUndefined();
  expect(match("models", "/model")).toBeUndefined();
});

test("a path on this site is kept whole", () => {
  const path = "/projects/a/scenes/3?span=0,0,1,2#x";
  expect(localPath(path, SITE)).toBe(path);
});

test.each(["", "account", "//b.example", "/\\b.example", "/\t/b.example", "/.//b.example", "//"])(
  "%j leads to the front page",
  (next) => expect(localPath(next, SITE)).toBe("/"),
);

test("no value of next leaves the site", () => {
  const piece = fc.constantFrom("/", "\\", ".", "..", "\t", "@", "b.example", "https:", "%2f", "?");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      expect(new URL(localPath(pieces.join(""), SITE), SITE).origin).toBe(SITE);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
