/** Where the cursor goes when the text is corrected. Labels are carried over by the server alone. */
import { sameSpan } from "../scene/spans";
import { wordsOf } from "../scene/text";
import type { SceneText, Span, Utterance } from "../scene/types";
import { isOpen } from "./draft";
import type { State } from "./state";

/** A scene, and the editor's state on it. */
interface View {
  scene: SceneText;
  state: State;
}

export interface Place extends Pick<State, "cursor" | "selecting"> {
  /** The cursor's line, if that was corrected: the cursor is then only near where it was. */
  changed: { before: Utterance; after: Utterance | undefined } | null;
}

export function placeAfterCorrection(old: View, { scene, state }: View): Place {
  const { cursor, selecting } = old.state;
  const before = cursor && old.scene.utterances[cursor[0]];
  if (!cursor || !before) return { cursor: state.cursor, selecting: false, changed: null };

  const line = findLine(scene, before, cursor[0]);
  const after = scene.utterances[line];
  if (after && sameWords(before, after)) {
    const [, ...inLine] = cursor;
    // The page scrolls to any new cursor, away from what someone may be reading.
    const moved: Span = line === cursor[0] ? cursor : [line, ...inLine];
    const sameSpeakers = String(before.speakers) === String(after.speakers);
    return {
      cursor: moved,
      selecting,
      changed: sameSpeakers ? null : { before, after },
    };
  }

  const near = after ? line : lastLineKept(old.scene, scene, cursor[0]) + 1;
  const words = wordsOf(old.state.text, cursor);
  const twins = ({ draft, text }: State, index: number) =>
    draft.mentions.filter(({ span }) => span[0] === index && wordsOf(text, span) === words);
  const nth = twins(old.state, cursor[0]).findIndex(({ span }) => sameSpan(span, cursor));
  const onward = state.draft.mentions.filter(({ span }) => span[0] >= near);
  const mention =
    (after && twins(state, line)[nth]) ??
    onward.find((one) => one.span[0] === near && isOpen(one)) ??
    onward[0] ??
    state.draft.mentions.at(-1);
  return { cursor: mention?.span ?? null, selecting: false, changed: { before, after } };
}

/** The index of the line with that id, or -1. Where a file repeats an id, the nearest. */
function findLine({ utterances }: SceneText, { id }: Utterance, oldIndex: number): number {
  const found = utterances.flatMap((one, index) => (one.id === id ? [index] : []));
  return found.sort((a, b) => Math.abs(a - oldIndex) - Math.abs(b - oldIndex))[0] ?? -1;
}

/** The new index of the last line before `oldIndex` that is still there, or -1. */
function lastLineKept(old: SceneText, scene: SceneText, oldIndex: number): number {
  const earlier = new Set(old.utterances.slice(0, oldIndex).map(({ id }) => id));
  return scene.utterances.findLastIndex(({ id }) => earlier.has(id));
}

function sameWords(a: Utterance, b: Utterance): boolean {
  return JSON.stringify(a.sentences) === JSON.stringify(b.sentences);
}
