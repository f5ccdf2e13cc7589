import { expect, test } from "vitest";
import { moveTo } from "../scene/cursor";
import { AMBIGUOUS, CHOIR, ENTITIES, NADIA, OWNERS, QUOTED, THEO } from "../scene/sample";
import { at, put } from "../scene/spans";
import type { Span } from "../scene/types";
import { choose, confirm, keepMine, reject, resize, setNote, take, undo } from "./decisions";
import { movePending } from "./moving";
import { optionsFor } from "./options";
import { decisionOf, type Item, type Review } from "./review";
import { I, item, REVIEW, THEY, WE, YOU } from "./sample";
import { lastPlural, received, type State, start, tagsAt, waitingItems, withThread } from "./state";
import { lastLabelled, toggleTag } from "./tagging";
import { answersTagsInWords, statusLine } from "./words";

const TAGGED: Review = {
  ...REVIEW,
  tags: [QUOTED, AMBIGUOUS],
  entities: [...ENTITIES, CHOIR, OWNERS],
};
const withItem = (span: Span, fields: Partial<Item>): Review => ({
  ...TAGGED,
  items: put(TAGGED.items, span, { ...(at(TAGGED.items, span) ?? item(span, [], {})), ...fields }),
});
const on = (span: Span, review = TAGGED) => start(review, span);
const decided = (state: State, span: Span) => decisionOf(at(state.items, span));

test("where groups differ the union comes last, with a caution, and a group is a plural", () => {
  const answers = [[CHOIR.id], [OWNERS.id], [CHOIR.id]];
  const state = on(WE, withItem(WE, { answers, dispute: { group: 0, reason: "group" } }));
  expect(statusLine(state)).toContain("do not name the same group");
  expect(optionsFor(state).at(-1)).toMatchObject({
    label: "Union",
    caution: "only if all are meant",
  });
  expect(decided(take(state, "U"), WE)?.entities).toEqual([CHOIR.id, OWNERS.id]);
  expect(lastPlural(take(state, "A"))).toEqual([CHOIR.id]);
});

test("members that the server has turned into their group are no conflict", () => {
  const state = toggleTag(choose(on(WE), [NADIA, THEO]), WE, QUOTED);
  const reply = withItem(WE, { entities: [OWNERS.id], how: "expert", by: "eve" });
  const next = received(state, { ...reply, revision: 1 });
  expect([next.conflicts, next.unsaved]).toEqual([[], state.unsaved.slice(1)]);
});

test("a tag on a label makes it a decision, which later ones keep and undo withdraws", () => {
  const before = on(
    I,
    withItem(I, { tags: [QUOTED.id], answers_tags: [[QUOTED.id], [], [QUOTED.id]] }),
  );
  expect(answersTagsInWords(before)).toBe("A: quoted · B: none · C: quoted");
  expect(decided(choose(before, [THEO]), I)).toEqual({ entities: [THEO], note: "" });
  const state = toggleTag(before, I, QUOTED);
  expect(decided(state, I)).toEqual({ entities: [NADIA], note: "", tags: [] });
  expect(decided(choose(state, [THEO]), I)?.tags).toEqual([]);
  expect([decided(undo(state), I), tagsAt(undo(state), I)]).toEqual([null, [QUOTED.id]]);
});

test.each([[WE], [THEY]])("on a dispute or an audit, tags wait for the decision", (span) => {
  const state = setNote(setNote(toggleTag(on(span), span, QUOTED), "x"), "");
  expect([state.unsaved, tagsAt(state, span)]).toEqual([[], [QUOTED.id]]);
  const made = choose(state, [THEO]);
  expect([decided(made, span)?.tags, made.notes]).toEqual([[QUOTED.id], []]);
  expect(undo(state).notes).toEqual([]);
  expect(decided(choose(toggleTag(state, span, QUOTED), [THEO]), span)?.tags).toBeUndefined();
});

test("the dispute just decided can be tagged from the next one", () => {
  const next = take(on(WE), "A");
  const state = toggleTag(next, lastLabelled(next) as Span, AMBIGUOUS);
  expect([decided(state, WE)?.tags, state.cursor]).toEqual([[AMBIGUOUS.id], YOU]);
});

test("tags follow a label that is resized, and what is no mention has none", () => {
  const state = on(I, withItem(I, { tags: [QUOTED.id] }));
  expect(decided(resize(state, "end", 1), [0, 0, 0, 2])?.tags).toEqual([QUOTED.id]);
  const rejected = moveTo(reject(toggleTag(state, I, AMBIGUOUS)), I);
  expect([decided(rejected, I), tagsAt(rejected, I)]).toEqual([{ entities: [], note: "" }, []]);
  expect(toggleTag(rejected, I, QUOTED).unsaved).toBe(rejected.unsaved);
});

test("another expert's other tags are a conflict", () => {
  const theirs = withItem(I, {
    how: "expert",
    by: "max",
    tags: [AMBIGUOUS.id],
    tags_decided: true,
  });
  const state = received(toggleTag(on(I), I, QUOTED), { ...theirs, revision: 1 });
  expect([state.conflicts.length, state.unsaved]).toEqual([1, []]);
  expect(decided(keepMine(state), I)?.tags).toEqual([QUOTED.id]);
});

test("tags that wait follow their words through a correction, or are reported as lost", () => {
  const state = toggleTag(toggleTag(on(WE), WE, QUOTED), THEY, AMBIGUOUS);
  const moved = movePending(
    state,
    new Map([[String(WE), { span: I, recheck: null }]]),
    () => "They",
  );
  expect(moved.notes).toEqual([{ span: I, note: "", tags: [QUOTED.id] }]);
  expect(moved.lost).toEqual([{ words: "They", entities: null, note: "", tags: [AMBIGUOUS.id] }]);
});

test("a question waits until it gets a reply or a decision", () => {
  const thread = { id: 1, answer: "A", question: "Who?", messages: [], waiting: true, full: false };
  const state = on(I, withItem(I, { threads: [thread] }));
  const after = [state, confirm(state), withThread(state, { ...thread, waiting: false })];
  expect(after.map((one) => waitingItems(one).length)).toEqual([4, 3, 3]);
});

test("after the last decision the cursor stays, and that mention is the one just labelled", () => {
  let state = on(WE);
  for (let left = waitingItems(state).length; left > 0; left--) {
    state = choose(moveTo(state, waitingItems(state)[0]?.span), [THEO]);
  }
  expect([waitingItems(state), lastLabelled(state)]).toEqual([[], state.cursor]);
  expect(lastLabelled(toggleTag(state, I, QUOTED))).toEqual(state.cursor);
});

test("an annotator's answer in a thread is shown as a question", () => {
  const messages = [{ kind: "annotator" as const, text: "Why?", created_at: "" }];
  const thread = { id: 1, answer: "A", question: "Who?", messages, waiting: true, full: false };
  const state = on(I, withItem(I, { how: "expert", threads: [thread] }));
  expect(statusLine(state)).toContain("a question waits for you");
});
