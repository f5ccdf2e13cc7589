import type { Schemas } from "../../../api/client";

type Settled = Schemas["ReadingLabel"];
/** Only a model's label can be unsure, and only a settled one has ids and tags. */
type Label = Omit<Settled, "entities" | "tags"> & Partial<Settled> & { unsure?: boolean };
export type Line = Omit<Schemas["ReadingLine"], "labels"> & { labels: Label[] };

export interface Piece {
  text: string;
  direction: boolean;
  mention: boolean;
  /** Each label that ends with this piece, the innermost first. */
  ending: Label[];
}

/** Cuts a line wherever a label or a stage direction starts or ends. Labels may overlap. */
export function pieces({
  text,
  inline_directions,
  labels,
}: Omit<Line, "speakers" | "direction">): Piece[] {
  // Offsets count code points, and a string's own indexes do not.
  const characters = Array.from(text);
  const ends = [...inline_directions.flat(), ...labels.flatMap(({ start, end }) => [start, end])];
  const cuts = [...new Set([0, ...ends, characters.length])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index] as number;
    const covering = labels.filter(({ start, end }) => start <= from && to <= end);
    return {
      text: characters.slice(from, to).join(""),
      direction: inline_directions.some(([start = 0, end = 0]) => start <= from && to <= end),
      mention: covering.length > 0,
      ending: covering.filter(({ end }) => end === to).sort((a, b) => b.start - a.start),
    };
  });
}
