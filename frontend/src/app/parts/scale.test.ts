import fc from "fast-check";
import { expect, test } from "vitest";
import { scale, ticks } from "./scale";

test("ticks are round", () => {
  expect(ticks(0, 1, { steps: 5 })).toEqual([0, 0.2, 0.4, 0.6, 0.8, 1]);
  expect(ticks(-0.3, 0.9)).toEqual([-0.5, 0, 0.5, 1]);
  expect(ticks(0, 15_300)).toEqual([0, 5000, 10_000, 15_000, 20_000]);
  expect(ticks(0, 2, { whole: true })).toEqual([0, 1, 2]);
});

test("every value lands on the axis, even when all are equal", () => {
  const value = fc.integer({ min: -1e6, max: 1e6 }).map((n) => n / 100);
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 3 }), (values) => {
      const at = scale(ticks(Math.min(...values), Math.max(...values)), 0, 100);
      for (const each of values) expect(Math.abs(at(each) - 50)).toBeLessThan(50.001);
    }),
    { seed: 1 },
  );
});
