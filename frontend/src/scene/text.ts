import type { SceneText, Span, Utterance } from "./types";

export interface Word {
  /** The span of this word alone. */
  span: Span;
  /** What stands between the last word and this one: a space, nothing, or a stage direction. */
  gap: string;
  text: string;
}

/** An utterance, or a few sentences of a long one, so that a line fits on the screen. */
export interface Line {
  index: number;
  speakers: readonly number[];
  continued: boolean;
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
    const start = (continued: boolean) => {
      const { speakers } = utterance;
      const line = { index: lines.length, speakers, continued, words: [] as Word[], tail: "" };
      lines.push(line);
      return line;
    };
    let line = start(false);
    const placed = sentences.map((words) => {
      if (line.words.length && line.words.length + words.length > LINE_WORDS) line = start(true);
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

export function written(words: readonly Word[]): string {
  return words.map((word, index) => (index ? word.gap : "") + word.text).join("");
}

export function wordsOf(text: Text, span: Span): string {
  return written(sentenceOf(text, span).slice(span[2], span[3]));
}
