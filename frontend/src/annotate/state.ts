import type { CursorState } from "../scene/cursor";
import { type History, NO_HISTORY } from "../scene/history";
import { DIGITS, extendKeyOrder, type Roster, rosterOf } from "../scene/roster";
import { sameSet } from "../scene/sets";
import { at, inOrder, type Spanned } from "../scene/spans";
import type { Tag } from "../scene/tags";
import { layOut, lineOf } from "../scene/text";
import type { Entity, EntitySet } from "../scene/types";
import { type Change, type Draft, isOpen, type Mention, type Person } from "./draft";
import { everyoneWhoSpeaks, listeners } from "./speakers";
import { draftOf, type Work } from "./work";

export const PERSON_KEYS = [...DIGITS, ..."ZXCVBDJKI"];
export const SET_KEYS = [..."QWERTY"];

/** Who has which key. */
export interface Shortcuts {
  readonly keyOrder: readonly number[];
  /** A set keeps its place for as long as a confirmed mention uses it. */
  readonly sets: readonly (EntitySet | null)[];
}

export interface State extends CursorState, Shortcuts {
  readonly draft: Draft;
  readonly given: Work["given"];
  /** The project's entities that this scene has met. Added people are in the draft. */
  readonly entities: readonly Entity[];
  readonly roster: Roster;
  readonly tags: readonly Tag[];
  readonly history: History<Change>;
  /** Every change that the server has not acknowledged, undo and redo included. */
  readonly unsaved: readonly Change[];
}

export const BUSY = "One moment…";

export function lockOf({ editable, notice }: Work): string {
  return editable ? "" : (notice ?? "");
}

export function start(work: Work, shortcuts?: Shortcuts): State {
  const text = layOut(work.scene);
  const draft = draftOf(work);
  const given = inOrder(work.given);
  const asked = work.asked ? inOrder(work.asked.map((span) => ({ span }))) : undefined;
  // The draft's people come last, so that the others have the same keys on any device.
  const mentions = [...inOrder([...given, ...work.suggested.mentions]), ...draft.mentions];
  const used = mentions.flatMap((mention) => mention.entities);
  const everyone = [...work.entities, ...draft.people.map(asEntity)];
  const appearing = [...new Set([...text.speakers, ...used])].flatMap(
    (id) => everyone.find((one) => one.id === id) ?? [],
  );
  return withShortcuts({
    text,
    draft,
    given,
    asked,
    entities: work.entities,
    keyOrder: extendKeyOrder(shortcuts?.keyOrder ?? [], appearing),
    sets: shortcuts?.sets ?? [],
    tags: work.tags ?? [],
    roster: new Map(),
    cursor: (draft.mentions.find(isOpen) ?? asked?.[0] ?? draft.mentions[0])?.span ?? null,
    selecting: false,
    message: "",
    history: NO_HISTORY,
    unsaved: [],
    locked: lockOf(work),
  });
}

function asEntity({ id, name, group = false }: Person): Entity {
  return { id, name, kind: "generic", aliases: [], description: "", group };
}

/** Gives keys to the entities and sets that have newly appeared. */
export function withShortcuts(state: State, before?: State): State {
  const unchanged =
    before?.draft.people === state.draft.people && before.entities === state.entities;
  if (unchanged) return { ...state, sets: setsOf(state) };
  const everyone = [...state.entities, ...state.draft.people.map(asEntity)];
  const keyOrder = extendKeyOrder(state.keyOrder, everyone);
  const next = { ...state, keyOrder, roster: rosterOf(keyOrder, everyone, PERSON_KEYS) };
  return { ...next, sets: setsOf(next) };
}

function setsOf(state: State): (EntitySet | null)[] {
  const everyone = everyoneWhoSpeaks(state);
  const used = new Map<string, EntitySet>();
  for (const { span, entities, confirmed } of state.draft.mentions) {
    // One entity has a key already, even if it is a group.
    if (!confirmed || entities.length < 2) continue;
    // "Everyone" and "everyone but the speaker" have keys of their own. A pair gets one all the
    // same, since one speaker's "you two" is the next one's "we".
    const rest = entities.length > 2 && sameSet(entities, listeners({ ...state, cursor: span }));
    const keyed = rest || sameSet(entities, everyone);
    if (!keyed) used.set(String(entities), entities);
  }
  const sets = state.sets.map((set) => (used.delete(String(set)) ? set : null));
  for (const set of used.values()) {
    const free = sets.indexOf(null);
    sets[free < 0 ? sets.length : free] = set;
  }
  return sets;
}

/** Makes known the entities that are new to the scene. */
export function withEntities(state: State, entities: readonly Entity[]): State {
  const fresh = entities.filter((one) => one.id >= 0 && !state.roster.has(one.id));
  return fresh.length
    ? withShortcuts({ ...state, entities: [...state.entities, ...fresh] })
    : state;
}

export function current(state: State): Mention | undefined {
  return at(state.draft.mentions, state.cursor);
}

/** The answer's mentions and the fixed ones, in reading order; or else the asked spans. */
export function allMentions({ draft, given, asked }: State): readonly Spanned[] {
  if (asked) return asked;
  return given.length ? inOrder<Spanned>([...draft.mentions, ...given]) : draft.mentions;
}

export function openMentions(state: State): Mention[] {
  return state.draft.mentions.filter(isOpen);
}

export function openInLine(state: State): Mention[] {
  const line = lineOf(state.text, state.cursor);
  return openMentions(state).filter(({ span }) => lineOf(state.text, span) === line);
}

/** How sure the model was of the current mention, if that is still as it was suggested. */
export function confidence(state: State, work: Work): number | undefined {
  const mention = current(state);
  if (!mention || mention.confirmed) return undefined;
  const suggestion = work.suggested.mentions.find(({ span }) => at([mention], span));
  const untouched = suggestion && sameSet(suggestion.entities, mention.entities);
  return untouched ? suggestion.confidence : undefined;
}
