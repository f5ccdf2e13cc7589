import { expect, test } from "vitest";
import { aroundChange } from "./excerpts";

const speech = Array.from({ length: 40 }, (_, index) => index + 1).join(" ");

test("a long speech is cut down to its change", () => {
  expect(aroundChange(speech, speech.replace("20", "twenty"))).toEqual([
    "… 14 15 16 17 18 19 20 21 22 23 24 25 26 …",
    "… 14 15 16 17 18 19 twenty 21 22 23 24 25 26 …",
  ]);
  expect(aroundChange(speech, `${speech} 40`)).toEqual([
    "… 35 36 37 38 39 40",
    "… 35 36 37 38 39 40 40",
  ]);
  expect(aroundChange(speech, speech)).toEqual(["1 2 3 4 5 6 …", "1 2 3 4 5 6 …"]);
});

test("nothing is cut from a short line, or from between two changes", () => {
  expect(aroundChange("We bkae.", "We bake.")).toEqual(["We bkae.", "We bake."]);
  expect(aroundChange(speech, `0 ${speech} 41`)).toEqual([speech, `0 ${speech} 41`]);
});
