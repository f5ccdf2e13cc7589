import { useState } from "preact/hooks";
import { projectClient } from "../api/projectClient";
import { CorrectionDialog } from "../correct/CorrectionDialog";
import { CorrectionsDialog } from "../correct/Corrections";
import type { FaultReport } from "../correct/server";
import { moveTo } from "../scene/cursor";
import type { Store } from "../scene/store";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/useLoad";
import type { UiState } from "../workbench/uiState";
import { FaultNotice } from "./FaultNotice";
import type { Outbox } from "./outbox";
import { nearLine, type State } from "./state";

/** Fixed when the dialog opens, since the text on the page may change while it is open. */
interface Target {
  textVersion: number;
  line: number | null;
  fault?: FaultReport;
}

/** Correcting the scene's text from the page: the commands, the fault reports and the dialogs. */
export function useCorrecting(store: Store<State>, outbox: Outbox, ui: UiState) {
  const { project, scene } = store.state.review;
  const { slug } = project;
  const [target, setTarget] = useState<Target | "list" | null>(null);
  const faults = useLoad(
    () => projectClient(slug).all("faults/", { scene: scene.id }),
    String(scene.text_version),
  );

  const correct = (line: number | null) =>
    setTarget({ line, textVersion: store.state.review.scene.text_version });
  const commands = {
    correctLine: () => correct(store.state.cursor?.[0] ?? 0),
    correctTitle: () => correct(null),
    corrections: () => setTarget("list"),
  };
  const onCorrected = async () => {
    const line = store.state.cursor?.[0] ?? 0;
    await outbox.refresh();
    store.update((now) => (now.cursor ? now : moveTo(now, nearLine(now, line))));
  };
  const onClose = () => {
    setTarget(null);
    // The dialog gives the focus back as it goes, perhaps to a button that Space would press.
    requestAnimationFrame(ui.focusText);
  };

  const shared = { slug, scene: scene.id, onClose, onCorrected };
  return {
    commands,
    notice: (
      <FaultNotice
        slug={slug}
        faults={faults}
        onCorrect={(fault) =>
          setTarget({ line: fault.utterance, textVersion: fault.text_version, fault })
        }
        onDone={ui.focusText}
      />
    ),
    dialog:
      target === "list" ? (
        <CorrectionsDialog {...shared}>
          <Button onClick={commands.correctTitle}>Correct the title…</Button>
          <Button onClick={commands.correctLine}>Correct a line…</Button>
        </CorrectionsDialog>
      ) : (
        target && <CorrectionDialog {...shared} {...target} />
      ),
  };
}
