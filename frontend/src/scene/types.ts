/** Utterance, sentence, first token, and the token after the last. */
export type Span = readonly [utterance: number, sentence: number, begin: number, end: number];

/** Entity ids, ascending and without repeats. A negative id is a person private to an answer. */
export type EntitySet = readonly number[];

export interface Entity {
  id: number;
  name: string;
  kind: "primary" | "secondary" | "generic" | "general" | "other" | "all";
  aliases: string[];
  description: string;
  /** Several people under one name. */
  group?: boolean;
  /** Those who are known to belong to a group, and whether nobody else does. */
  members?: number[];
  all_known?: boolean;
  /** A cast member's own. */
  colour?: number | null;
}

export interface Utterance {
  id: string;
  speakers: number[];
  text: string;
  sentences: string[][];
  offsets: number[][][] | null;
  /** Seconds into the recording. */
  start?: number | null;
  end?: number | null;
}

export interface SceneText {
  id: number;
  key: string;
  episode: string;
  number: number;
  title?: string;
  /** 0 as imported; each correction adds one. */
  text_version: number;
  utterances: Utterance[];
}

export interface EpisodeScene {
  id: number;
  number: number;
  title?: string;
  lines: { speakers: string[]; text: string }[];
}
