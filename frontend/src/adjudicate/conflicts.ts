/** Compares the decisions that wait in this page with those that were made elsewhere meanwhile. */
import { byId, expanded } from "../scene/groups";
import { sameSet } from "../scene/sets";
import { at } from "../scene/spans";
import { type Change, decisionOf, type Review, sameDecision, sameTags } from "./review";

type Batches = readonly (readonly Change[])[];

/** Whether the server's decision says all that this change wants to say. */
export function isStored({ span, after }: Change, review: Review): boolean {
  const [mine, theirs] = [decisionOf(after), decisionOf(at(review.items, span))];
  if (!mine || !theirs) return mine === theirs;
  const known = byId(review.entities);
  return (
    sameSet(expanded(mine.entities, known), expanded(theirs.entities, known)) &&
    (!mine.note || mine.note === theirs.note) &&
    (!mine.tags || sameTags(mine.tags, theirs.tags))
  );
}

/** Splits `waiting` into what can be sent, and what would replace a decision unseen. */
export function reconcile(
  waiting: Batches,
  review: Review,
): { unsaved: Batches; conflicts: Batches } {
  // The first batch may have arrived although its reply did not.
  const batches = waiting[0] && hasArrived(waiting[0], review) ? waiting.slice(1) : waiting;
  const overtaken = net(batches.flat()).filter(({ span, before }) => {
    const theirs = at(review.items, span);
    return decisionOf(theirs) && !sameDecision(theirs, before, byId(review.entities));
  });
  let unsaved = batches;
  const conflicts: Change[][] = [];
  for (const change of overtaken) {
    const held = linkedTo(change, unsaved);
    unsaved = unsaved.filter((batch) => !held.includes(batch));
    const wanted = net(held.flat());
    const undone = wanted.every(({ before, after }) => sameDecision(before, after));
    if (!undone) conflicts.push(wanted);
  }
  return { unsaved, conflicts };
}

function hasArrived(batch: readonly Change[], review: Review): boolean {
  return (
    batch.some(({ before, after }) => !sameDecision(before, after)) &&
    batch.every(({ span, after }) => {
      const stored = at(review.items, span);
      return (
        sameDecision(stored, after, byId(review.entities)) &&
        (stored?.by ?? review.expert) === review.expert
      );
    })
  );
}

/** One change for each span, from its first state to its last. */
export function net(changes: readonly Change[]): Change[] {
  const bySpan = new Map<string, Change>();
  for (const change of changes) {
    const first = bySpan.get(String(change.span)) ?? change;
    bySpan.set(String(change.span), { ...first, after: change.after });
  }
  return [...bySpan.values()];
}

/** The batches that share a span with `change`, or with one that does: they stand or fall as one. */
export function linkedTo(change: Change, batches: Batches): Batches {
  let [spans, size] = [new Set([String(change.span)]), 0];
  let linked: Batches = [];
  while (spans.size > size) {
    size = spans.size;
    linked = batches.filter((batch) => batch.some(({ span }) => spans.has(String(span))));
    spans = new Set(linked.flat().map(({ span }) => String(span)));
  }
  return linked;
}
