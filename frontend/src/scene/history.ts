/** The steps that can be undone and redone, each with the latest last. */
export interface History<Step> {
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
}

export const NO_HISTORY: History<never> = { done: [], undone: [] };

export function record<Step>(history: History<Step>, step: Step): History<Step> {
  return { done: [...history.done, step], undone: [] };
}

export function back<Step>({ done, undone }: History<Step>): [Step, History<Step>] | undefined {
  const step = done.at(-1);
  return step ? [step, { done: done.slice(0, -1), undone: [...undone, step] }] : undefined;
}

export function forth<Step>({ done, undone }: History<Step>): [Step, History<Step>] | undefined {
  const step = undone.at(-1);
  return step ? [step, { done: [...done, step], undone: undone.slice(0, -1) }] : undefined;
}

/** The changes that take back `changes`. */
export function inverse<C extends { before: unknown; after: unknown }>(changes: readonly C[]): C[] {
  return changes
    .map((change) => ({ ...change, before: change.after, after: change.before }))
    .reverse();
}
