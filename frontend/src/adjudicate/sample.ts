/** A review for tests. */
import { ENTITIES, NADIA, PRIYA, SCENE, THEO } from "../scene/sample";
import type { Span } from "../scene/types";
import type { Item, Review } from "./review";

export const I: Span = [0, 0, 0, 1];
export const WE: Span = [0, 0, 4, 5];
export const YOU: Span = [1, 0, 1, 2];
export const YOU_GUYS: Span = [1, 0, 1, 3];
export const THEY: Span = [2, 0, 0, 1];

export function item(span: Span, answers: number[][], fields: Partial<Item>): Item {
  return {
    span,
    answers,
    entities: null,
    how: null,
    dispute: null,
    audit: null,
    recheck: null,
    flags: [],
    note: "",
    by: null,
    replaced: null,
    ...fields,
  };
}

export const REVIEW: Review = {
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
  revision: 0,
  expert: "eve",
  held_by: null,
  skips: [],
  can_decide: true,
  reason: "",
  can_reopen: true,
  can_close: false,
};
