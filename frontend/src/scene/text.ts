import type { SceneText, Span, Utterance } from "./types";

export interface Word {
  /** The span of this word alone. */
  span: Span;
  /** What stands between the last word and this one: space, a line break or a stage direction. */
  gap: string;
  text: string;
}

/** An utterance, or a few sentences of a long one, so that a line fits on the screen. */
export interface Line {
  index: number;
  speakers: readonly number[];
  continued: boolean;
  /** When it is said, in seconds, if the source has times. */
  time: { start: number; end: number | null } | null;
  words: readonly Word[];
  /** What follows the last word. */
  tail: string;
}

export interface Text {
  lines: readonly Line[];
  /** By utterance, then by sentence. */
  sentences: readonly (readonly { line: Line; words: readonly Word[] }[])[];
  /** Everyone who speaks, in the order in which they first do. */
  speakers: readonly number[];
  rightToLeft: boolean;
}

const LINE_WORDS = 100;
export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{1e800}-\u{1efff}]/u;

/** Cuts a scene into lines and words that spell the text as it was written. */
export function layOut(scene: SceneText): Text {
  const lines: Line[] = [];
  const sentences = scene.utterances.map((utterance, index) => {
    const { sentences, tail } = spell(utterance, index);
    const { speakers, start = null, end = null } = utterance;
    const newLine = (continued: boolean) => {
      const time = continued || start === null ? null : { start, end };
      const line: Line = { index: lines.length, speakers, continued, time, words: [], tail: "" };
      lines.push(line);
      return line;
    };
    const verse = sentences.some((words) => words.some(startsRow));
    let line = newLine(false);
    const placed = sentences.map((words) => {
      // A cut inside a line of verse would look like a break of the poet's.
      const most = verse && !(words[0] && startsRow(words[0])) ? 2 * LINE_WORDS : LINE_WORDS;
      if (line.words.length && line.words.length + words.length > most) line = newLine(true);
      line.words = line.words.concat(words);
      return { line, words };
    });
    line.tail = tail;
    return placed;
  });
  const firstLetters = scene.utterances.flatMap(({ text }) => text.match(/\p{L}/u) ?? []);
  return {
    lines,
    sentences,
    speakers: [...new Set(scene.utterances.flatMap((utterance) => utterance.speakers))],
    rightToLeft: firstLetters.filter((c) => RIGHT_TO_LEFT.test(c)).length * 2 > firstLetters.length,
  };
}

/** Whether the text has a line break before the word, as verse does. */
export function startsRow({ gap }: Word): boolean {
  return gap.includes("\n");
}

function spell(utterance: Utterance, index: number): { sentences: Word[][]; tail: string } {
  // Offsets count code points, and a string's own indexes do not.
  const characters = Array.from(utterance.text);
  const slice = (start: number, end?: number) => characters.slice(start, end).join("");
  let reached = 0;
  const sentences = utterance.sentences.map((tokens, sentence) =>
    tokens.map((token, position): Word => {
      const span: Span = [index, sentence, position, position + 1];
      const [start, end] = utterance.offsets?.[sentence]?.[position] ?? [];
      if (start === undefined || end === undefined) return { span, gap: " ", text: token };
      const gap = slice(reached, start);
      reached = end;
      return { span, gap, text: slice(start, end) };
    }),
  );
  const joined = !utterance.offsets && sentences.some((words) => words.length);
  return { sentences, tail: joined ? "" : slice(reached) };
}

export function sentenceOf(text: Text, span: Span): readonly Word[] {
  return text.sentences[span[0]]?.[span[1]]?.words ?? [];
}

export function lineOf(text: Text, span: Span | null): Line | undefined {
  return span ? text.sentences[span[0]]?.[span[1]]?.line : undefined;
}

export function fits(text: Text, span: Span): boolean {
  return span[2] >= 0 && span[2] < span[3] && span[3] <= sentenceOf(text, span).length;
}

/** On one line, to be quoted or to become a name. */
export function written(words: readonly Word[]): string {
  const pieces = words.map((word, index) => (index ? word.gap : "") + word.text);
  return pieces.join("").replaceAll("\n", " ");
}

export function wordsOf(text: Text, span: Span): string {
  return written(sentenceOf(text, span).slice(span[2], span[3]));
}
