import { ApiError } from "../api/errors";
import { NO_HISTORY } from "../scene/history";
import type { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import { type SavePhase, SendQueue } from "../workbench/sendQueue";
import { newTabId } from "../workbench/storage";
import * as localDecisions from "./localDecisions";
import { type Backend, type Change, decisionOf, type Moved, type Review } from "./review";
import { corrected, received, type State, spansToFollow } from "./state";

/** How often to look whether another expert still has the scene. */
export const POLL_MS = 4000;

interface Rejection {
  /** A decision that the server will never take, in a sentence. */
  rejected: string;
}

/** Sends each batch of decisions at once and in order. The page shows them without waiting. */
export class Outbox extends SendQueue<Rejection> {
  /** The text is known to have been corrected, and the page does not show that yet. */
  private outdated = false;

  constructor(
    private readonly store: Store<State>,
    private readonly backend: Backend,
  ) {
    super({ rejected: "" });
    const tab = newTabId();
    const keep = () => this.set({ keptLocally: localDecisions.keep(tab, store.state) });
    keep();
    store.subscribe((now, before) => {
      const parts = ["unsaved", "conflicts", "notes", "lost", "text"] as const;
      if (parts.some((part) => now[part] !== before[part])) keep();
      if (now.unsaved.length <= before.unsaved.length) return;
      this.dismissRejection();
      void this.flush();
    });
    if (store.state.unsaved.length) void this.flush();
    else this.pollWhileHeld();
  }

  get phase(): SavePhase {
    const { unsaved, conflicts, locked } = this.store.state;
    if (!unsaved.length) return conflicts.length ? "conflict" : "saved";
    return this.state.failed?.phase ?? (locked ? "conflict" : "saving");
  }

  /** Unsaved decisions are sent only by a page that has their scene open. */
  get warnsOnLeaving(): boolean {
    return this.phase !== "saved";
  }

  leave(): void {
    this.backend.release().catch(() => "the hold lapses by itself");
  }

  /** Runs `action` if every decision has arrived, and says whether it did. */
  afterwards(action: () => Promise<void>): Promise<boolean> {
    return this.enqueue(async () => {
      if (this.store.state.unsaved.length) await this.attempt();
      if (this.phase !== "saved") return false;
      await action();
      return true;
    });
  }

  /** Takes or renews the scene. If another expert has it, it can only be read. */
  hold(): Promise<void> {
    return this.enqueue(async () => {
      await this.receive(await this.backend.hold().catch(this.reloadIfOutdated));
      this.pollWhileHeld();
    }).catch(() => {
      // The failure shows when a decision is sent, which takes the scene as well.
    });
  }

  /** Shows the scene as it is after a correction. */
  refresh(): Promise<void> {
    return this.enqueue(() => {
      this.outdated = true;
      return this.attempt();
    });
  }

  /**
   * Takes in a reply. Until its spans have been followed to a corrected text, the page keeps the
   * old text and the old revision, with which the server stores nothing.
   */
  async receive(review: Review): Promise<void> {
    const { store, backend } = this;
    const [from, to] = [store.state.review.scene.text_version, review.scene.text_version];
    if (from === to) return store.update((state) => received(state, review));
    this.outdated = true;
    const moves = new Map<string, Moved>();
    const missing = () => spansToFollow(store.state).filter((span) => !moves.has(String(span)));
    // The expert works on while a request is under way.
    while (missing().length) {
      const followed = await backend.follow(missing(), from);
      if (followed.textVersion !== to) return this.receive(await backend.get());
      for (const [span, moved] of followed.moves) moves.set(span, moved);
    }
    store.update((state) => corrected(state, review, moves));
    this.outdated = false;
  }

  /** Gives up the decisions that wait. */
  discard(): Promise<void> {
    return this.enqueue(async () => this.drop(this.store.state.unsaved.length));
  }

  dismissRejection(): void {
    this.set({ rejected: "" });
  }

  protected async sendPending(): Promise<void> {
    const { store } = this;
    if (store.state.locked || this.outdated) await this.receive(await this.backend.get());
    this.outdated = false;
    while (store.state.unsaved[0] && !store.state.locked) await this.send(store.state.unsaved[0]);
    this.pollWhileHeld();
  }

  private pollWhileHeld(): void {
    if (this.store.state.review.held_by) this.flushIn(POLL_MS);
  }

  private async send(batch: readonly Change[]): Promise<void> {
    const { review, text } = this.store.state;
    const decisions = batch.map(({ span, after }) => ({
      span,
      tags: null,
      ...(decisionOf(after) ?? { entities: null, note: "" }),
    }));
    let reply: Review;
    try {
      reply = await this.backend.decide(decisions, review.revision);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 400)) {
        return this.receive(await this.reloadIfOutdated(error));
      }
      this.drop(1);
      const words = batch[0] ? wordsOf(text, batch[0].span) : "";
      return this.set({ rejected: `Your decision on “${words}” was not saved. ${error.message}` });
    }
    const saved = (state: State) => ({ ...state, unsaved: state.unsaved.slice(1) });
    if (reply.scene.text_version === review.scene.text_version) {
      return this.store.update((state) => received(saved(state), reply));
    }
    this.store.update(saved);
    await this.receive(reply);
  }

  private readonly reloadIfOutdated = (error: unknown): Promise<Review> => {
    const outdated = error instanceof ApiError && ["held", "changed"].includes(error.code);
    return outdated ? this.backend.get() : Promise.reject(error);
  };

  /** Takes the first batches off the page, so that it never shows them as decided. */
  private drop(count: number): void {
    this.set({ failed: null });
    this.store.update((state) =>
      received(
        { ...state, unsaved: state.unsaved.slice(count), history: NO_HISTORY },
        state.review,
      ),
    );
  }
}
