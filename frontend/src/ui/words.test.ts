import { expect, test } from "vitest";
import { clock, sceneName } from "./words";

test.each([
  ["", "Episode 1, scene 22"],
  ["4", "Episode 1, scene 4"],
  ["4.5 (2 of 3)", "Episode 1, scene 4.5 (2 of 3)"],
  ["1. Akt", "Episode 1, 1. Akt"],
  ["INT. FARMHOUSE - DAY", "Episode 1, INT. FARMHOUSE - DAY"],
])("a scene titled “%s” is named %s", (title, name) => {
  expect(sceneName({ episode: "1", number: 22, title })).toBe(name);
});

test("a time has hours only where it needs them", () => {
  expect([-0.5, 65.9, 3725].map(clock)).toEqual(["0:00", "1:05", "1:02:05"]);
});
