import { expect, test } from "vitest";
import { blankDraft, carried, type Draft, isTouched, type Line, wanted, withEdit } from "./draft";

const said = (speaker: string, text: string): Line => ({
  speakers: [speaker],
  text,
  direction: false,
});
const [BAKE, YES, WHY] = [
  said("Nadia", "We 🥐 bake."),
  said("Theo", "Yes."),
  said("Priya", "Why?"),
];
const draft = (fields: Partial<Draft>): Draft => ({ ...blankDraft(1), ...fields });

test("an edit sends only what differs, and nothing if nothing does", () => {
  const edited = { text: BAKE.text, speakers: [" Theo ", "", "Ilse", "Theo"] };
  expect(wanted(draft({ edited }), BAKE)).toEqual({
    action: "edit",
    utterance: 1,
    speakers: ["Theo", "Ilse"],
  });
  const same = draft({ edited: { text: BAKE.text } });
  expect([typeof wanted(same, BAKE), isTouched(same, BAKE)]).toEqual(["string", false]);
  expect(wanted(draft({ edited: { text: " " } }), BAKE)).toMatch(/choose Delete/);
});

test("speech loses its speaker as a stage direction, and gets them back as speech", () => {
  const turned = draft({ edited: withEdit(draft({}), BAKE, { direction: true }) });
  expect(wanted(turned, BAKE)).toEqual({
    action: "edit",
    utterance: 1,
    direction: true,
    speakers: [],
  });
  const back = draft({ edited: withEdit(turned, BAKE, { direction: false }) });
  expect(isTouched(back, BAKE)).toBe(false);
});

test("a split counts code points, and needs words on both sides", () => {
  const split = (caret: number) => wanted(draft({ action: "split", caret }), BAKE);
  expect(split(BAKE.text.indexOf("bake"))).toEqual({ action: "split", utterance: 1, at: 5 });
  expect([typeof split(0), typeof split(BAKE.text.length)]).toEqual(["string", "string"]);
});

test("a draft follows its line through someone else's correction, also among equal lines", () => {
  const typed = draft({ utterance: 3, edited: { text: "No." } });
  const before = [BAKE, YES, WHY, YES];
  expect(carried(typed, before, [WHY, WHY, ...before])).toEqual({ ...typed, utterance: 5 });
  const changed = [BAKE, BAKE, YES, WHY, said("Theo", "Yes!")];
  expect(carried({ ...typed, utterance: 2 }, before, changed).utterance).toBe(3);
});

test("a line that was deleted or changed meanwhile is not deleted or joined in another's place", () => {
  const before = [BAKE, YES, WHY];
  expect(carried(draft({ action: "delete" }), before, [BAKE, WHY]).action).toBe("edit");
  expect(carried(draft({ action: "join" }), before, [BAKE, YES, BAKE, WHY]).action).toBe("edit");
  expect(carried(draft({ action: "delete" }), before, [YES, WHY])).toMatchObject({
    action: "delete",
    utterance: 0,
  });
});
