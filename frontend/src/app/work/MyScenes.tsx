import type { Schemas } from "../../api/client";
import { Empty } from "../../ui/States";
import { sceneName } from "../../ui/words";
import { number, when } from "../format";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import type { Column } from "../parts/Table";
import { useProject } from "../project";
import { News } from "./News";

type Answer = Schemas["AnswerSummary"];

const STATUSES: Record<Answer["status"], [words: string, tone: string]> = {
  open: ["In progress", "warn"],
  lapsed: ["Left unfinished", "warn"],
  submitted: ["Submitted", "good"],
  revising: ["Changes not submitted", "warn"],
  skipped: ["Skipped", ""],
};

export const ANSWER_COLUMNS: Column<Answer>[] = [
  {
    title: "Scene",
    cell: ({ scene, is_partial }) => (
      <>
        {sceneName(scene)} {is_partial && <span class="badge">Some words only</span>}
      </>
    ),
  },
  {
    title: "State",
    cell: ({ status }) => <span class={`badge ${STATUSES[status][1]}`}>{STATUSES[status][0]}</span>,
  },
  { title: "Submitted", cell: (answer) => when(answer.submitted_at) },
  { title: "Mentions", kind: "number", cell: (answer) => number(answer.mentions) },
  { title: "Open", kind: "actions", cell: (answer) => <Open {...answer} /> },
];

function Open({ id, scene, status, editable }: Answer) {
  const { href } = useProject();
  if (status === "skipped") return null;
  const verb = !editable ? "Read" : status === "submitted" ? "Revise" : "Continue";
  return (
    <a class="button" href={href(`annotate/${id}`)} aria-label={`${verb}: ${sceneName(scene)}`}>
      {verb}
    </a>
  );
}

export function MyScenes() {
  const { href, archived } = useProject();
  const list = useList("answers/");
  const annotate = !archived && (
    <a class="button primary" href={href("annotate")}>
      {list.data?.count ? "Continue annotating" : "Start annotating"}
    </a>
  );
  return (
    <Page
      title="My scenes"
      lead="You can revise a scene that you have submitted, until an expert has decided on it, or you have read a reply or feedback about it."
      actions={list.data?.count ? annotate : null}
    >
      <News linksToSeen />
      <PagedTable
        label="My scenes"
        list={list}
        columns={ANSWER_COLUMNS}
        empty={
          <Empty title="You have not labelled a scene yet" actions={annotate}>
            Each one that you open is listed here.
          </Empty>
        }
      />
    </Page>
  );
}
