import { expect, test, vi } from "vitest";
import { ApiError } from "../api/errors";
import { moveTo } from "../scene/cursor";
import { ENTITIES, NADIA, PRIYA, SCENE, THEO } from "../scene/sample";
import { at } from "../scene/spans";
import { Store } from "../scene/store";
import type { Span } from "../scene/types";
import { choose, confirm, redo, reject, repeat, resize, setNote, take, undo } from "./decisions";
import { optionsFor } from "./options";
import { Outbox } from "./outbox";
import type { Backend, Item, Review } from "./review";
import { received, type State, start, stops } from "./state";

const I: Span = [0, 0, 0, 1];
const WE: Span = [0, 0, 4, 5];
const YOU: Span = [1, 0, 1, 2];
const YOU_GUYS: Span = [1, 0, 1, 3];
const THEY: Span = [2, 0, 0, 1];

function item(span: Span, answers: number[][], fields: Partial<Item>): Item {
  return {
    span,
    answers,
    entities: null,
    how: null,
    dispute: null,
    audit: null,
    flags: [],
    note: "",
    ...fields,
  };
}

const REVIEW: Review = {
  project: { slug: "bakery", name: "The Bakery" },
  scene: SCENE,
  state: "disputed",
  entities: ENTITIES,
  answers: ["A", "B", "C"],
  wanted: 3,
  items: [
    item(I, [[NADIA], [NADIA], [NADIA]], { entities: [NADIA], how: "agreed" }),
    item(WE, [[NADIA, THEO], [NADIA, PRIYA], []], { dispute: { group: 0, reason: "policy" } }),
    item(YOU, [[NADIA], [], [NADIA]], { dispute: { group: 1, reason: "overlap" } }),
    item(YOU_GUYS, [[], [NADIA, PRIYA], []], { dispute: { group: 1, reason: "overlap" } }),
    item(THEY, [], { audit: "pending" }),
  ],
  skips: [],
  can_decide: true,
  reason: "",
  can_reopen: true,
  can_close: false,
};

const on = (span: Span) => start(REVIEW, span);
const label = (state: State, span: Span) => at(state.items, span)?.entities;

test.each([
  ["A", [NADIA, THEO]],
  ["B", [NADIA, PRIYA]],
  ["C", []],
  ["U", [NADIA, THEO, PRIYA]],
  ["I", [NADIA]],
])("%s settles the dispute and goes to the next", (key, set) => {
  const state = take(start(REVIEW), key);
  expect([label(state, WE), state.cursor]).toEqual([set, YOU]);
});

test("overlapping spans are one dispute, and equal answers one option", () => {
  expect(stops(on(I)).map(({ span }) => span)).toEqual([WE, YOU, THEY]);
  expect(optionsFor(on(YOU)).map((one) => one.label)).toEqual([
    "Answers A and C",
    "Answer B",
    "Union",
    "Intersection",
  ]);
  const both = (state: State) => [label(state, YOU), label(state, YOU_GUYS)];
  expect(both(take(on(YOU), "B"))).toEqual([[], [NADIA, PRIYA]]);
  expect(both(take(on(YOU), "U"))).toEqual([[NADIA, PRIYA], []]);
  expect(both(reject(on(YOU)))).toEqual([[], []]);
});

test("a third span settles the two that it overlaps", () => {
  const state = choose(moveTo(on(I), [1, 0, 0, 3], true), [THEO]);
  expect(stops(state).map(({ span }) => span)).toEqual([WE, THEY]);
});

test("a set decides nothing until it is settled, and takes its note along", () => {
  const building = setNote(choose(choose(on(WE), [THEO], true), [PRIYA], true), "not Nadia");
  expect(building.unsaved).toEqual([]);
  expect(at(confirm(building).items, WE)).toMatchObject({
    entities: [THEO, PRIYA],
    note: "not Nadia",
  });
});

test("the last plural can be given again with one key", () => {
  expect(label(repeat(moveTo(take(on(WE), "B"), THEY)), THEY)).toEqual([NADIA, PRIYA]);
});

test("a key that is meant for the next scene decides nothing in this one", () => {
  expect(take({ ...on(WE), leaving: true }, "A").unsaved).toEqual([]);
});

test("an audit offers no answers, and stays put once it is committed", () => {
  expect(take(on(THEY), "A").unsaved).toEqual([]);
  expect(choose(on(THEY), [THEO]).cursor).toEqual(THEY);
});

test("resizing a label moves it in one step", () => {
  const state = resize(on(I), "end", 1);
  expect([label(state, I), label(state, [0, 0, 0, 2])]).toEqual([[], [NADIA]]);
  expect(undo(state).items).toEqual(REVIEW.items);
});

test("a reply to an earlier decision does not take back a later one", () => {
  expect(label(received(take(on(WE), "A"), REVIEW), WE)).toEqual([NADIA, THEO]);
});

test("undo withdraws a first decision and restores an earlier one", async () => {
  const decide = vi.fn<Backend["decide"]>(async () => REVIEW);
  const store = new Store(on(WE));
  const outbox = new Outbox(store, { decide } as unknown as Backend);
  store.update((state) => redo(undo(undo(take(moveTo(take(state, "A"), WE), "B")))));
  await outbox.flush();
  const [a, b] = [
    [NADIA, THEO],
    [NADIA, PRIYA],
  ];
  expect(decide.mock.calls.map(([sent]) => sent[0]?.entities)).toEqual([a, b, a, null, a]);
});

test("a decision that another expert's hold refuses is taken off the page", async () => {
  const decide = () => Promise.reject(new ApiError(409, "held", "Someone else has this scene."));
  const store = new Store(on(WE));
  const outbox = new Outbox(store, { decide } as unknown as Backend);
  store.update((state) => take(state, "A"));
  await outbox.flush();
  expect([label(store.state, WE), store.state.locked]).toEqual([
    null,
    "Someone else has this scene.",
  ]);
});
