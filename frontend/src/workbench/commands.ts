import { byLine, byWord, type CursorState, type Direction, type Edge } from "../scene/cursor";
import type { Spanned } from "../scene/spans";

/** One row of a command table, which feeds the keys, the buttons and the help sheet. */
export interface Command {
  section: "Label" | "Decide" | "Move" | "Mark words" | "Scene";
  label: string;
  keys: readonly string[];
  /** What the help prints: `keys`, or "1–9" where they are too many. */
  shown: readonly string[];
  /** Holding the key repeats it. Never set on an edit: nothing may be confirmed unseen. */
  repeats?: boolean;
  /** A double click on its button runs it twice, as it does if it `repeats`. */
  doubleClicks?: boolean;
  /** Gets the key that was pressed, without its modifiers. */
  run: (key: string) => void;
}

/** Opens the menu of tags, which takes the next key: no letter is free for a tag by itself. */
export const TAG_KEY = ".";
export const GROUP_KEY = ",";

export type Sheet = "guidelines" | "episode" | "cast";

/** What commands can do to the page around the text. */
export interface UiActions {
  search: () => void;
  searchGroups: () => void;
  help: () => void;
  toggleSheet: (sheet: Sheet) => void;
}

export function shifted(keys: readonly string[]): string[] {
  return keys.map((key) => `Shift+${key}`);
}

/** A maker of one section's commands. */
export function section(name: Command["section"]) {
  return (label: string, keys: string[], run: Command["run"], shown = keys): Command => ({
    section: name,
    label,
    keys,
    shown,
    run,
  });
}

export const scene = section("Scene");

export function move(label: string, key: string, run: () => void): Command {
  return { ...section("Move")(label, [key], run), repeats: true };
}

interface Shared<S> {
  update: (change: (state: S) => S) => void;
  mentions: (state: S) => readonly Spanned[];
  resize: (state: S, edge: Edge, direction: Direction) => S;
  undo: (state: S) => S;
  redo: (state: S) => S;
  page: UiActions;
}

/** The commands that are the same for annotators and experts. */
export function sharedCommands<S extends CursorState>(shared: Shared<S>) {
  const { update, mentions, page } = shared;
  const line = (direction: Direction) => () =>
    update((state) => byLine(state, mentions(state), direction));
  const word = (label: string, key: string, direction: Direction): Command => ({
    ...move(label, key, () => update((state) => byWord(state, direction))),
    section: "Mark words",
  });
  const edge = (label: string, arrow: string, which: Edge, direction: Direction): Command => ({
    ...section("Mark words")(label, [`Ctrl+Shift+${arrow}`], () =>
      update((state) => shared.resize(state, which, direction)),
    ),
    doubleClicks: true,
  });
  return {
    nextLine: move("Next line", "ArrowDown", line(1)),
    previousLine: move("Previous line", "ArrowUp", line(-1)),
    nextWord: word("Next word, marked or not", "Ctrl+ArrowRight", 1),
    previousWord: word("Previous word", "Ctrl+ArrowLeft", -1),
    endLater: edge("End a word later", "ArrowRight", "end", 1),
    endEarlier: edge("End a word earlier", "ArrowLeft", "end", -1),
    startEarlier: edge("Start a word earlier", "ArrowUp", "start", -1),
    startLater: edge("Start a word later", "ArrowDown", "start", 1),
    undo: { ...scene("Undo", ["Ctrl+Z"], () => update(shared.undo)), doubleClicks: true },
    redo: {
      ...scene("Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], () => update(shared.redo)),
      doubleClicks: true,
    },
    guidelines: scene("Guidelines", ["H"], () => page.toggleSheet("guidelines")),
    episode: scene("The rest of the episode", ["P"], () => page.toggleSheet("episode")),
    cast: scene("Who is who in the cast", ["Shift+P"], () => page.toggleSheet("cast")),
    help: scene("All keys", ["?"], page.help),
  };
}

export type SharedCommands = ReturnType<typeof sharedCommands>;

export function commandFor(table: Record<string, Command>, chord: string): Command | undefined {
  return Object.values(table).find((command) => command.keys.includes(chord));
}
