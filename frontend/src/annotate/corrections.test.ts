import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError, unreachable } from "../api/errors";
import { moveTo } from "../scene/cursor";
import { FakeStorage, NADIA, PRIYA, SCENE, THEO, utterance } from "../scene/sample";
import type { Spanned } from "../scene/spans";
import { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import type { Span } from "../scene/types";
import { Autosave } from "./autosave";
import { CorrectionFollower, workToOpen } from "./corrections";
import type { Draft } from "./draft";
import * as edits from "./edits";
import { LocalDraft } from "./localDraft";
import { HER, I, sampleWork, WE, YOU } from "./sample";
import { start } from "./state";
import type { Backend, Save, Work } from "./work";

const CARRIED = "The text was corrected.";

const down = ([line, ...rest]: Span, lines: number): Span => [line + lines, ...rest];
const moved = <T extends Spanned>(items: readonly T[], lines: number) =>
  items.map((one) => ({ ...one, span: down(one.span, lines) }));

/** Each correction puts a line before the others, so a span saved on the wrong version shows. */
class Server {
  newest = 0;
  editable = true;
  seconds = 0;
  /** Which requests fail. */
  down: ("save" | "load")[] = [];
  /** How long a load takes. */
  delay = 0;
  savedOn: number[] = [];
  private revision = 0;
  /** As of version 0. */
  private draft: Draft | null = null;

  async load(version = this.newest): Promise<Work> {
    if (this.down.includes("load")) throw unreachable();
    const work = this.work(version);
    if (this.delay) await new Promise((resolve) => setTimeout(resolve, this.delay));
    return work;
  }

  async save({ revision, text_version, content, seconds_before, active_seconds }: Save) {
    if (this.down.includes("save")) throw unreachable();
    if (revision !== this.revision || !this.editable) throw new ApiError(409, "conflict", "");
    this.draft = { ...content, mentions: moved(content.mentions, -text_version) };
    this.revision += 1;
    this.seconds = seconds_before + active_seconds;
    this.savedOn.push(text_version);
    return this.work(text_version);
  }

  confirmed() {
    const { text, draft } = start(this.work(this.newest));
    const mentions = draft.mentions.filter(({ confirmed }) => confirmed);
    return Object.fromEntries(mentions.map((one) => [wordsOf(text, one.span), one.entities]));
  }

  private work(version: number): Work {
    const { given, suggested } = sampleWork();
    const added = Array.from({ length: version }, (_, n) => utterance(PRIYA, `Hush ${n}`));
    return sampleWork({
      scene: { ...SCENE, text_version: version, utterances: [...added, ...SCENE.utterances] },
      given: moved(given, version),
      suggested: { ...suggested, mentions: moved(suggested.mentions, version) },
      content: this.draft && { ...this.draft, mentions: moved(this.draft.mentions, version) },
      revision: this.revision,
      editable: this.editable,
      notice: this.editable ? "" : "Archived.",
      newest_text_version: this.newest,
      carried: version > (this.savedOn.at(-1) ?? 0) ? CARRIED : "",
    });
  }
}

let server: Server;
let occupied: boolean;

async function openTab() {
  const backend = {
    reload: (version) => server.load(version),
    save: (save) => server.save(save),
    submit: (save) => server.save(save).then(() => ({ standing: "counted" })),
  } as Partial<Backend> as Backend;
  const work = await workToOpen(await server.load(), backend.reload);
  const editor = new Store(start(work));
  const autosave = new Autosave(editor, work, backend, new LocalDraft(work));
  const follower = new CorrectionFollower(editor, work, backend, autosave, () => occupied);
  const version = () => follower.state.work.scene.text_version;
  const act = () => {
    autosave.act();
    follower.act();
  };
  /** Takes a span of version 0. */
  const link = (span: Span, id: number) => {
    act();
    editor.update((state) => edits.choose(moveTo(state, down(span, version())), [id]));
  };
  return { editor, autosave, follower, version, act, link };
}

const wait = (seconds = 5) => vi.advanceTimersByTimeAsync(1000 * seconds);
const localDrafts = () => Object.keys(localStorage).filter((key) => key.includes("unsaved")).length;
const closeTabs = () => vi.clearAllTimers();

/** One tab has changed "I" on version 0 and another "her" on version 1. The newest is 2. */
async function leaveChangesOnTwoVersions() {
  const first = await openTab();
  server.newest = 1;
  const second = await openTab();
  server.down = ["save"];
  first.link(I, THEO);
  second.link(HER, PRIYA);
  closeTabs();
  server.newest = 2;
  server.down = [];
}

beforeEach(() => {
  vi.useFakeTimers();
  server = new Server();
  occupied = false;
  vi.stubGlobal("localStorage", new FakeStorage());
});
afterEach(() => void vi.useRealTimers().restoreAllMocks());

test("a change is saved on its own text, and the place, the keys and the time go on", async () => {
  const { editor, follower, link, version } = await openTab();
  server.newest = 1;
  await wait(10);
  link(WE, THEO);
  await wait(10);
  expect([version(), editor.state.cursor]).toEqual([1, down(YOU, 1)]);
  expect(follower.state).toMatchObject({ notice: CARRIED, line: null });
  // Priya now speaks first.
  expect([NADIA, THEO, PRIYA].map((id) => editor.state.roster.get(id)?.key)).toEqual([..."123"]);
  link(YOU, NADIA);
  await wait(21);
  expect([server.savedOn, server.seconds]).toEqual([[0, 1], 40]);
  expect(server.confirmed()).toEqual({ we: [THEO], you: [NADIA] });
});

test("the text stays while the keys go on, and while a dialog is open", async () => {
  const { link, version } = await openTab();
  server.newest = 1;
  for (let key = 0; key < 10; key += 1) {
    link(I, key % 2 ? THEO : PRIYA);
    await wait(1);
  }
  occupied = true;
  await wait();
  expect(version()).toBe(0);
  occupied = false;
  await wait();
  expect([version(), server.confirmed()]).toEqual([1, { I: [THEO] }]);
});

test("a change made while the new text is on its way is not lost", async () => {
  const { link, version } = await openTab();
  server.newest = 1;
  server.delay = 10_000;
  link(I, THEO);
  await wait();
  link(HER, PRIYA);
  await wait(10);
  expect(version()).toBe(0);
  await wait(15);
  expect([version(), server.confirmed()]).toEqual([1, { I: [THEO], her: [PRIYA] }]);
});

test("a submit that waits behind the new text is about the old one", async () => {
  const { autosave, editor, link, version } = await openTab();
  server.newest = 1;
  server.delay = 10_000;
  link(I, THEO);
  await wait();
  editor.update((state) => ({ ...state, locked: "One moment" }));
  const standing = autosave.submit();
  await wait(60);
  expect([await standing, version(), server.savedOn]).toEqual(["counted", 0, [0, 0]]);
  expect(vi.getTimerCount()).toBe(0);
});

test("a conflict is merged on the text that is on screen", async () => {
  const old = await openTab();
  server.newest = 1;
  (await openTab()).link(HER, PRIYA);
  await wait();
  old.link(I, THEO);
  await wait();
  expect([server.savedOn, old.version()]).toEqual([[1, 0], 1]);
  expect(server.confirmed()).toEqual({ I: [THEO], her: [PRIYA] });
});

test("what closed tabs left is saved version by version, before anything is shown", async () => {
  await leaveChangesOnTwoVersions();
  const { follower, version } = await openTab();
  expect(follower.state.opening).toBe(true);
  await wait(0);
  expect([follower.state.opening, version(), localDrafts()]).toEqual([false, 2, 0]);
  expect([server.savedOn, server.confirmed()]).toEqual([[0, 1], { I: [THEO], her: [PRIYA] }]);
});

test.each(["save", "load"] as const)("a %s that fails half way loses nothing", async (request) => {
  await leaveChangesOnTwoVersions();
  const opening = openTab();
  if (request === "save") server.down = ["save"];
  else vi.spyOn(server, "load").mockImplementation(failAbove(0));
  const { follower, version, link } = await opening;
  await wait();
  expect([follower.state.opening, version()]).toEqual([false, 0]);
  link(WE, NADIA);
  closeTabs();
  vi.restoreAllMocks();
  server.down = [];
  await openTab();
  await wait();
  expect([server.confirmed(), localDrafts()]).toEqual([
    { I: [THEO], we: [NADIA], her: [PRIYA] },
    0,
  ]);
});

function failAbove(last: number) {
  return (version = server.newest) =>
    version > last ? Promise.reject(unreachable()) : Server.prototype.load.call(server, version);
}

test("the editor catches up by itself once the server is back", async () => {
  await leaveChangesOnTwoVersions();
  server.down = ["save"];
  const { version } = await openTab();
  await wait();
  server.down = ["load"];
  await wait();
  server.down = [];
  await wait(15);
  expect([version(), server.confirmed()]).toEqual([2, { I: [THEO], her: [PRIYA] }]);
});

test("two tabs that changed one mention on two versions wait for a choice", async () => {
  const first = await openTab();
  server.newest = 1;
  const second = await openTab();
  first.link(I, THEO);
  second.link(I, PRIYA);
  closeTabs();
  server.newest = 2;
  const { autosave, version } = await openTab();
  await wait();
  expect([autosave.phase, version()]).toEqual(["conflict", 1]);
  autosave.resolve("mine");
  await wait();
  expect([version(), server.confirmed()]).toEqual([2, { I: [PRIYA] }]);
});

test("an answer that cannot be changed opens on the newest text, and its changes wait", async () => {
  await leaveChangesOnTwoVersions();
  server.editable = false;
  const { version } = await openTab();
  await wait();
  expect([version(), localDrafts()]).toEqual([2, 2]);
  server.editable = true;
  await openTab();
  await wait();
  expect(server.confirmed()).toEqual({ I: [THEO], her: [PRIYA] });
});

test("changes that the first release stored are about the text as imported", async () => {
  const before = { span: I, entities: [NADIA], confirmed: false, unsure: false, note: "" };
  const changes = [{ span: I, before, after: { ...before, entities: [THEO], confirmed: true } }];
  localStorage.setItem(
    `dramatis/1/["bakery","${SCENE.key}",1]/unsaved/1-a`,
    JSON.stringify({ changes, people: [], entities: [] }),
  );
  server.newest = 3;
  const { version } = await openTab();
  await wait();
  expect([version(), server.savedOn, server.confirmed()]).toEqual([3, [0], { I: [THEO] }]);
});
