import { type Direction, moveTo } from "../scene/cursor";
import { beside } from "../scene/spans";
import type { Store } from "../scene/store";
import type { EntitySet } from "../scene/types";
import {
  type Command,
  GROUP_KEY,
  move,
  scene,
  section,
  sharedCommands,
  shifted,
  TAG_KEY,
  type UiActions,
} from "../workbench/commands";
import * as edits from "./edits";
import { everyoneWhoSpeaks, listeners, speaker } from "./speakers";
import { allMentions, PERSON_KEYS, SET_KEYS, type State } from "./state";

export interface Page extends UiActions {
  newPerson: (adding: boolean) => void;
  newGroup: (adding: boolean) => void;
  editPerson: () => void;
  flag: () => void;
  /** Only a project with tags has it. */
  tag: (() => void) | undefined;
  /** The tutorial has nobody to report to. */
  report: (() => void) | undefined;
  skip: () => void;
  submit: () => void;
}

const RELATIVE: Record<string, (state: State) => EntitySet> = {
  S: speaker,
  A: everyoneWhoSpeaks,
  L: listeners,
};

/** The set that a key stands for at the cursor; empty if the key is not in use. */
export function setFor(state: State, key: string): EntitySet {
  const member = [...state.roster.values()].find((one) => one.key === key);
  if (member) return [member.id];
  return RELATIVE[key]?.(state) ?? state.sets[SET_KEYS.indexOf(key)] ?? [];
}

export function editorCommands({ update }: Store<State>, page: Page) {
  const label = section("Label");
  const link = (key: string) => update((state) => edits.choose(state, setFor(state, key)));
  const add = (key: string) => update((state) => edits.choose(state, setFor(state, key), true));
  const mention = (direction: Direction) => () =>
    update((state) => moveTo(state, beside(allMentions(state), state.cursor, direction)?.span));
  const open = (direction: Direction) => () => update((state) => edits.toOpen(state, direction));
  const setKeys = [...PERSON_KEYS, ...SET_KEYS, ..."SALGO"];
  return {
    link: label("Choose that person and move on", PERSON_KEYS, link, ["1–9"]),
    add: label("Add or remove a person, group or set", shifted(setKeys), add, ["Shift+1–9"]),
    confirm: label("Confirm and move on", ["Space"], () => update(edits.confirm)),
    confirmLine: label("Confirm the whole line", ["Enter"], () => update(edits.confirmLine)),
    remove: label("Not a mention", ["Backspace", "Delete"], () => update(edits.remove)),
    clear: label("Clear who is chosen", ["Shift+Backspace"], () => update(edits.clear)),
    speaker: label("The speaker", ["S"], link),
    everyone: label("Everyone who speaks", ["A"], link),
    listeners: label("Everyone but the speaker", ["L"], link),
    set: label("A set used before", SET_KEYS, link, ["Q", "W", "E"]),
    general: label("Nobody in particular (GENERAL)", ["G"], link),
    other: label("Known only from other scenes (OTHER)", ["O"], link),
    search: label("Find or add a person or group", ["/", "F"], page.search),
    newPerson: label("A new person, named after the words", ["N"], () => page.newPerson(false)),
    addNewPerson: label("The same, added to those already chosen", ["Shift+N"], () =>
      page.newPerson(true),
    ),
    newGroup: label("A new group, such as an army", [GROUP_KEY], () => page.newGroup(false)),
    addNewGroup: label("A new group, added to those already chosen", shifted([GROUP_KEY]), () =>
      page.newGroup(true),
    ),
    editPerson: label("Change, merge or remove whoever you added", ["M"], page.editPerson),
    ...(page.tag && { tag: label("Add or remove a tag", [TAG_KEY], page.tag) }),
    flag: label("Unsure, with a note for the expert", ["U"], page.flag),
    next: move("Next mention", "ArrowRight", mention(1)),
    previous: move("Previous mention", "ArrowLeft", mention(-1)),
    nextOpen: move("Next open mention", "Shift+ArrowRight", open(1)),
    previousOpen: move("Previous open mention", "Shift+ArrowLeft", open(-1)),
    ...sharedCommands({ update, mentions: allMentions, page, ...edits }),
    ...(page.report && { report: scene("Report a fault in the text", ["Shift+F"], page.report) }),
    skip: scene("Skip", ["Ctrl+Backspace"], page.skip),
    submit: scene("Submit", ["Ctrl+Enter"], page.submit),
  } satisfies Record<string, Command>;
}

export type Commands = ReturnType<typeof editorCommands>;
