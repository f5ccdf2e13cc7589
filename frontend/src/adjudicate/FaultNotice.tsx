import { useState } from "preact/hooks";
import { messageOf } from "../api/errors";
import { projectClient } from "../api/projectClient";
import { QuotedLine } from "../correct/QuotedLine";
import type { FaultReport } from "../correct/server";
import { Button } from "../ui/Button";
import { Notice } from "../ui/States";
import type { Loaded } from "../ui/useLoad";

interface Props {
  slug: string;
  faults: Loaded<FaultReport[]>;
  onCorrect: (fault: FaultReport) => void;
  /** Called when a button has gone, which had the focus. */
  onDone: () => void;
}

/** The scene's open fault reports, one at a time, so that they leave room for the text. */
export function FaultNotice({ slug, faults: { data = [], reload }, onCorrect, onDone }: Props) {
  const [turns, setTurns] = useState(0);
  const [failure, setFailure] = useState("");
  const place = turns % data.length;
  const fault = data[place];
  if (!fault) return null;
  const dismiss = async () => {
    setFailure("");
    try {
      await projectClient(slug).delete(`faults/${fault.id}/`);
      reload();
      onDone();
    } catch (error) {
      setFailure(`It was not dismissed. ${messageOf(error)}`);
    }
  };
  const actions = (
    <>
      {fault.utterance !== null && <Button onClick={() => onCorrect(fault)}>Correct…</Button>}
      <Button onClick={dismiss}>Dismiss</Button>
      {data.length > 1 && <Button onClick={() => setTurns(place + 1)}>Next report</Button>}
    </>
  );
  return (
    <Notice actions={actions}>
      <span class="fault">
        <b>Reported{data.length > 1 && ` (${place + 1} of ${data.length})`}:</b>{" "}
        <bdi>{fault.note}</bdi>
      </span>
      {fault.utterance === null ? "The line has been deleted. " : <QuotedLine line={fault} />}
      {failure && <b role="alert">{failure}</b>}
    </Notice>
  );
}
