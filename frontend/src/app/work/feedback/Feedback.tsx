import { Empty } from "../../../ui/States";
import { sceneName } from "../../../ui/words";
import { when } from "../../format";
import { Page } from "../../parts/Page";
import { PagedTable, useList } from "../../parts/PagedTable";
import { useProject } from "../../project";

export function Feedback() {
  const { href } = useProject();
  return (
    <Page
      title="Feedback"
      lead="Where your answers differ from the labels, in scenes that are complete. Not every scene gets feedback."
    >
      <PagedTable
        label="Scenes with feedback"
        list={useList("feedback/")}
        columns={[
          {
            title: "Scene",
            cell: ({ scene, seen }) => (
              <>
                {sceneName(scene)} {!seen && <span class="badge warn">New</span>}
              </>
            ),
          },
          { title: "Submitted", cell: ({ submitted_at }) => when(submitted_at) },
          {
            title: "Open",
            kind: "actions",
            cell: ({ id, scene }) => (
              <a
                class="button"
                href={href(`feedback/${id}`)}
                aria-label={`Compare: ${sceneName(scene)}`}
              >
                Compare
              </a>
            ),
          },
        ]}
        empty={
          <Empty
            title="No feedback yet"
            actions={
              <a class="button" href={href("my-scenes")}>
                My scenes
              </a>
            }
          >
            If this project gives feedback, it comes once others have finished a scene of yours.
          </Empty>
        }
      />
    </Page>
  );
}
