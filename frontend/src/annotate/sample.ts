/** An answer to the sample scene, for the tests. */
import { ENTITIES, NADIA, PRIYA, SCENE, THEO } from "../scene/sample";
import type { Span } from "../scene/types";
import type { Work } from "./work";

export const I: Span = [0, 0, 0, 1];
export const NAME: Span = [0, 0, 2, 3];
export const WE: Span = [0, 0, 4, 5];
export const YOU: Span = [1, 0, 1, 2];
export const HER: Span = [1, 0, 4, 5];
export const THEY: Span = [2, 0, 0, 1];

export function sampleWork(fields: Partial<Work> = {}): Work {
  const sets: [Span, number[]][] = [
    [I, [NADIA]],
    [NAME, []],
    [WE, [THEO, NADIA]],
    [YOU, [PRIYA]],
    [HER, []],
  ];
  return {
    id: 1,
    project: { slug: "bakery", name: "The Bakery" },
    scene: SCENE,
    entities: ENTITIES,
    given: [{ span: THEY, entities: [NADIA, THEO] }],
    suggested: {
      mentions: sets.map(([span, entities]) => ({ span, entities, confidence: 0.9 })),
      people: [],
    },
    content: null,
    revision: 0,
    status: "open",
    editable: true,
    newest_text_version: 0,
    carried: "",
    ...fields,
  };
}
