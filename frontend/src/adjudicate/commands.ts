import { type Direction, moveTo } from "../scene/cursor";
import { beside } from "../scene/spans";
import type { Store } from "../scene/store";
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
import * as decisions from "./decisions";
import { ANSWER_KEYS, MODEL_KEY } from "./options";
import { PERSON_KEYS, type State } from "./state";

export interface Page extends UiActions {
  note: () => void;
  reply: () => void;
  addExample: () => void;
  takeBackExample: () => void;
  /** Only a project with tags has it. */
  tag: (() => void) | undefined;
  correctLine: () => void;
  correctTitle: () => void;
  corrections: () => void;
  sendBack: () => void;
  nextScene: () => void;
}

export function reviewCommands({ update }: Store<State>, page: Page) {
  const decide = section("Decide");
  const take = (key: string) => update((state) => decisions.take(state, key));
  const person = (adding: boolean) => (key: string) =>
    update((state) => {
      const ids = [...state.roster.values()].filter((one) => one.key === key).map(({ id }) => id);
      return decisions.choose(state, ids, adding);
    });
  const waiting = (direction: Direction) => () =>
    update((state) => decisions.toWaiting(state, direction));
  const mention = (direction: Direction) => () =>
    update((state) => moveTo(state, beside(state.items, state.cursor, direction)?.span));
  return {
    answer: decide("Take that answer", ANSWER_KEYS, take, ["A", "B", "C"]),
    model: decide("Take the checking model's set", [MODEL_KEY], take),
    union: decide("Take the union", ["U"], take),
    intersection: decide("Take the intersection", ["I"], take),
    keepBoth: decide("Keep both overlapping spans", ["M"], () => update(decisions.keepBoth)),
    repeat: decide("Your last plural again", ["R"], () => update(decisions.repeat)),
    reject: decide("Not a mention", ["Backspace", "Delete"], () => update(decisions.reject)),
    person: decide("That one person", PERSON_KEYS, person(false), ["1–9"]),
    general: decide("Nobody in particular (GENERAL)", ["G"], person(false)),
    other: decide("Known only from other scenes (OTHER)", ["O"], person(false)),
    build: decide("Build a set: add or remove", shifted([...PERSON_KEYS, "G", "O"]), person(true), [
      "Shift+1–9",
    ]),
    confirm: decide("Settle on the set shown", ["Space", "Enter"], () => update(decisions.confirm)),
    search: decide("Find or add a person or group", ["/", "F"], page.search),
    searchGroups: decide("The same, with groups first", [GROUP_KEY], page.searchGroups),
    ...(page.tag && { tag: decide("Add or remove a tag", [TAG_KEY], page.tag) }),
    note: decide("Write a note on the decision", ["N"], page.note),
    reply: decide("Reply to a flag", ["Shift+N"], page.reply),
    addExample: decide("Make it an example in the guidelines", ["Shift+E"], page.addExample),
    takeBackExample: decide("Take the example back", ["Shift+U"], page.takeBackExample),
    next: move("Next that needs you", "ArrowRight", waiting(1)),
    previous: move("Previous that needs you", "ArrowLeft", waiting(-1)),
    nextMention: move("Next mention", "Shift+ArrowRight", mention(1)),
    previousMention: move("Previous mention", "Shift+ArrowLeft", mention(-1)),
    ...sharedCommands({ update, mentions: (state: State) => state.items, page, ...decisions }),
    correctLine: scene("Correct this line, or another", ["L"], page.correctLine),
    correctTitle: scene("Correct the title", ["Shift+S"], page.correctTitle),
    corrections: scene("Corrections, and undoing them", ["Shift+L"], page.corrections),
    sendBack: scene("Send back", ["Ctrl+Backspace"], page.sendBack),
    nextScene: scene("Next scene", ["Ctrl+Enter"], page.nextScene),
  } satisfies Record<string, Command>;
}

export type Commands = ReturnType<typeof reviewCommands>;
