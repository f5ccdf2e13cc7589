import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { count } from "../../ui/words";
import { duration, number, percent, when } from "../format";
import { Await } from "../parts/Await";
import { Confirm } from "../parts/Confirm";
import { Page, Section } from "../parts/Page";
import { RunningJobs, useRunningJobs } from "../parts/RunningJobs";
import { Table } from "../parts/Table";
import { useProject } from "../project";
import type { PageProps } from "../routes";
import { Activate, activateVerb } from "./dialogs";
import { Download } from "./files";
import { Mistakes } from "./Mistakes";
import { choiceName, METRICS, type Metric, type Version } from "./words";

export function ModelVersion({ params }: PageProps) {
  const { client, can, canChange } = useProject();
  const wanted = Number(params.number);
  const loaded = useLoad(() =>
    Promise.all([client.get(`models/${wanted}/`), client.get("models/active/")]),
  );
  const jobs = useRunningJobs();
  const [dialog, setDialog] = useState<"test" | "activate" | "download">();
  const close = () => setDialog(undefined);
  const scoreTest = () => client.post(`models/${wanted}/test/`).then(jobs.follow);
  return (
    <Await loaded={loaded}>
      {([version, active]) => (
        <Page
          title={choiceName(version)}
          lead={origin(version)}
          actions={
            <>
              {version.number === active.number && <span class="badge good">Active</span>}
              {version.pruned && <span class="badge">Files deleted</span>}
              {can("admin") && !version.pruned && !version.source && (
                <Button onClick={() => setDialog("download")}>Download</Button>
              )}
              {canChange("admin") && !version.pruned && (
                <>
                  <Button onClick={() => setDialog("test")}>Score on test</Button>
                  {version.number !== active.number && (
                    <Button kind="primary" onClick={() => setDialog("activate")}>
                      {activateVerb(version, active)}
                    </Button>
                  )}
                </>
              )}
            </>
          }
        >
          <RunningJobs of={jobs} onEnd={loaded.reload} />
          {version.notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
          <Section
            title="Scores"
            lead={
              version.source
                ? version.verdict || "It is waiting to be scored. Look again in a moment."
                : `The verdict when it was made: ${version.verdict}`
            }
          >
            <Scores version={version} />
          </Section>
          <Mistakes version={version} />
          {dialog === "activate" && (
            <Activate choice={version} active={active} onChange={loaded.reload} onClose={close} />
          )}
          {dialog === "download" && <Download choice={version} onClose={close} />}
          {dialog === "test" && (
            <Confirm
              title="Score on the test split?"
              action="Score"
              run={scoreTest}
              onClose={close}
            >
              <p>
                Do this for the version that you will report. If you choose between versions by
                their test scores, those scores will be too high.
              </p>
            </Confirm>
          )}
        </Page>
      )}
    </Await>
  );
}

function origin(version: Version): string {
  if (version.source) {
    return `Predictions for ${count(version.predicted_scenes, "scene")} of this project (first stored: ${when(version.created_at)}). A source has no file to download.`;
  }
  const { model, scenes, mentions, seconds, encoder, seed } = version;
  const elsewhere = version.borrowed_from || version.uploaded_from;
  const material = scenes
    ? `${count(scenes, "scene")} with ${count(mentions, "mention")}`
    : "text alone";
  const source = elsewhere
    ? `taken from ${elsewhere}`
    : `trained on ${material} in ${duration(seconds)}`;
  return `Model ${model}, ${source} (${when(version.created_at)}). Encoder: ${encoder || "none"}. Seed:\u00a0${seed}.`;
}

function Scores({ version }: { version: Version }) {
  const columns = (
    [
      ["On dev", version.scores],
      ["The starter on dev", version.starter_scores],
      ["The rules on dev", version.rules_scores],
      ["On test", version.test_scores],
    ] as const
  ).flatMap(([title, scores]) => (scores ? [{ title, scores }] : []));
  if (!columns.length) {
    return version.source ? null : (
      <p class="note">
        No dev scene was complete and new to it, so there was nothing to score it on.
      </p>
    );
  }
  return (
    <Table
      label="All scores"
      rows={[...Object.keys(METRICS), "mentions"] as (Metric | "mentions")[]}
      columns={[
        {
          title: "Score",
          cell: (key) =>
            key === "mentions" ? (
              "Mentions scored"
            ) : (
              <>
                {METRICS[key][0]} <span class="subline">{METRICS[key][1]}</span>
              </>
            ),
        },
        ...columns.map(({ title, scores }) => ({
          title,
          kind: "number" as const,
          cell: (key: Metric | "mentions") =>
            key === "mentions" ? number(scores[key]) : percent(scores[key], 1),
        })),
      ]}
    />
  );
}
