import { Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";

/** Adjudicating does not lead to a scene in which only a fault report waits. */
export function Reported() {
  const { href } = useProject();
  const reports = useGet("faults/", { page_size: 1 }).data?.count;
  if (!reports) return null;
  const queue = (
    <a class="button" href={href("queue")}>
      Open the queue
    </a>
  );
  return (
    <Notice actions={queue}>Annotators have reported {count(reports, "fault")} in the text.</Notice>
  );
}
