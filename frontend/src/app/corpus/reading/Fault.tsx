import { CorrectionDialog } from "../../../correct/CorrectionDialog";
import { Dialog } from "../../../ui/Dialog";
import { useLoad } from "../../../ui/useLoad";
import { Await } from "../../parts/Await";
import { useProject } from "../../project";

interface Props {
  scene: number;
  fault: number;
  onClose: () => void;
  onCorrected: () => void;
}

/** The correction of a reported line, or why there is none to make. */
export function Fault({ scene, fault, ...closing }: Props) {
  const { slug, client, href } = useProject();
  const reports = useLoad(() => client.all("faults/", { scene }), `${scene} ${fault}`);
  const report = reports.data?.find(({ id }) => id === fault);
  if (!reports.data && !reports.error) return null;
  if (report && report.utterance !== null) {
    return (
      <CorrectionDialog
        slug={slug}
        scene={scene}
        textVersion={report.text_version}
        line={report.utterance}
        fault={report}
        {...closing}
      />
    );
  }
  return (
    <Dialog title="A reported fault" onClose={closing.onClose}>
      <Await loaded={reports}>
        {() => (
          <p>
            {report
              ? "The line that it is about has been deleted. You can dismiss the report in the queue."
              : "This report has been corrected or dismissed already."}
          </p>
        )}
      </Await>
      <div class="actions">
        <a class="button" href={href("queue")}>
          Go to the queue
        </a>
      </div>
    </Dialog>
  );
}
