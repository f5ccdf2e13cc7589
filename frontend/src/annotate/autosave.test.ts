import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError, unreachable } from "../api/errors";
import { moveTo } from "../scene/cursor";
import { entity, ILSE, NADIA, PRIYA, THEO } from "../scene/sample";
import { at } from "../scene/spans";
import { Store } from "../scene/store";
import type { Span } from "../scene/types";
import { Autosave } from "./autosave";
import * as edits from "./edits";
import { HER, I, NAME, sampleWork, WE, YOU } from "./sample";
import { Shelf } from "./shelf";
import { type State, start } from "./state";
import type { Backend, Save } from "./work";

/** The server's rule for drafts, with a line that can fail before or after a write. */
class Server {
  work = sampleWork();
  line: "up" | "down" | "loses replies" = "up";
  submitted = 0;
  seconds = 0;
  private tab = "";

  write({ revision, tab, content, active_seconds }: Save) {
    if (this.line === "down") throw unreachable();
    if (revision !== this.work.revision && tab !== this.tab)
      throw new ApiError(409, "conflict", "");
    this.work = { ...this.work, content, revision: this.work.revision + 1 };
    this.tab = tab;
    this.seconds += active_seconds;
    if (this.line === "loses replies") throw unreachable();
    return this.work;
  }

  setAt(span: Span) {
    return at(this.work.content?.mentions ?? [], span)?.entities;
  }
}

let server: Server;
let stored: Map<string, string>;

function openTab({ full = false } = {}) {
  const storage = {
    get length() {
      return stored.size;
    },
    key: (index: number) => [...stored.keys()][index],
    getItem: (key: string) => stored.get(key),
    removeItem: (key: string) => stored.delete(key),
    setItem(key: string, value: string) {
      if (full) throw new Error("quota");
      stored.set(key, value);
    },
  } as unknown as Storage;
  const backend = {
    reload: async () => server.work,
    save: async (save) => server.write(save),
    async submit(save) {
      server.write(save);
      server.submitted += 1;
      return { standing: "counted" };
    },
  } as Partial<Backend> as Backend;
  const editor = new Store(start(server.work));
  const autosave = new Autosave(
    editor,
    server.work,
    backend,
    new Shelf(server.work, () => storage),
  );
  const edit = (span: Span, change: (state: State) => State) =>
    editor.update((state) => change(moveTo(state, span)));
  const link = (span: Span, id: number) => edit(span, (state) => edits.choose(state, [id]));
  return { editor, autosave, edit, link };
}

const wait = () => vi.advanceTimersByTimeAsync(3000);
const closeTabs = () => vi.clearAllTimers();

beforeEach(() => {
  vi.useFakeTimers();
  server = new Server();
  stored = new Map();
});
afterEach(() => vi.useRealTimers());

test("the sign says saved only once the server has every change", async () => {
  const { autosave, link } = openTab();
  server.line = "down";
  link(I, THEO);
  expect(autosave.state.phase).toBe("saving");
  await wait();
  expect([autosave.state.phase, stored.size]).toEqual(["offline", 1]);
  server.line = "up";
  await wait();
  expect([autosave.state.phase, stored.size, server.setAt(I)]).toEqual(["saved", 0, [THEO]]);
});

test("a closed tab's changes come back, with the people whom they name", async () => {
  server.line = "down";
  const { edit } = openTab();
  edit(NAME, (state) => edits.chooseEntity(state, entity(ILSE, "Aunt Ilse")));
  edit(HER, (state) => edits.addPerson(state, -5, "Cousin"));
  edit(YOU, edits.remove);
  closeTabs();
  server.line = "up";
  const { editor, autosave } = openTab();
  await wait();
  expect([NAME, HER, YOU].map((span) => server.setAt(span))).toEqual([[ILSE], [-5], undefined]);
  expect([editor.state.roster.get(ILSE)?.name, autosave.state.news]).toEqual([
    "Aunt Ilse",
    "restored",
  ]);
});

test("a save whose reply was lost is no conflict, even if it was then undone", async () => {
  const { editor, link } = openTab();
  server.line = "loses replies";
  link(I, THEO);
  await wait();
  editor.update(edits.undo);
  closeTabs();
  server.line = "up";
  const { autosave } = openTab();
  await wait();
  expect([autosave.state.phase, server.setAt(I)]).toEqual(["saved", [NADIA]]);
});

test("two tabs that change different mentions keep both, and say so", async () => {
  const [one, two] = [openTab(), openTab()];
  one.link(I, THEO);
  await wait();
  two.link(HER, PRIYA);
  await wait();
  expect([server.setAt(I), server.setAt(HER), two.autosave.state.news]).toEqual([
    [THEO],
    [PRIYA],
    "merged",
  ]);
});

test.each([
  ["mine", PRIYA],
  ["theirs", THEO],
] as const)("two tabs that change one mention wait for a choice: %s", async (keep, winner) => {
  const [one, two] = [openTab(), openTab()];
  one.link(I, THEO);
  await wait();
  two.link(I, PRIYA);
  two.link(HER, NADIA);
  await wait();
  expect([two.autosave.state.phase, server.setAt(I)]).toEqual(["conflict", [THEO]]);
  two.autosave.resolve(keep);
  await wait();
  expect([server.setAt(I), server.setAt(HER), two.autosave.state.phase]).toEqual([
    [winner],
    [NADIA],
    "saved",
  ]);
});

test("a person whom one tab removed and the other used is kept", async () => {
  const one = openTab();
  one.edit(NAME, (state) => edits.addPerson(state, -5, "Cousin"));
  await wait();
  const two = openTab();
  one.edit(NAME, (state) => edits.replacePerson(state, -5, null));
  await wait();
  two.link(HER, -5);
  await wait();
  expect([server.setAt(HER), server.work.content?.people]).toEqual([
    [-5],
    [{ id: -5, name: "Cousin" }],
  ]);
});

test("what another tab changed is shown before it is submitted", async () => {
  const one = openTab();
  for (const span of [I, NAME, WE, YOU, HER]) one.link(span, NADIA);
  await wait();
  const two = openTab();
  one.link(WE, THEO);
  await wait();
  expect([await two.autosave.submit(), server.submitted]).toEqual([null, 0]);
  expect([await two.autosave.submit(), server.setAt(WE)]).toEqual(["counted", [THEO]]);
});

test("full storage is admitted, and does not stop saving", async () => {
  const { autosave, link } = openTab({ full: true });
  link(I, THEO);
  expect(autosave.state.shelved).toBe(false);
  await wait();
  expect(server.setAt(I)).toEqual([THEO]);
});

test("a break does not count as time at work", async () => {
  const { link } = openTab();
  await vi.advanceTimersByTimeAsync(5000);
  link(I, THEO);
  await vi.advanceTimersByTimeAsync(3_600_000);
  link(HER, THEO);
  await wait();
  expect(server.seconds).toBe(5);
});
