import { type SavePhase, SendQueue } from "../workbench/sendQueue";
import { newTabId } from "../workbench/storage";
import type { LocalDraft } from "./localDraft";
import type { FaultReport } from "./work";

/** `id` only names the report in the browser's storage. */
export type UnsentReport = FaultReport & { id: string };

/** The annotator's fault reports on their way. The browser keeps each until the server has it. */
export class FaultReports extends SendQueue<{ waiting: readonly UnsentReport[] }> {
  constructor(
    private readonly local: LocalDraft,
    private readonly send: (report: FaultReport) => Promise<void>,
    private readonly onSent: () => void,
  ) {
    super({ waiting: local.reports() });
    if (this.state.waiting.length) void this.flush();
  }

  get phase(): SavePhase {
    return this.state.waiting.length ? (this.state.failed?.phase ?? "saving") : "saved";
  }

  get warnsOnLeaving(): boolean {
    return this.phase !== "saved" && !this.state.keptLocally;
  }

  add(report: FaultReport): void {
    const unsent = { ...report, id: newTabId() };
    const keptLocally = this.local.keepReport(unsent.id, unsent);
    this.set({ waiting: [...this.state.waiting, unsent], keptLocally });
    void this.flush();
  }

  /** Gives up the report that the server has refused. */
  discard(): void {
    const [first] = this.state.waiting;
    if (first) this.forget(first.id);
    this.set({ failed: null });
    void this.flush();
  }

  /** Each report was sent as it was made, and is sent again when the scene is next opened. */
  leave(): void {}

  protected async sendPending(): Promise<void> {
    for (const { id, ...report } of this.state.waiting) {
      await this.send(report);
      this.forget(id);
      this.onSent();
    }
  }

  private forget(id: string): void {
    this.local.keepReport(id, null);
    this.set({ waiting: this.state.waiting.filter((one) => one.id !== id) });
  }
}
