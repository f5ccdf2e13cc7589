import { Notice } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { count } from "../../../ui/words";
import { hasAlert } from "../../people/annotators/measures";
import { useProject } from "../../project";

/** On the overview, so that an admin sees trouble without looking for it. */
export function Alerts() {
  const { client, href } = useProject();
  const { data: withAlerts } = useLoad(async () => {
    const [checks, studies] = await Promise.all([
      client.get("checks/", { page_size: 1 }),
      client.get("studies/", { page_size: 1 }),
    ]);
    // Scoring every answer is not worth it for a team that checks nobody.
    if (!checks.count && !studies.count) return 0;
    const people = await client.all("annotators/");
    return people.filter(hasAlert).length;
  });
  if (!withAlerts) return null;
  const review = (
    <a class="button" href={href("annotators")}>
      Review annotators
    </a>
  );
  return (
    <Notice tone="warn" actions={review}>
      There is an alert about {count(withAlerts, "annotator")}, and their answers still count.
    </Notice>
  );
}
