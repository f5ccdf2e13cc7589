/** Every decision, as a function from one state to the next. */
import { type Edge, moveTo, resized, say, type Way } from "../scene/cursor";
import { back, forth, inverse, record } from "../scene/history";
import { sameSet, setOf, toggled } from "../scene/sets";
import { around, at } from "../scene/spans";
import type { EntitySet, Span } from "../scene/types";
import { notAMention, optionsFor, type Ruling, rulingsFor } from "./options";
import { type Item, isDisputed } from "./review";
import {
  building,
  type Change,
  chosen,
  current,
  currentGroup,
  lastPlural,
  noteOf,
  type State,
  stops,
  withChanges,
} from "./state";

function make(state: State, changes: readonly Change[]): State {
  const items = withChanges(state.items, changes);
  return { ...state, items, unsaved: [...state.unsaved, changes], building: null, message: "" };
}

function decided(before: Item | null, { span, entities }: Ruling, note: string): Item {
  const item = before ?? { span, dispute: null, audit: null, answers: [], flags: [] };
  return { ...item, entities, how: "expert", audit: item.audit && "done", note };
}

export function toStop(state: State, way: Way = 1): State {
  const group = currentGroup(state);
  const others = stops(state).filter((stop) => !group.includes(stop));
  return moveTo(state, (around(others, state.cursor, way) ?? stops(state)[0])?.span);
}

export function decide(state: State, rulings: readonly Ruling[]): State {
  if (state.locked) return say(state, state.locked);
  if (!rulings.length || state.leaving) return state;
  const note = noteOf(state).trim();
  const changes = rulings
    .map((ruling) => {
      const before = at(state.items, ruling.span) ?? null;
      return { span: ruling.span, before, after: decided(before, ruling, note) };
    })
    .filter(
      ({ before, after }) =>
        before?.how !== "expert" ||
        before.note !== note ||
        !sameSet(before.entities ?? [], after.entities ?? []),
    );
  if (!changes.length) return toStop({ ...state, building: null });
  const made = moveTo(make(state, changes), state.cursor ?? undefined);
  const next = onward(state, made);
  return {
    ...next,
    history: record(state.history, { changes, from: state.cursor, to: next.cursor }),
  };
}

/** After an audit the cursor stays for the answers to show, and after a correction it stays too. */
function onward(before: State, after: State): State {
  const item = current(before);
  if (item?.audit === "pending") return after;
  const rest = currentGroup(after).find(isDisputed);
  if (rest) return moveTo(after, rest.span);
  return stops(after).length < stops(before).length ? toStop(after) : after;
}

export function take(state: State, key: string): State {
  if (current(state)?.audit === "pending") {
    return say(state, "The answers show once you have given your own.");
  }
  const option = optionsFor(state).find(({ keys }) => keys.includes(key));
  return option?.rulings.length
    ? decide(state, option.rulings)
    : say(state, "That is no option here.");
}

/** Settles on `set`; or, with `adding`, adds or removes its members in the set being built. */
export function choose(state: State, set: EntitySet, adding = false): State {
  if (state.locked) return say(state, state.locked);
  if (!set.length || !state.cursor) return state;
  if (!adding) return decide(state, rulingsFor(state, setOf(set)));
  const next = { ...building(state), span: state.cursor, set: toggled(chosen(state), set) };
  return { ...state, building: next, message: "" };
}

export function repeat(state: State): State {
  const set = lastPlural(state);
  return set ? choose(state, set) : say(state, "You have not settled on a plural here yet.");
}

export function confirm(state: State): State {
  const item = current(state);
  const { set, note } = building(state);
  if (item?.how === "expert" && !set) {
    return note === undefined
      ? toStop(state)
      : decide(state, [{ span: item.span, entities: chosen(state) }]);
  }
  return chosen(state).length
    ? choose(state, chosen(state))
    : say(state, "Choose an answer, or build a set.");
}

export function reject(state: State): State {
  return decide(state, notAMention(state));
}

export function setNote(state: State, note: string): State {
  return state.cursor
    ? { ...state, building: { ...building(state), span: state.cursor, note } }
    : state;
}

/** Moves a label to other words in one step. Elsewhere only the selection changes. */
export function resize(state: State, edge: Edge, way: Way): State {
  const span = resized(state, edge, way);
  const item = state.selecting || state.locked ? undefined : current(state);
  if (!span) return say(state, "A mention is one word or more of one sentence.");
  if (!item?.entities?.length) return moveTo(state, span, true);
  const there = at(state.items, span);
  if (there?.entities?.length || there?.audit === "pending") {
    return say(state, "Those words are a mention already.");
  }
  const rulings = [
    { span: item.span, entities: [] },
    { span, entities: item.entities },
  ];
  return moveTo(decide(state, rulings), span);
}

function travel(state: State, changes: readonly Change[], cursor: Span | null): State {
  return moveTo(make(state, changes), cursor ?? undefined);
}

export function undo(state: State): State {
  if (state.leaving) return state;
  const [step, history] = back(state.history) ?? [];
  if (state.locked || !step || !history) return say(state, state.locked || "Nothing to undo.");
  return { ...travel(state, inverse(step.changes), step.from), history };
}

export function redo(state: State): State {
  if (state.leaving) return state;
  const [step, history] = forth(state.history) ?? [];
  if (state.locked || !step || !history) return say(state, state.locked || "Nothing to redo.");
  return { ...travel(state, step.changes, step.to), history };
}
