import { ApiError, messageOf } from "../api/errors";
import { NO_HISTORY } from "../scene/history";
import { phaseAfter, RETRY_MS, type SavePhase } from "../scene/saving";
import { Store } from "../scene/store";
import { applied, type Change, same, subjectOf } from "./draft";
import { clashes, completed } from "./merge";
import type { Shelf } from "./shelf";
import { lockOf, meet, openMentions, reseated, type State } from "./state";
import { type Backend, draftOf, type Save, type Standing, type Status, type Work } from "./work";

const DELAY_MS = 400;
/** A longer pause between two actions is a break, and does not count as work. */
const PAUSE_MS = 60_000;

export interface Saving {
  phase: SavePhase;
  status: Status;
  /** The server's words, if it refused. */
  problem: string;
  /** What has changed in the draft without the user's doing. */
  news: "" | "restored" | "merged";
  /** Whether the browser holds a copy of what the server lacks. */
  shelved: boolean;
  /** The other version, while the user chooses between the two. */
  conflict: { theirs: Work; subjects: ReadonlySet<string> } | null;
}

/** Sends the editor's changes to the server, and keeps them in the browser until they arrive. */
export class Autosave extends Store<Saving> {
  // Sorts by age. `crypto.randomUUID` is missing on plain HTTP.
  private readonly tab = `${Date.now()}-${Math.random().toString(36).slice(2, 10)}`;
  private revision: number;
  private sequence = 0;
  private activeMs = 0;
  private lastAction = Date.now();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private stopped = false;

  constructor(
    private readonly editor: Store<State>,
    work: Work,
    private readonly backend: Backend,
    private readonly shelf: Shelf,
  ) {
    const { status } = work;
    super({ phase: "saved", status, problem: "", news: "", shelved: true, conflict: null });
    this.revision = work.revision;
    let seen = editor.state.unsaved;
    editor.subscribe(() => {
      const now = Date.now();
      if (now - this.lastAction < PAUSE_MS) this.activeMs += Math.max(0, now - this.lastAction);
      this.lastAction = now;
      if (editor.state.unsaved === seen) return;
      seen = editor.state.unsaved;
      this.changed();
    });
    if (work.editable) this.restore(work);
  }

  /** Resolves to null if the answer had changed elsewhere, and the user must look first. */
  submit(): Promise<Standing | null> {
    return this.inTurn(async () => {
      try {
        const send = () => this.send((save) => this.backend.submit(save));
        const { draft } = this.editor.state;
        const reply = await send().catch(async (error) => {
          if (!isConflict(error)) throw error;
          this.meetVersion(await this.backend.reload());
          const { state } = this.editor;
          const asSeen = same(draft, state.draft) && !openMentions(state).length;
          return asSeen && !this.state.conflict ? send() : null;
        });
        if (reply) this.stop();
        return reply?.standing ?? null;
      } catch (error) {
        if (this.editor.state.unsaved.length) this.failed(error);
        throw error;
      }
    });
  }

  /** Runs `action` once the draft is as saved as it can be, and saves no more if it succeeds. */
  finish<T>(action: () => Promise<T>): Promise<T> {
    void this.save();
    return this.inTurn(async () => {
      const result = await action();
      this.stop();
      return result;
    });
  }

  /** Settles the places that both versions changed. All other changes of both are kept. */
  resolve(keep: "mine" | "theirs"): void {
    const { conflict } = this.state;
    if (!conflict) return;
    const { unsaved } = this.editor.state;
    const apart = unsaved.filter((change) => !conflict.subjects.has(subjectOf(change)));
    this.set({ conflict: null, phase: "saving" });
    this.rebase(conflict.theirs, keep === "mine" ? unsaved : apart);
  }

  /** A last try as the page closes, which cannot wait for its turn. */
  leave(): void {
    if (!this.stopped) this.shelf.keepSeating(this.editor.state);
    if (this.due()) this.backend.save(this.request()).catch(() => "it is still on the shelf");
  }

  readonly save = (): Promise<void> => {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async () => {
      if (!this.due()) return;
      try {
        await this.send((save) => this.backend.save(save)).then(
          ({ revision, status }) => {
            this.revision = revision;
            this.set({ status, phase: this.editor.state.unsaved.length ? "saving" : "saved" });
          },
          async (error) => {
            if (!isConflict(error)) throw error;
            this.meetVersion(await this.backend.reload());
          },
        );
      } catch (error) {
        this.failed(error);
      }
    });
  };

  dismissNews(): void {
    this.set({ news: "" });
  }

  private stop(): void {
    this.editor.update((state) => ({ ...state, unsaved: [] }));
    this.stopped = true;
    this.shelf.keepSeating(null);
    clearTimeout(this.timer);
  }

  private due(): boolean {
    return this.editor.state.unsaved.length > 0 && !this.state.conflict && !this.stopped;
  }

  private set(fields: Partial<Saving>): void {
    this.update((state) => ({ ...state, ...fields }));
  }

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => "the caller has the error");
    return result;
  }

  private changed(): void {
    const { unsaved: changes, draft, entities } = this.editor.state;
    const shelved = this.shelf.keep(this.tab, { changes, people: draft.people, entities });
    const { phase } = this.state;
    this.set({ shelved, phase: !changes.length ? "saved" : phase === "saved" ? "saving" : phase });
    if (changes.length) this.timer ??= setTimeout(this.save, DELAY_MS);
  }

  private failed(error: unknown): void {
    const phase = phaseAfter(error);
    this.set({ phase, problem: messageOf(error) });
    if (phase !== "refused") this.timer ??= setTimeout(this.save, RETRY_MS);
  }

  private request(): Save {
    this.sequence += 1;
    const { revision, tab, sequence } = this;
    const active_seconds = Math.floor(this.activeMs / 1000);
    return { revision, tab, sequence, content: this.editor.state.draft, active_seconds };
  }

  private async send<T>(call: (save: Save) => Promise<T>): Promise<T> {
    const sent = this.editor.state.unsaved.length;
    const request = this.request();
    const reply = await call(request);
    this.activeMs -= request.active_seconds * 1000;
    this.editor.update((state) => ({ ...state, unsaved: state.unsaved.slice(sent) }));
    return reply;
  }

  private restore(work: Work): void {
    const found = this.shelf.take();
    const unsaved = found.flatMap((one) => one.changes);
    const saved = this.editor.state.draft;
    const draft = applied(
      saved,
      completed(
        saved,
        unsaved,
        found.flatMap((one) => one.people),
      ),
    );
    if (same(draft, saved)) return;
    this.editor.update((state) => {
      const met = meet(
        state,
        found.flatMap((one) => one.entities),
      );
      const next = reseated({ ...met, draft, unsaved });
      return { ...next, cursor: openMentions(next)[0]?.span ?? next.cursor };
    });
    this.meetVersion(work);
    if (!this.state.conflict) this.set({ news: "restored" });
  }

  /** Takes in a version from the server, unless that would overwrite anyone's work. */
  private meetVersion(theirs: Work): void {
    const { unsaved } = this.editor.state;
    if (!theirs.editable) {
      this.editor.update((state) => ({ ...state, locked: lockOf(theirs) }));
      throw new ApiError(409, "locked", lockOf(theirs));
    }
    const subjects = clashes(draftOf(theirs), unsaved);
    if (subjects.size) this.set({ phase: "conflict", conflict: { theirs, subjects } });
    else this.rebase(theirs, unsaved);
  }

  private rebase(theirs: Work, changes: readonly Change[]): void {
    const base = draftOf(theirs);
    const mine = this.editor.state.draft;
    const unsaved = completed(base, changes, mine.people);
    const draft = applied(base, unsaved);
    const differs = !same(draft, mine);
    this.revision = theirs.revision;
    this.set({ status: theirs.status, news: differs ? "merged" : this.state.news });
    this.editor.update((state) => {
      // Old steps know nothing of the other version's mentions, and could break its sets.
      const history = differs ? NO_HISTORY : state.history;
      return reseated({ ...meet(state, theirs.entities), draft, unsaved, history });
    });
  }
}

function isConflict(error: unknown): boolean {
  return error instanceof ApiError && error.status === 409;
}
