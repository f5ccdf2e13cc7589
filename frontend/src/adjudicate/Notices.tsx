/** What the page says about saving, other experts, and corrections that came between. */
import { useState } from "preact/hooks";
import { moveTo } from "../scene/cursor";
import { around, at, overlaps, type Spanned } from "../scene/spans";
import type { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import { Button } from "../ui/Button";
import { Notice } from "../ui/States";
import { count, list } from "../ui/words";
import { SaveFailure, whereKept } from "../workbench/Saving";
import { keepMine, keepTheirs } from "./decisions";
import type { Outbox } from "./outbox";
import { type Change, decisionOf, type Recheck } from "./review";
import type { State } from "./state";
import { DiscardButton } from "./Unsent";
import { decisionsInWords, lostInWords, RECHECKS } from "./words";

export function SavingNotices({ state, outbox }: { state: State; outbox: Outbox }) {
  const { rejected, failed } = outbox.state;
  const { locked, unsaved, review } = state;
  const yours = count(unsaved.length, "decision of yours is", "decisions of yours are");
  const kept = `${yours} ${whereKept(outbox.state)}`;
  const discard = <DiscardButton onDiscard={() => outbox.discard()} />;
  const retry = <Button onClick={outbox.flush}>Try again</Button>;
  return (
    <>
      {rejected && (
        <Notice tone="bad" actions={<Button onClick={() => outbox.dismissRejection()}>OK</Button>}>
          {rejected}
        </Notice>
      )}
      {!unsaved.length ? (
        locked && <Notice>{locked}</Notice>
      ) : failed || !locked ? (
        <SaveFailure queue={outbox} kept={kept}>
          {discard}
        </SaveFailure>
      ) : review.held_by ? (
        <Notice tone="warn" actions={discard}>
          {locked} {kept}, and will be saved when the scene is free.
        </Notice>
      ) : (
        <Notice tone="bad" actions={[retry, discard]}>
          {locked} {kept}.
        </Notice>
      )}
    </>
  );
}

interface Props {
  store: Store<State>;
  /** Called when a button has gone, which had the focus. */
  onDone: () => void;
}

export function OtherExpertNotices({ store, onDone }: Props) {
  const { state, update } = store;
  const [dismissed, dismiss] = useState("");
  const button = (label: string, action: () => void) => {
    const onClick = () => {
      action();
      onDone();
    };
    return <Button onClick={onClick}>{label}</Button>;
  };
  const replaced = state.items.filter((item) => item.replaced);
  const replacedKey = JSON.stringify(replaced.map(({ span }) => span));
  const [conflict] = state.conflicts;
  const unseen = state.unseen.flatMap((span) => at(state.items, span) ?? []);
  const show = (items: readonly Spanned[]) =>
    button("Show", () => update((now) => moveTo(now, around(items, now.cursor, 1)?.span)));

  if (conflict && !state.locked) {
    const recheck = conflict[0]?.recheck;
    const actions = [
      show(conflict.slice(0, 1)),
      button(recheck ? "Drop it" : "Keep theirs", () => update(keepTheirs)),
      button(recheck ? "It still holds" : "Use mine", () => update(keepMine)),
    ];
    return (
      <Notice tone="bad" actions={actions}>
        {recheck ? (
          <RecheckWords state={state} conflict={conflict} recheck={recheck} />
        ) : (
          <ConflictWords state={state} conflict={conflict} />
        )}
      </Notice>
    );
  }
  if (replaced[0] && dismissed !== replacedKey) {
    const names = list([...new Set(replaced.map((item) => item.replaced?.by ?? ""))]);
    return (
      <Notice tone="warn" actions={[show(replaced), button("OK", () => dismiss(replacedKey))]}>
        <bdi>{names}</bdi> replaced your decision on “
        <bdi>{wordsOf(state.text, replaced[0].span)}</bdi>”
        {replaced.length > 1 && ` and ${replaced.length - 1} more`}.
      </Notice>
    );
  }
  if (!unseen.length || state.locked) return null;
  const ok = button("OK", () => update((now) => ({ ...now, unseen: [] })));
  return (
    <Notice actions={[show(unseen), ok]}>
      <bdi>{list([...new Set(unseen.flatMap(({ by }) => by ?? []))])}</bdi> decided on{" "}
      {count(unseen.length, "mention")} while this page was open.
    </Notice>
  );
}

export function LostNotice({ store: { state, update }, onDone }: Props) {
  if (!state.lost.length) return null;
  const dismiss = () => {
    update((now) => ({ ...now, lost: [] }));
    onDone();
  };
  return (
    <Notice tone="warn" actions={<Button onClick={dismiss}>OK</Button>}>
      <b>A correction removed words that you had worked on.</b> Not saved:{" "}
      <bdi>{lostInWords(state)}</bdi>.
    </Notice>
  );
}

interface ConflictProps {
  state: State;
  conflict: readonly Change[];
}

/** The stored decisions on a conflict's words, and those that it wants. */
function sides({ state, conflict }: ConflictProps) {
  return {
    theirs: state.review.items.filter(
      (item) => decisionOf(item) && conflict.some(({ span }) => overlaps(span, item.span)),
    ),
    mine: conflict.flatMap(({ after }) => (after && decisionOf(after) ? [after] : [])),
  };
}

function RecheckWords({ recheck, ...props }: ConflictProps & { recheck: Recheck }) {
  const { state } = props;
  const { theirs, mine } = sides(props);
  const others = theirs.filter(({ by }) => by !== state.review.expert);
  const more = state.conflicts.length - 1;
  return (
    <>
      <b>The text was corrected before your decision was saved:</b>{" "}
      <bdi>{decisionsInWords(state, mine)}</bdi>. {RECHECKS[recheck]}
      {others.length > 0 && (
        <>
          {" "}
          Another expert has decided: <bdi>{decisionsInWords(state, others)}</bdi>.
        </>
      )}
      {more > 0 && ` ${count(more, "more decision waits", "more decisions wait")} for you.`}
    </>
  );
}

function ConflictWords(props: ConflictProps) {
  const { state } = props;
  const { review, conflicts } = state;
  const { theirs, mine } = sides(props);
  const names = [...new Set(theirs.flatMap(({ by }) => by ?? []))].map((name) =>
    name === review.expert ? "Another page of yours" : name,
  );
  return (
    <>
      <b>
        <bdi>{list(names) || "Another expert"}</bdi> decided otherwise meanwhile
        {conflicts.length > 1 && `, in ${conflicts.length} places`}.
      </b>{" "}
      Theirs: <bdi>{decisionsInWords(state, theirs)}</bdi>. Yours, not saved:{" "}
      <bdi>{decisionsInWords(state, mine)}</bdi>.
    </>
  );
}
