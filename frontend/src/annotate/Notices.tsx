import { Button } from "../ui/Button";
import { Notice } from "../ui/States";
import { SaveFailure, useSendQueue, whereKept } from "../workbench/Saving";
import type { Autosave } from "./autosave";
import type { FaultReports } from "./faultReports";

interface Props {
  autosave: Autosave;
  /** Why the answer cannot be changed; empty if it can. */
  readOnly: string;
  onDiscard: (() => void) | undefined;
}

/** What the annotator must know about the answer as a whole. */
export function Notices({ autosave, readOnly, onDiscard }: Props) {
  const { phase, state } = autosave;
  const { status, notice, failure, news } = state;
  const kept = `Your work is ${whereKept(state)}`;
  if (readOnly) return <Notice>{phase === "saved" ? readOnly : `${readOnly} ${kept}.`}</Notice>;
  return (
    <>
      {failure && (
        <Notice tone="bad">
          {failure.outcome} {failure.cause}
        </Notice>
      )}
      <SaveFailure queue={autosave} kept={kept} />
      {news && (
        <Notice actions={<Button onClick={() => autosave.dismissNews()}>OK</Button>}>
          {news === "restored"
            ? "Changes that had not reached the server were restored from this browser."
            : "This scene was also changed in another tab or on another device. Those changes are now here too."}
        </Notice>
      )}
      {notice && <Notice>{notice}</Notice>}
      {status === "submitted" && (
        <Notice>You have submitted this scene. You can still change it and submit again.</Notice>
      )}
      {status === "revising" && (
        <Notice
          tone="warn"
          actions={onDiscard && <Button onClick={onDiscard}>Discard changes</Button>}
        >
          Your earlier answer stands until you submit these changes.
        </Notice>
      )}
    </>
  );
}

/** Says nothing unless a report has failed to go. */
export function UnsentReports({ reports }: { reports: FaultReports }) {
  const state = useSendQueue(reports);
  const { waiting } = state;
  const subject = waiting.length > 1 ? `Your ${waiting.length} reports are` : "Your report is";
  const kept = `${subject} ${whereKept(state)}`;
  if (reports.phase === "offline") {
    return <Notice tone="warn">{kept}, and will be sent when the server is back.</Notice>;
  }
  return (
    <SaveFailure queue={reports} kept={`Your report “${waiting[0]?.note}” is ${whereKept(state)}`}>
      <Button onClick={() => reports.discard()}>Discard the report</Button>
    </SaveFailure>
  );
}
