import { Page } from "../parts/Page";
import { useProject } from "../project";

export function Overview() {
  const project = useProject();
  return (
    <Page
      title={project.name}
      actions={
        <a class="button primary" href={project.href("annotate")}>
          Start annotating
        </a>
      }
    />
  );
}
