import { expect, test } from "vitest";
import { reviewCommands } from "../adjudicate/commands";
import { editorCommands } from "../annotate/commands";
import { Store } from "../scene/store";
import { chordOf, type KeyPress } from "./chords";

function press(key: string, code: string, held: Partial<KeyPress> = {}): KeyPress {
  return { key, code, shiftKey: false, ctrlKey: false, metaKey: false, altKey: false, ...held };
}
const shiftKey = true;

test.each([
  ["French 1", press("&", "Digit1"), "1"],
  ["French Shift+1", press("1", "Digit1", { shiftKey }), "Shift+1"],
  ["French A", press("a", "KeyQ"), "A"],
  ["French ?", press("?", "KeyM", { shiftKey }), "?"],
  ["German Shift+7", press("/", "Digit7", { shiftKey }), "Shift+7"],
  ["German undo", press("z", "KeyY", { ctrlKey: true }), "Ctrl+Z"],
  ["Russian G", press("п", "KeyG"), "G"],
  ["Russian /", press(".", "Slash"), "/"],
  ["Hebrew Q", press("/", "KeyQ"), "Q"],
  ["a comma", press(",", "Comma"), ","],
  ["Shift and a comma", press("<", "Comma", { shiftKey }), "Shift+,"],
  ["German Shift and a comma", press(";", "Comma", { shiftKey }), "Shift+,"],
  ["French comma", press(",", "KeyM"), ","],
  ["French full stop", press(".", "Comma", { shiftKey }), "."],
  ["French /", press("/", "Period", { shiftKey }), "/"],
  ["Dvorak full stop", press(".", "KeyE"), "."],
  ["Dvorak W", press("w", "Comma"), "W"],
  ["Russian comma, by its place", press("б", "Comma"), ","],
  ["Russian full stop, by its place", press("ю", "Period"), "."],
  ["Bulgarian Q", press(",", "KeyQ"), "Q"],
  ["the number pad", press("3", "Numpad3"), "3"],
  ["Caps Lock", press("G", "KeyG"), "G"],
  ["AltGr", press("@", "KeyQ", { ctrlKey: true, altKey: true }), null],
  ["the browser's Back", press("ArrowLeft", "ArrowLeft", { altKey: true }), null],
])("%s", (_, event, chord) => {
  expect(chordOf(event, false, false)).toBe(chord);
});

test("a Mac moves by word with Option, and undoes with Command", () => {
  expect(chordOf(press("ArrowLeft", "ArrowLeft", { altKey: true }), false, true)).toBe(
    "Ctrl+ArrowLeft",
  );
  expect(chordOf(press("z", "KeyZ", { metaKey: true }), false, true)).toBe("Ctrl+Z");
});

test("arrows follow the text in a right-to-left scene", () => {
  expect(chordOf(press("ArrowLeft", "ArrowLeft"), true, false)).toBe("ArrowRight");
});

test.each([editorCommands, reviewCommands])("no key has two commands in %o", (table) => {
  const keys = Object.values(
    table(new Store(null) as never, { tag() {}, report() {} } as never),
  ).flatMap((one) => one.keys);
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});
