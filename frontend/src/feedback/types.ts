export interface Message {
  /** "decision" stands for an expert's decision, and its text is the note. */
  kind: "annotator" | "expert" | "decision" | "admin";
  text: string;
  created_at: string;
}

/** A thread as the experts see it. */
export interface ReviewThread {
  id: number;
  /** The asker's letter. Empty if their answer is a check or an extra one. */
  answer: string;
  question: string;
  messages: Message[];
  /** It needs an expert, even if its flag is no longer open. */
  waiting: boolean;
  /** It has as many messages as a thread may have. */
  full: boolean;
}

/** The annotator has written again, and no expert has reacted. */
export function asksAgain({ waiting, messages }: ReviewThread): boolean {
  return waiting && messages.at(-1)?.kind === "annotator";
}
