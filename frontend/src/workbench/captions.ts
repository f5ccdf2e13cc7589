/** What stands under a mention, and how much of it the room beside its neighbours allows. */
import { membersOf, type Roster } from "../scene/roster";
import type { Mark } from "./marks";

export interface Piece {
  /** Its text at each of `SIZES`. */
  forms: readonly string[];
  ink: string;
}

/** From the narrowest, which always has room. The style sheet knows them by these names. */
export const SIZES = ["tight", "short", "medium", "whole"] as const;
/** The most people whom a tight caption lists; of more, it counts the last ones. */
const LISTED = 4;
const TAG_LETTERS = 4;
const FLAG = "⚑";

const PLACEHOLDER: Record<Mark["look"], string> = {
  confirmed: "?",
  suggested: "?",
  fixed: "?",
  disputed: "dispute",
  audit: "audit",
  recheck: "?",
  waiting: "…",
  rejected: "none",
};

function always(text: string, ink: string): Piece {
  return { forms: SIZES.map(() => text), ink };
}

export function captionOf(mark: Mark, roster: Roster): Piece[] {
  const members = membersOf(roster, mark.entities);
  const listed = members.length > LISTED ? LISTED - 1 : members.length;
  const pieces: Piece[] = members.map(({ names: [short, word, whole], ink }, index) => ({
    // A whole name has spaces of its own.
    forms: [index < listed ? short : "", short, word, members[index + 1] ? `${whole},` : whole],
    ink,
  }));
  if (listed < members.length) {
    pieces.push({ forms: [`+${members.length - listed}`, "", "", ""], ink: "var(--muted)" });
  }
  if (!members.length || mark.look === "recheck") {
    pieces.push(always(PLACEHOLDER[mark.look], "var(--tone, var(--muted))"));
  }
  for (const name of mark.tags ?? []) {
    const short = `#${Array.from(name).slice(0, TAG_LETTERS).join("").trimEnd()}`;
    pieces.push({ forms: [short, short, `#${name}`, `#${name}`], ink: "var(--muted)" });
  }
  return mark.flagged ? [...pieces, always(FLAG, "var(--warn)")] : pieces;
}

export interface Extent {
  left: number;
  right: number;
}

/** A mention's words on the screen, and its caption's width at each size. */
export interface Slot extends Extent {
  widths: readonly number[];
  /** Where the caption's middle is best, given its width. */
  middle: (width: number) => number;
}

export interface Fitted {
  size: number;
  /** Pixels to the right of its best place. */
  shift: number;
}

/** Between two captions: wider than the space between one caption's names. */
export const APART_PX = 9;

/**
 * Widens a row's captions, a size at a time, so that none takes what a neighbour needs for the same
 * size. One may slide sideways, but never under another mention. `slots` run from left to right.
 */
export function fit(slots: readonly Slot[], row: Extent): Fitted[] {
  const at = (slot: Slot, size: number, from: number, to: number) => {
    const width = slot.widths[size] ?? 0;
    const best = slot.middle(width) - width / 2;
    const left = Math.min(Math.max(best, from), to - width);
    return { size, shift: left - best, left, right: left + width };
  };
  const placed = slots.map((slot) => at(slot, 0, -Infinity, Infinity));
  for (const size of SIZES.keys()) {
    for (const [index, slot] of slots.entries()) {
      const before = [slots[index - 1], placed[index - 1]].map((one) => one?.right ?? -Infinity);
      const after = [slots[index + 1], placed[index + 1]].map((one) => one?.left ?? Infinity);
      const from = Math.max(row.left, Math.max(...before) + APART_PX);
      const to = Math.min(row.right, Math.min(...after) - APART_PX);
      const wider = at(slot, size, from, to);
      const middle = (slot.left + slot.right) / 2;
      const under = wider.left <= middle && wider.right >= slot.left + 1;
      if (wider.left >= from && under) placed[index] = wider;
    }
  }
  return placed.map(({ size, shift }) => ({ size, shift }));
}
