import { ApiError, messageOf } from "../api/errors";
import { NO_HISTORY } from "../scene/history";
import { phaseAfter, RETRY_MS, type SavePhase } from "../scene/saving";
import { Store } from "../scene/store";
import type { Backend, Review } from "./review";
import { type Change, received, type State } from "./state";

export interface Sending {
  phase: SavePhase;
  /** The server's words, if it refused. */
  problem: string;
}

/** Sends decisions one at a time and in order. The page shows them without waiting. */
export class Outbox extends Store<Sending> {
  private queue: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly store: Store<State>,
    private readonly backend: Backend,
  ) {
    super({ phase: "saved", problem: "" });
    let waiting = 0;
    store.subscribe(() => {
      const more = store.state.unsaved.length > waiting;
      waiting = store.state.unsaved.length;
      if (!more) return;
      const calm = this.state.phase === "saved" || this.state.phase === "refused";
      if (calm) this.update(() => ({ phase: "saving", problem: "" }));
      void this.flush();
    });
  }

  readonly flush = (): Promise<void> => this.inTurn(() => this.drain());

  /** Runs `action` once every decision has arrived. Fails if one has not. */
  afterwards<T>(action: () => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      await this.drain();
      if (this.store.state.unsaved.length)
        throw new Error("Your last decisions are not saved yet.");
      return action();
    });
  }

  /** Takes or renews the scene. If another expert has it, it can only be read. */
  hold(): Promise<void> {
    return this.inTurn(() => this.backend.hold().then(this.receive)).catch((error) => {
      // Any other failure shows when a decision is sent, which takes the scene as well.
      if (isHeld(error)) this.refused(error);
    });
  }

  readonly receive = (review: Review): void => {
    this.store.update((state) => received(state, review));
    if (this.state.phase === "conflict") this.update(() => ({ phase: "saved", problem: "" }));
  };

  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => "the caller has the error");
    return result;
  }

  private async drain(): Promise<void> {
    clearTimeout(this.timer);
    for (let next = this.store.state.unsaved[0]; next; next = this.store.state.unsaved[0]) {
      try {
        const review = await this.send(next);
        this.store.update((state) =>
          received({ ...state, unsaved: state.unsaved.slice(1) }, review),
        );
        this.update(() => ({
          phase: this.store.state.unsaved.length ? "saving" : "saved",
          problem: "",
        }));
      } catch (error) {
        const phase = phaseAfter(error);
        if (phase === "refused") return this.refused(error);
        this.update(() => ({ phase, problem: "" }));
        this.timer = setTimeout(this.flush, RETRY_MS);
        return;
      }
    }
  }

  private send(changes: readonly Change[]): Promise<Review> {
    const decisions = changes.map(({ span, after }) => ({
      span,
      entities: after?.how === "expert" ? after.entities : null,
    }));
    return this.backend.decide(
      decisions,
      changes.find(({ after }) => after?.note)?.after?.note ?? "",
    );
  }

  /** Takes back what the server will not have, so that the page never shows it as decided. */
  private refused(error: unknown): void {
    const lost = this.store.state.unsaved.length > 0;
    this.store.update((state) => {
      const history = lost ? NO_HISTORY : state.history;
      const next = received({ ...state, unsaved: [], history }, state.review);
      return isHeld(error) ? { ...next, locked: messageOf(error) } : next;
    });
    const problem = lost ? messageOf(error) : "";
    this.update(() => ({ phase: isHeld(error) ? "conflict" : "refused", problem }));
  }
}

function isHeld(error: unknown): boolean {
  return error instanceof ApiError && error.code === "held";
}
