import { say } from "../scene/cursor";
import { Store } from "../scene/store";
import { UiState } from "../workbench/uiState";
import { Autosave } from "./autosave";
import { CorrectionFollower } from "./corrections";
import { FaultReports } from "./faultReports";
import { LocalDraft } from "./localDraft";
import { start } from "./state";
import type { Backend, Work } from "./work";

/** The stores behind one open answer. They last through any correction of its text. */
export function setUp(work: Work, backend: Backend) {
  const local = new LocalDraft(work);
  const editor = new Store(start(work, local.shortcuts()));
  const autosave = new Autosave(editor, work, backend, local);
  const follower = new CorrectionFollower(editor, work, backend, autosave, isOccupied);
  const confirm = () => editor.update((now) => say(now, "✓ Reported. Thank you."));
  const reports = backend.reportFault && new FaultReports(local, backend.reportFault, confirm);
  return { editor, autosave, follower, reports, ui: new UiState() };
}

/** In a dialog, searching for someone, or dragging across words. */
function isOccupied(): boolean {
  return Boolean(document.querySelector("dialog[open], .panel input:focus, .workbench :active"));
}
