import { WIDE } from "../scene/names";
import type { Roster } from "../scene/roster";
import { sameSet } from "../scene/sets";
import { overlaps, sameSpan, width } from "../scene/spans";
import { startsRow, type Word } from "../scene/text";
import type { EntitySet, Span } from "../scene/types";
import { APART_PX, captionOf, type Piece } from "./captions";

/** A mention as the text draws it. */
export interface Mark {
  span: Span;
  entities: EntitySet;
  look:
    | "confirmed"
    | "suggested"
    | "fixed"
    | "disputed"
    | "audit"
    | "recheck"
    | "waiting"
    | "rejected";
  flagged: boolean;
  /** The names of its tags. */
  tags?: readonly string[];
}

export interface Placed extends Mark {
  /** Indexes into the line's words, end exclusive. */
  from: number;
  to: number;
  /** 0 for an innermost mention. One that overlaps a shorter one is drawn a lane lower. */
  lane: number;
  /** A short mention stays on one row, with its caption in the middle. A long one may wrap. */
  short: boolean;
  caption: Piece[];
}

const SHORT_WORDS = 3;

// Widths are estimated, on the safe side: measuring them would cost a second layout for each key.
const TEXT_PX = 7.5;
const CAPTION_PX = 7.3;
const GUTTER_PX = 80;
/** Wider than any caption: those on different rows never meet. */
const ROW_PX = 10_000;

function estimate(text: string, pixels: number): number {
  return (text.length + (text.match(WIDE)?.length ?? 0) * 0.7) * pixels;
}

export function sameMarks(a: readonly Mark[], b: readonly Mark[]): boolean {
  const same = (one: Mark, other: Mark) =>
    one.look === other.look &&
    one.flagged === other.flagged &&
    String(one.tags ?? "") === String(other.tags ?? "") &&
    sameSpan(one.span, other.span) &&
    sameSet(one.entities, other.entities);
  return a.length === b.length && a.every((mark, i) => mark === b[i] || same(mark, b[i] as Mark));
}

/** Gives each of a line's marks its lane and its caption. */
export function place(words: readonly Word[], marks: readonly Mark[], roster: Roster): Placed[] {
  const placed: Placed[] = [];
  for (const mark of marks.toSorted((a, b) => width(a.span) - width(b.span))) {
    const from = words.findIndex((word) => overlaps(word.span, mark.span));
    const below = placed.filter((other) => overlaps(other.span, mark.span));
    const lane = Math.max(-1, ...below.map((other) => other.lane)) + 1;
    const caption = captionOf(mark, roster);
    const to = from + width(mark.span);
    const short = width(mark.span) <= SHORT_WORDS && !words.slice(from + 1, to).some(startsRow);
    if (from >= 0) placed.push({ ...mark, from, to, lane, short, caption });
  }
  return placed.sort((a, b) => a.from - b.from);
}

/** Pixels of extra space before each word, so that no tight caption runs into its neighbour. */
export function spacing(words: readonly Word[], placed: readonly Placed[]): number[] {
  const room = words.map(() => 0);
  let x = 0;
  const edges = words.map((word, index) => {
    const start = x + (index && startsRow(word) ? ROW_PX : estimate(word.gap, TEXT_PX * 0.6));
    x = start + estimate(word.text, TEXT_PX);
    return { start, end: x };
  });
  const last: { to: number; right: number }[] = [];
  for (const mark of placed) {
    const [start, end] = [edges[mark.from]?.start ?? 0, edges[mark.to - 1]?.end ?? 0];
    const frame = mark.look === "fixed" ? 6 : 0;
    const tight = mark.caption.flatMap(({ forms }) => forms[0] || []);
    const size = tight.reduce((sum, text) => sum + estimate(text, CAPTION_PX) + 4, frame - 4);
    const left = mark.short ? (start + end - size) / 2 : start;
    const { to, right } = last[mark.lane] ?? { to: 0, right: -GUTTER_PX };
    // At a space if there is one: inside a word it would part letters that must join.
    const space = words.findLastIndex(({ gap }, index) => index <= mark.from && (gap || !index));
    const index = space >= to ? space : mark.from;
    room[index] = Math.max(room[index] ?? 0, Math.ceil(right + APART_PX - left));
    last[mark.lane] = { to: mark.to, right: left + size };
  }
  return room;
}
