import { UnsentNotices } from "../../adjudicate/Unsent";
import type { Schemas } from "../../api/client";
import { Empty, Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { ChoiceFilter, useChoice } from "../parts/filters";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { SceneLink } from "../parts/SceneLink";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { FaultReports } from "./FaultReports";

const AUDITS = { yes: "Scenes with audits" };

export function Queue() {
  const { slug, href, can, archived } = useProject();
  const audits = Boolean(useChoice("audits", AUDITS));
  const list = useList("queue/", { audits });
  const faults = useList("faults/");
  const waiting = list.data?.count ?? 0;
  return (
    <Page
      title="Queue"
      lead="The scenes that wait for an expert. Disputes come first, since they keep a scene from being complete."
      actions={
        waiting > 0 &&
        !audits &&
        !archived && (
          <a class="button primary" href={href("adjudicate")}>
            Start adjudicating
          </a>
        )
      }
    >
      <UnsentNotices slug={slug} />
      <Replaced />
      <FaultReports list={faults} onCorrected={list.reload} />
      <div class="filters">
        <ChoiceFilter name="audits" label="Show" any="Everything" options={AUDITS} />
      </div>
      <PagedTable
        label="Scenes that wait"
        list={list}
        columns={[
          { title: "Scene", cell: ({ scene }) => <SceneLink scene={scene} /> },
          { title: "Why it waits", cell: (row) => <Reasons {...row} /> },
        ]}
        empty={
          <Empty
            title={`${audits ? "No audit" : faults.data?.count ? "No scene" : "Nothing"} waits for you`}
          >
            Scenes arrive here when annotators disagree. Those that you annotated yourself go to
            another expert, unless{" "}
            {can("admin") ? <a href={href("settings")}>the settings</a> : "the project's settings"}{" "}
            allow both.
          </Empty>
        }
      />
      {waiting > 0 && (
        <p class="note">
          A <strong>dispute</strong> is a mention on which the answers differ. An{" "}
          <strong>audit</strong> is a spot check of a settled label. A <strong>flag</strong> means
          that an annotator was unsure.
          {list.data?.results.some(({ questions }) => questions > 0) && (
            <>
              {" "}
              A <strong>question</strong> is an annotator's answer to a reply, or a flag in a check
              or an extra answer.
            </>
          )}
          {list.data?.results.some(({ rechecks }) => rechecks > 0) && (
            <>
              {" "}
              A mention needs <strong>another look</strong> when a correction of the text puts it in
              doubt.
            </>
          )}
        </p>
      )}
    </Page>
  );
}

function Replaced() {
  const { data } = useGet("queue/replaced/");
  return (
    <>
      {data?.results.map(({ scene, span, words, by, more }) => (
        <Notice key={scene.id} tone="warn">
          <bdi>{by}</bdi> replaced your decision on “<bdi>{words}</bdi>”
          {more > 0 && ` and ${more} more`} in <SceneLink scene={scene} span={span} />.
        </Notice>
      ))}
    </>
  );
}

function Reasons(row: Schemas["Waiting"]) {
  const { disputes, audits, rechecks, flags, questions, stranded, held_by } = row;
  return (
    <div class="actions">
      {disputes > 0 && <span class="badge bad">{count(disputes, "dispute")}</span>}
      {audits > 0 && <span class="badge warn">{count(audits, "audit")}</span>}
      {rechecks > 0 && <span class="badge warn">{rechecks} for another look</span>}
      {flags > 0 && <span class="badge">{count(flags, "flag")}</span>}
      {questions > 0 && <span class="badge">{count(questions, "question")}</span>}
      {stranded && <span class="badge">Lacks answers, and nobody is left to take it</span>}
      {held_by && (
        <span class="muted">
          <bdi>{held_by}</bdi> has it open
        </span>
      )}
    </div>
  );
}
