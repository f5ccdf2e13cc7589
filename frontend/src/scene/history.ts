import { type CursorState, moveTo, say } from "./cursor";
import type { Span } from "./types";

interface Reversible {
  readonly before: unknown;
  readonly after: unknown;
}

interface Step<Change> {
  readonly changes: readonly Change[];
  /** Undo and redo put the cursor back where it was. */
  readonly from: Span | null;
  readonly to: Span | null;
}

/** The steps that can be undone and redone, each with the latest last. */
export interface History<Change> {
  readonly done: readonly Step<Change>[];
  readonly undone: readonly Step<Change>[];
}

type Undoable<Change> = CursorState & { readonly history: History<Change> };
type Apply<S, Change> = (state: S, changes: readonly Change[]) => S;

export const NO_HISTORY: History<never> = { done: [], undone: [] };

/** Notes `changes` as the step that led from one state to the other. */
export function record<C, S extends Undoable<C>>(before: S, after: S, changes: readonly C[]): S {
  const step = { changes, from: before.cursor, to: after.cursor };
  return { ...after, history: { done: [...before.history.done, step], undone: [] } };
}

/** The latest span that `spanOf` finds in a change. */
export function lastChanged<C>(
  { history }: Undoable<C>,
  spanOf: (change: C) => Span | undefined,
): Span | undefined {
  return history.done.flatMap(({ changes }) => changes.map(spanOf)).findLast(Boolean);
}

export function undoStep<C extends Reversible, S extends Undoable<C>>(
  state: S,
  apply: Apply<S, C>,
): S {
  const { done, undone } = state.history;
  const step = done.at(-1);
  if (state.locked || !step) return say(state, state.locked || "Nothing to undo.");
  const inverse = step.changes.map((one) => ({ ...one, before: one.after, after: one.before }));
  const history = { done: done.slice(0, -1), undone: [...undone, step] };
  return { ...moveTo(apply(state, inverse.reverse()), step.from), history };
}

export function redoStep<C, S extends Undoable<C>>(state: S, apply: Apply<S, C>): S {
  const { done, undone } = state.history;
  const step = undone.at(-1);
  if (state.locked || !step) return say(state, state.locked || "Nothing to redo.");
  const history = { done: [...done, step], undone: undone.slice(0, -1) };
  return { ...moveTo(apply(state, step.changes), step.to), history };
}
