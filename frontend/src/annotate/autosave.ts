import { ApiError, messageOf } from "../api/errors";
import { withLock } from "../scene/cursor";
import { NO_HISTORY } from "../scene/history";
import type { Store } from "../scene/store";
import { phaseAfter, type SavePhase, SendQueue } from "../workbench/sendQueue";
import { newTabId } from "../workbench/storage";
import { ActiveTime } from "./activeTime";
import { applied, type Change, same, subjectOf } from "./draft";
import type { LocalDraft } from "./localDraft";
import { conflictingSubjects, withMissingPeople } from "./merge";
import { BUSY, lockOf, openMentions, type State, withEntities, withShortcuts } from "./state";
import {
  type Backend,
  draftOf,
  type Order,
  type Save,
  type Saved,
  type Standing,
  type Status,
  type Time,
  type Work,
} from "./work";

/** The least time between two saves. Each renews the lease, so it is half the shortest lease. */
const INTERVAL_MS = 30_000;
/** The least time from an action to its request. */
const DELAY_MS = 400;

interface AnswerState {
  status: Status;
  /** The server's words on why the scene is not held for the annotator. */
  notice: string;
  /** The last submit, skip or discard, if it failed and the draft has not changed since. */
  failure: { outcome: string; cause: string; transient: boolean } | null;
  /** What has changed in the draft without the user's doing. */
  news: "" | "restored" | "merged";
  /** The other version, while the user chooses between the two. */
  conflict: { theirs: Work; subjects: ReadonlySet<string> } | null;
  /** As of the last reply. */
  newestTextVersion: number;
}

function stateOf({ status, notice = "", newest_text_version }: Saved) {
  return { status, notice, newestTextVersion: newest_text_version };
}

/** Keeps each change in the browser at once, and sends them to the server now and then. */
export class Autosave extends SendQueue<AnswerState> {
  private readonly tab = newTabId();
  private readonly time: ActiveTime;
  private revision: number;
  /** The version of the text on screen, which every span in the editor is about. */
  private textVersion: number;
  private sequence = 0;
  /** How many of the user's actions the server has not heard of. */
  private actions = 0;
  private lastRequest = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly editor: Store<State>,
    work: Work,
    private readonly backend: Backend,
    private readonly local: LocalDraft,
  ) {
    super({ ...stateOf(work), failure: null, news: "", conflict: null });
    this.revision = work.revision;
    this.textVersion = work.scene.text_version;
    this.time = new ActiveTime(Math.max(work.active_seconds ?? 0, local.seconds()));
    this.stopped = !work.editable;
    editor.subscribe((now, before) => {
      if (now.draft !== before.draft) this.set({ failure: null });
      if (now.unsaved !== before.unsaved && !this.stopped) this.changed();
    });
    if (work.editable) this.restore(work);
  }

  get phase(): SavePhase {
    const { conflict, failed, sending, keptLocally } = this.state;
    if (!this.editor.state.unsaved.length) return "saved";
    if (conflict) return "conflict";
    return failed?.phase ?? (sending || !keptLocally ? "saving" : "local");
  }

  get warnsOnLeaving(): boolean {
    return this.phase !== "saved" && !this.state.keptLocally;
  }

  /** False once the answer is finished with, or if it could never be changed. */
  get active(): boolean {
    return !this.stopped;
  }

  /** For every key, click and scroll: someone who only reads is at work too. */
  readonly act = (): void => {
    this.time.act();
    this.actions += 1;
    this.saveAt(this.lastRequest + INTERVAL_MS);
  };

  /** Resolves to null if it failed, or if the answer had changed and the user must look first. */
  submit(): Promise<Standing | null> {
    const send = () => this.send((save) => this.backend.submit(save));
    return this.end("Not submitted.", async () => {
      const { draft } = this.editor.state;
      const reply = await send().catch(async (error) => {
        await this.mergeAfterConflict(error);
        const { state } = this.editor;
        const asSeen = same(draft, state.draft) && !openMentions(state).length;
        return asSeen && !this.state.conflict ? send() : null;
      });
      return reply?.standing ?? null;
    });
  }

  /** Runs `action` once the draft is as saved as it can be. Resolves to null if it failed. */
  finish<T>(outcome: string, action: (request: Time & Order) => Promise<T>): Promise<T | null> {
    if (this.editor.state.unsaved.length) void this.flush();
    return this.end(outcome, () => action({ ...this.time.report(), ...this.order() }));
  }

  /** Settles the places that both versions changed. All other changes of both are kept. */
  resolve(keep: "mine" | "theirs"): void {
    const { conflict } = this.state;
    if (!conflict) return;
    const { unsaved } = this.editor.state;
    const apart = unsaved.filter((change) => !conflict.subjects.has(subjectOf(change)));
    this.set({ conflict: null });
    this.rebase(conflict.theirs, keep === "mine" ? unsaved : apart);
  }

  /** Runs `task` with no request under way. Resolves to false if the draft cannot be saved first. */
  onceSaved(task: () => Promise<boolean>): Promise<boolean> {
    // A save that has failed is tried again in its own time.
    if (this.draftIsDue() && !this.state.failed) void this.flush();
    return this.enqueue(async () => this.phase === "saved" && task());
  }

  /** Goes on with another version of the text. Only for a task of `onceSaved`. */
  replace(work: Work, state: State): void {
    this.revision = work.revision;
    this.textVersion = work.scene.text_version;
    this.set(stateOf(work));
    this.editor.update(() => state);
    this.restore(work);
  }

  leave(): void {
    if (this.stopped) return;
    this.local.keepShortcuts(this.editor.state);
    this.keepTime();
    // A save would overtake a submit that is on its way.
    if (this.editor.state.locked) return;
    const ignore = () => "the browser still has it";
    if (this.draftIsDue()) this.backend.save(this.request()).catch(ignore);
    // Apart from the draft, which may be too large to outlive the page.
    if (this.timeIsDue()) this.backend.reportTime?.(this.time.report(), false).catch(ignore);
  }

  dismissNews(): void {
    this.set({ news: "" });
  }

  protected sendPending(): Promise<void> {
    return this.sendWhatIsDue().catch((error) => this.mergeAfterConflict(error));
  }

  private async sendWhatIsDue(): Promise<void> {
    const { backend, time, actions } = this;
    let reply: Saved;
    if (this.draftIsDue()) {
      this.starting();
      reply = await this.send((save) => backend.save(save));
      this.revision = reply.revision;
    } else if (this.timeIsDue() && backend.reportTime) {
      const report = time.report();
      this.starting();
      reply = await backend.reportTime(report, actions > 0);
      time.acknowledge(report, reply.active_seconds);
    } else return;
    this.actions -= actions;
    this.accepted(reply);
  }

  private starting(): void {
    this.lastRequest = Date.now();
    this.keepTime();
  }

  /** Takes down the notices that a good reply has made untrue. */
  private accepted(reply: Saved): void {
    let { failure } = this.state;
    if (reply.status === "submitted") failure = null;
    else if (failure?.transient) failure = { ...failure, cause: "You can try again now." };
    this.set({ ...stateOf(reply), failure });
    this.editor.update((now) => (now.locked === BUSY ? now : withLock(now, "")));
  }

  /** Saves no more once `action` gives a result. */
  private end<T>(outcome: string, action: () => Promise<T | null>): Promise<T | null> {
    this.set({ failure: null });
    return this.enqueue(async () => {
      try {
        const result = await action();
        if (result === null) return null;
        this.editor.update((state) => ({ ...state, unsaved: [] }));
        this.stop();
        this.local.clear();
        return result;
      } catch (error) {
        const transient = phaseAfter(error) !== "refused";
        this.set({ failure: { outcome, cause: messageOf(error), transient } });
        // Whether the draft can be saved is another question.
        if (transient) this.fail(error);
        else this.saveAt(Date.now());
        return null;
      }
    });
  }

  private draftIsDue(): boolean {
    return this.editor.state.unsaved.length > 0 && !this.state.conflict && !this.stopped;
  }

  /** Reading an answer that one has submitted is no work. */
  private timeIsDue(): boolean {
    const unfinished = this.state.status === "open" || this.state.status === "lapsed";
    const news = this.actions > 0 || this.time.report().active_seconds > 0;
    return unfinished && news && !this.stopped;
  }

  private keepTime(): void {
    const { seconds_before, active_seconds } = this.time.report();
    if (this.draftIsDue() || this.timeIsDue()) {
      this.local.keepSeconds(seconds_before + active_seconds);
    }
  }

  private saveAt(time: number): void {
    this.flushIn(Math.max(time - Date.now(), DELAY_MS));
  }

  private changed(): void {
    const { unsaved: changes, draft, entities } = this.editor.state;
    const keptLocally = this.local.keep(this.textVersion, this.tab, {
      changes,
      people: draft.people,
      entities,
    });
    this.set({ keptLocally });
    // A change goes at once if the browser could not keep it, or if it may mend a refused draft.
    const urgent = !keptLocally || this.phase === "refused";
    if (changes.length) this.saveAt(urgent ? Date.now() : this.lastRequest + INTERVAL_MS);
  }

  private order(): Order {
    this.sequence += 1;
    return { tab: this.tab, sequence: this.sequence };
  }

  private request(): Save {
    const { revision, textVersion: text_version } = this;
    const content = this.editor.state.draft;
    return { revision, text_version, content, ...this.order(), ...this.time.report() };
  }

  private async send<T>(call: (save: Save) => Promise<T & Partial<Saved>>): Promise<T> {
    const sent = this.editor.state.unsaved.length;
    const request = this.request();
    const reply = await call(request);
    this.time.acknowledge(request, reply.active_seconds);
    this.editor.update((state) => ({ ...state, unsaved: state.unsaved.slice(sent) }));
    return reply;
  }

  private restore(work: Work): void {
    const found = this.local.take(this.textVersion);
    const unsaved = found.flatMap((one) => one.changes);
    const saved = this.editor.state.draft;
    const people = found.flatMap((one) => one.people);
    const entities = found.flatMap((one) => one.entities);
    const draft = applied(saved, withMissingPeople(saved, unsaved, people));
    if (same(draft, saved)) return;
    this.editor.update((state) => {
      const next = withShortcuts({ ...withEntities(state, entities), draft, unsaved });
      return { ...next, cursor: openMentions(next)[0]?.span ?? next.cursor };
    });
    this.merge(work);
    if (!this.state.conflict) this.set({ news: "restored" });
  }

  private async mergeAfterConflict(error: unknown): Promise<void> {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    this.merge(await this.backend.reload(this.textVersion));
  }

  /** Takes in a version from the server, unless that would overwrite anyone's work. */
  private merge(theirs: Work): void {
    const { unsaved } = this.editor.state;
    if (!theirs.editable) {
      this.lock(theirs);
      throw new ApiError(409, "locked", lockOf(theirs));
    }
    const subjects = conflictingSubjects(draftOf(theirs), unsaved);
    if (subjects.size) this.set({ conflict: { theirs, subjects } });
    else this.rebase(theirs, unsaved);
  }

  private lock(theirs: Work): void {
    const locked = lockOf(theirs);
    this.set({ status: theirs.status });
    if (theirs.status !== "submitted") {
      this.editor.update((state) => ({ ...state, locked }));
      return;
    }
    // Changes left on screen would pass for the answer that counts.
    this.stop();
    this.editor.update((state) => {
      const draft = draftOf(theirs);
      const next = { ...withEntities(state, theirs.entities), draft, unsaved: [] };
      return withShortcuts({ ...next, locked });
    });
  }

  private rebase(theirs: Work, changes: readonly Change[]): void {
    const base = draftOf(theirs);
    const mine = this.editor.state.draft;
    const unsaved = withMissingPeople(base, changes, mine.people);
    const draft = applied(base, unsaved);
    const differs = !same(draft, mine);
    this.revision = theirs.revision;
    this.set({ ...stateOf(theirs), news: differs ? "merged" : this.state.news });
    this.editor.update((state) => {
      // Old steps know nothing of the other version's mentions, and could break its sets.
      const history = differs ? NO_HISTORY : state.history;
      return withShortcuts({ ...withEntities(state, theirs.entities), draft, unsaved, history });
    });
    if (unsaved.length) this.saveAt(Date.now());
  }
}
