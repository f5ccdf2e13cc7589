import { expect, test } from "vitest";
import { asEntries, asText } from "./wordText";

test("spaces, line breaks and the commas of any script part words", () => {
  const words = "io me mio 我 咱 俺 من مرا".split(" ");
  expect(asEntries(" io, me\nmio 我、咱，俺 من،مرا", false)).toEqual(words);
});

test("apostrophes, half-spaces and whole phrases come back as they were", () => {
  const words = ["j'", "Sie", "\u200cها"];
  expect(asEntries(asText(words, false), false)).toEqual(words);
  const phrases = ["my god", "oh , [dear]"];
  expect(asEntries(asText(phrases, true), true)).toEqual(phrases);
});
