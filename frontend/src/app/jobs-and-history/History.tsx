import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { CorrectionsDialog } from "../../correct/Corrections";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { when } from "../format";
import { ChoiceFilter, TextFilter, useChoice, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { sceneHref, useProject } from "../project";

const TOPICS: Record<Schemas["HistoryEntry"]["topic"], string> = {
  decisions: "Experts' decisions",
  cast: "Cast",
  scenes: "Scenes",
  corrections: "Corrections of the text",
  imports: "Imports",
  members: "Members",
  crowd: "Crowd",
  models: "Models",
  settings: "Settings and guidelines",
};

export function History() {
  const project = useProject();
  const filter = { search: useText("search"), topic: useChoice("topic", TOPICS) };
  const list = useList("history/", filter);
  const [corrected, setCorrected] = useState<number | null>(null);
  return (
    <Page title="History" lead="What experts and admins have changed, newest first.">
      <search class="filters">
        <TextFilter name="search" label="Words or username" />
        <ChoiceFilter name="topic" label="Topic" options={TOPICS} />
      </search>
      <PagedTable
        label="History"
        list={list}
        columns={[
          { title: "When", cell: (entry) => <span class="nowrap">{when(entry.created_at)}</span> },
          {
            title: "Who",
            cell: ({ username }) =>
              username ? (
                <bdi class="clipped">{username}</bdi>
              ) : (
                <span class="muted">Dramatis</span>
              ),
          },
          {
            title: "What",
            cell: ({ text, topic, scene }) => (
              <>
                <span class="name">{text}</span>{" "}
                {scene && topic === "corrections" && (
                  <Button onClick={() => setCorrected(scene.id)}>See corrections</Button>
                )}
                {scene && topic !== "corrections" && (
                  <a class="nowrap" href={sceneHref(project, scene.id)}>
                    Open the scene
                  </a>
                )}
              </>
            ),
          },
        ]}
        empty={
          filter.search || filter.topic ? (
            <Empty title="No change matches" />
          ) : (
            <Empty title="Nothing has been changed yet">
              Imports, decisions, corrections and changes to the cast, the members and the settings
              appear here.
            </Empty>
          )
        }
      />
      {corrected !== null && (
        <CorrectionsDialog
          slug={project.slug}
          scene={corrected}
          onClose={() => setCorrected(null)}
          onCorrected={list.reload}
        />
      )}
    </Page>
  );
}
