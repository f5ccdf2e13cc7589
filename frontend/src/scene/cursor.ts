import { beside, overlaps, type Spanned, sameSpan, width } from "./spans";
import { fits, lineOf, type Text } from "./text";
import type { Span } from "./types";

/** Where the user is. The cursor rests on a mention, or on words that could become one. */
export interface CursorState {
  readonly text: Text;
  readonly cursor: Span | null;
  /** The cursor selects words, so resizing it leaves alone any mention that lies under it. */
  readonly selecting: boolean;
  /** Why the last command did nothing, or what it did that is not plain to see. */
  readonly message: string;
  /** Why nothing can be changed now; empty if it can. */
  readonly locked: string;
  /** In a partial answer, the only spans that can be labelled, in reading order. */
  readonly asked?: readonly Spanned[] | undefined;
}

export type Direction = 1 | -1;
export type Edge = "start" | "end";

export function moveTo<S extends CursorState>(state: S, span?: Span | null, selecting = false): S {
  return span ? { ...state, cursor: span, selecting, message: "" } : state;
}

export function say<S extends CursorState>(state: S, message: string): S {
  return { ...state, message };
}

/** A message that repeats the old reason goes with it. */
export function withLock<S extends CursorState>(state: S, locked: string): S {
  if (locked === state.locked) return state;
  return { ...state, locked, message: state.message === state.locked ? "" : state.message };
}

export function byWord<S extends CursorState>(state: S, direction: Direction): S {
  const { text, cursor } = state;
  const edge: Span | null = cursor && [cursor[0], cursor[1], cursor[2], cursor[2] + 1];
  // From a mention of several words, the first step goes inside it.
  if (edge && direction > 0 && !sameSpan(edge, cursor)) return moveTo(state, edge, true);
  for (let index = lineOf(text, cursor)?.index ?? 0; text.lines[index]; index += direction) {
    const word = beside(text.lines[index]?.words ?? [], edge, direction);
    if (word) return moveTo(state, word.span, true);
  }
  return state;
}

/** To the first mention of the next line, or to its first word if it has no mention. */
export function byLine<S extends CursorState>(
  state: S,
  mentions: readonly Spanned[],
  direction: Direction,
): S {
  const { text, cursor } = state;
  const first = (lineOf(text, cursor)?.index ?? -direction) + direction;
  for (let index = first; text.lines[index]; index += direction) {
    const line = text.lines[index];
    const mention = mentions.find(({ span }) => lineOf(text, span) === line);
    if (mention) return moveTo(state, mention.span);
    if (line?.words[0]) return moveTo(state, line.words[0].span, true);
  }
  return state;
}

/** The cursor's span with one edge moved by a word, if that is still a span of its sentence. */
export function resized(
  { text, cursor }: CursorState,
  edge: Edge,
  direction: Direction,
): Span | undefined {
  if (!cursor) return undefined;
  const [utterance, sentence, begin, end] = cursor;
  const span: Span =
    edge === "start"
      ? [utterance, sentence, begin + direction, end]
      : [utterance, sentence, begin, end + direction];
  return fits(text, span) ? span : undefined;
}

/** A tap takes the innermost mention. Tapping `again` goes outwards, and then to the bare word. */
export function tap<S extends CursorState>(
  state: S,
  mentions: readonly Spanned[],
  word: Span,
  again: boolean,
): S {
  const under = mentions.map(({ span }) => span).filter((span) => overlaps(span, word));
  under.sort((a, b) => width(a) - width(b));
  const here =
    again && !state.selecting ? under.findIndex((span) => sameSpan(span, state.cursor)) : -1;
  const next = under[here + 1] ?? (state.asked && under[0]);
  if (next) return moveTo(state, next);
  const bare = moveTo(state, word, true);
  return sameSpan(under[0] ?? null, word)
    ? say(bare, "Add words to mark a second, longer mention.")
    : bare;
}
