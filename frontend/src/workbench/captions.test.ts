import fc from "fast-check";
import { expect, test } from "vitest";
import { DIGITS, rosterOf } from "../scene/roster";
import { entity } from "../scene/sample";
import { APART_PX, captionOf, fit, type Slot } from "./captions";

function slot(left: number, width: number, widths: number[]): Slot {
  return { left, right: left + width, widths, middle: () => left + width / 2 };
}

test("a tight caption counts what it cannot list, and a wider one lists everyone", () => {
  const names = ["Constable of France", "Duke of Bourbon", "Dauphin", "Orleans", "King Henry V"];
  const people = names.map((name, id) => entity(id, name));
  const ids = people.map(({ id }) => id);
  const mark = { span: [0, 0, 0, 1], look: "confirmed", flagged: false } as const;
  const pieces = captionOf(
    { ...mark, entities: ids, tags: ["quoted"] },
    rosterOf(ids, people, DIGITS),
  );
  const at = (size: number) => pieces.flatMap(({ forms }) => forms[size] || []).join(" ");
  expect(at(0)).toBe("Cons Bour Daup +2 #quot");
  expect(at(2)).toBe("Constable Bourbon Dauphin Orleans Henry #quoted");
});

test("a caption slides away from the edge and from its neighbour, to be whole", () => {
  const widths = [20, 20, 40, 100];
  const slots = [slot(0, 10, widths), slot(200, 10, widths), slot(235, 10, widths)];
  const fitted = fit(slots, { left: -10, right: 260 });
  expect(fitted.map(({ size }) => size)).toEqual([3, 3, 1]);
  expect(fitted[0]?.shift).toBe(35);
});

test("captions that were apart stay apart, and each stays under its words", () => {
  const size = fc.integer({ min: 0, max: 80 });
  const one = fc.record({ gap: size, width: size, growth: fc.tuple(size, size, size, size) });
  const property = fc.property(fc.array(one, { maxLength: 8 }), (row) => {
    let x = 0;
    const slots = row.map(({ gap, width, growth }) => {
      let sum = 4;
      const widths = growth.map((more) => (sum += more));
      const room = Math.max(width + 4, widths[0] ?? 0);
      const made = slot(x + gap + (room - width - 4) / 2, width + 4, widths);
      x += gap + room + APART_PX;
      return made;
    });
    let edge = -Infinity;
    for (const [index, { size, shift }] of fit(slots, { left: 0, right: x }).entries()) {
      const { left, right, widths, middle } = slots[index] as Slot;
      const width = widths[size] ?? 0;
      const start = middle(width) - width / 2 + shift;
      expect(start).toBeGreaterThanOrEqual(edge + APART_PX);
      expect(start < right && start + width > left).toBe(true);
      edge = start + width;
    }
  });
  fc.assert(property, { seed: 1 });
});
