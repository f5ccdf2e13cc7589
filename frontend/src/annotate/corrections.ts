/**
 * Changes are about the words on which they were made. So they are saved on that version of the
 * text, the server carries the draft over, and only then does the editor show a newer version.
 */
import type { Roster } from "../scene/roster";
import { Store } from "../scene/store";
import type { Autosave } from "./autosave";
import { LocalDraft } from "./localDraft";
import { type Place, placeAfterCorrection } from "./place";
import { type State, start } from "./state";
import type { Backend, Work } from "./work";

/** How long the annotator must have paused before the text changes. */
const PAUSE_MS = 2000;
/** The wait after a version could not be had. */
const RETRY_MS = 10_000;

/** The newest work, unless the browser holds changes to an older text: those must go first. */
export async function workToOpen(
  newest: Work,
  load: (textVersion: number) => Promise<Work>,
): Promise<Work> {
  const current = newest.scene.text_version;
  const version = new LocalDraft(newest).nextVersion(0, current);
  if (version === current || !newest.editable) return newest;
  const old = await load(version);
  return old.editable ? old : newest;
}

/** The cursor's line, before and after a correction. `roster` names its earlier speakers. */
export type ChangedLine = NonNullable<Place["changed"]> & { roster: Roster };

interface Following {
  /** What is on screen. */
  work: Work;
  /** The scene was opened on an old text, which is shown only if it cannot be left at once. */
  opening: boolean;
  /** Says that the text was corrected, until the annotator has seen it. */
  notice: string;
  line: ChangedLine | null;
}

/** Moves the editor on to a corrected text, once nothing is unsaved and the annotator pauses. */
export class CorrectionFollower extends Store<Following> {
  private lastAction = Number.NEGATIVE_INFINITY;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly editor: Store<State>,
    work: Work,
    private readonly backend: Backend,
    private readonly autosave: Autosave,
    /** Whether the annotator is in the middle of something, such as a dialog. */
    private readonly occupied: () => boolean,
  ) {
    const opening = work.scene.text_version < work.newest_text_version;
    super({ work, opening, notice: work.carried, line: null });
    autosave.subscribe(() => this.tryIn(PAUSE_MS));
    if (opening) void this.follow();
  }

  /** For every key, click, scroll and move of the pointer. */
  readonly act = (): void => {
    this.lastAction = Date.now();
  };

  readonly dismissNotice = (): void => this.update((state) => ({ ...state, notice: "" }));

  readonly dismissLine = (): void => this.update((state) => ({ ...state, line: null }));

  private get behind(): boolean {
    const { state, active } = this.autosave;
    return active && this.state.work.scene.text_version < state.newestTextVersion;
  }

  private get undisturbed(): boolean {
    if (this.editor.state.locked) return false;
    return this.state.opening || (Date.now() - this.lastAction >= PAUSE_MS && !this.occupied());
  }

  private tryIn(ms: number): void {
    if (this.behind) this.timer ??= setTimeout(() => this.follow(), ms);
  }

  private async follow(): Promise<void> {
    let wait = PAUSE_MS;
    try {
      while (this.behind && this.undisturbed && (await this.autosave.onceSaved(this.step)));
    } catch {
      // The text on screen is as good to work on as it was.
      wait = RETRY_MS;
    }
    if (this.state.opening) this.update((state) => ({ ...state, opening: false }));
    clearTimeout(this.timer);
    this.timer = undefined;
    this.tryIn(wait);
  }

  /** Goes to the next version to which the browser holds changes, or else to the newest. */
  private readonly step = async (): Promise<boolean> => {
    if (!this.behind) return false;
    const shown = this.state.work;
    const { newestTextVersion } = this.autosave.state;
    const version = new LocalDraft(shown).nextVersion(
      shown.scene.text_version + 1,
      newestTextVersion,
    );
    const work = await this.backend.reload(version);
    if (!work.editable) throw new Error(work.notice);
    if (!this.undisturbed || this.editor.state.unsaved.length) return false;
    this.show(work);
    return true;
  };

  private show(work: Work): void {
    const { opening, work: shown } = this.state;
    const before = this.editor.state;
    const fresh = start(work, before);
    const { changed, ...place } = placeAfterCorrection(
      { scene: shown.scene, state: before },
      { scene: work.scene, state: fresh },
    );
    this.autosave.replace(work, fresh);
    if (!opening) this.editor.update((state) => ({ ...state, ...place }));
    this.update((state) => ({
      ...state,
      work,
      notice: work.carried || state.notice || "An expert has corrected the text of this scene.",
      line: changed && !opening ? { ...changed, roster: before.roster } : null,
    }));
  }
}
