/** Moves what the server lacks from one version of the text to the next. */
import { union } from "../scene/sets";
import { inOrder, sameSpan } from "../scene/spans";
import type { TagIds } from "../scene/tags";
import type { EntitySet, Span } from "../scene/types";
import { linkedTo, net } from "./conflicts";
import { type Change, decisionOf, type Followed, isLabel, sameDecision } from "./review";
import type { Unsent } from "./state";

export type Moves = Followed["moves"];

/** A decision or a note that was not saved, and whose words are gone. */
export interface Lost {
  /** Empty if the browser did not keep them. */
  words: string;
  /** Null for a note or tags alone. */
  entities: EntitySet | null;
  note: string;
  tags?: TagIds;
}

type Pending = Pick<Unsent, "unsaved" | "conflicts" | "notes" | "lost">;

export function spansOf({ unsaved, conflicts, notes }: Pending): Span[] {
  return [...unsaved.flat(), ...conflicts.flat(), ...notes].map(({ span }) => span);
}

export function spanNow(moves: Moves, span: Span | null): Span | null {
  return moves.get(String(span))?.span ?? null;
}

/** What a correction puts in doubt joins the conflicts, so it is sent only if the expert says so. */
export function movePending(
  pending: Pending,
  moves: Moves,
  words: (span: Span) => string,
): Pending {
  const now = (span: Span) => spanNow(moves, span);
  const changes = [...pending.conflicts.flat(), ...pending.unsaved.flat()];
  const doubtOf = ({ span, after }: Change): Change["recheck"] => {
    const to = now(span);
    // The rest of its batch may rule out other spans in its favour.
    if (!to) return isLabel(after) ? "words" : undefined;
    const met = changes.some((one) => !sameSpan(one.span, span) && sameSpan(now(one.span), to));
    return moves.get(String(span))?.recheck ?? (met ? "words" : undefined);
  };
  const move = (batch: readonly Change[]) =>
    batch.flatMap((change): Change[] => {
      const span = now(change.span);
      if (!span) return [];
      const { before, after } = change;
      return [{ span, before: before && { ...before, span }, after: after && { ...after, span } }];
    });
  const hold = (batch: readonly Change[]): Change[] => {
    const recheck = batch.map((change) => doubtOf(change) ?? change.recheck).find(Boolean);
    // Of two spans that have become one, the label counts, and `net` keeps the last.
    const labelsLast = batch.toSorted((a, b) => +isLabel(a.after) - +isLabel(b.after));
    return net(move(labelsLast)).map((change) => ({ ...change, ...(recheck && { recheck }) }));
  };

  let { unsaved } = pending;
  const conflicts = pending.conflicts.map(hold);
  for (const change of unsaved.flat().filter(doubtOf)) {
    const linked = linkedTo(change, unsaved);
    unsaved = unsaved.filter((batch) => !linked.includes(batch));
    const wanted = net(linked.flat());
    if (wanted.some(changesSomething)) conflicts.push(hold(wanted));
  }

  const lost: Lost[] = [
    ...net(changes)
      .filter((change) => !now(change.span) && changesSomething(change))
      .flatMap(({ span, after }) => {
        const decision = decisionOf(after);
        return decision ? [{ words: words(span), ...decision }] : [];
      }),
    ...pending.notes
      .filter(({ span, note, tags }) => !now(span) && (note.trim() || tags))
      .map(({ span, ...unsaved }) => ({ words: words(span), entities: null, ...unsaved })),
  ];
  return {
    unsaved: unsaved.map(move).filter((batch) => batch.length),
    conflicts: conflicts.filter((batch) => batch.length),
    notes: moveNotes(pending.notes, moves),
    lost: [...pending.lost, ...lost],
  };
}

function changesSomething({ before, after }: Change): boolean {
  return !sameDecision(before, after);
}

function moveNotes(notes: Pending["notes"], moves: Moves): Pending["notes"] {
  const moved = new Map<string, Pending["notes"][number]>();
  for (const { span: was, note, tags } of notes) {
    const span = spanNow(moves, was);
    const met = moved.get(String(span));
    if (!span) continue;
    moved.set(String(span), {
      span,
      note: met ? `${met.note} ${note}` : note,
      ...((tags || met?.tags) && { tags: union([tags ?? [], met?.tags ?? []]) }),
    });
  }
  return inOrder([...moved.values()]);
}
