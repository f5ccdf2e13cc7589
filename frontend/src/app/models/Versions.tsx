import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { count } from "../../ui/words";
import { number, percent, when } from "../format";
import { Section } from "../parts/Page";
import { Table } from "../parts/Table";
import { useProject } from "../project";
import { checks } from "./checking";
import { Activate, activateVerb, RemoveSource } from "./dialogs";
import { Download } from "./files";
import { type Choice, choiceName, inSentence, RULES, rank, STARTER, type Version } from "./words";

interface Props {
  versions: Version[];
  active: Schemas["Champion"];
  checking: Schemas["CheckingModel"];
  onChange: () => void;
}

type Row = Partial<Version> & Choice;

/** Every model that the project can use. */
export function Versions({ versions, active, checking, onChange }: Props) {
  const { href, can, canChange } = useProject();
  const [activating, setActivating] = useState<Choice>();
  const [downloading, setDownloading] = useState<Choice>();
  const [removing, setRemoving] = useState<Version>();
  const scored =
    versions.find(({ scores, source }) => scores && !source) ??
    versions.find(({ scores }) => scores);
  const rows: Row[] = [
    ...versions,
    { ...STARTER, model: "starter", scores: scored?.starter_scores },
    { ...RULES, model: "rules", scores: scored?.rules_scores },
  ];
  const isActive = (row: Row) => rank(row) === rank(active);
  const activate = (row: Row) => {
    if (isActive(row) || row.pruned) return null;
    const verb = activateVerb(row, active);
    return (
      canChange("admin") && (
        <Button aria-label={`${verb}: ${choiceName(row)}`} onClick={() => setActivating(row)}>
          {verb}
        </Button>
      )
    );
  };
  const remove = (row: Row) =>
    canChange("admin") &&
    row.number !== active.number && (
      <Button
        aria-label={`Remove: ${choiceName(row)}`}
        onClick={() => setRemoving(versions.find((each) => each.number === row.number))}
      >
        Remove
      </Button>
    );
  const file = (row: Row) =>
    row.source
      ? remove(row)
      : rank(row) !== rank(RULES) &&
        !row.pruned && (
          <Button aria-label={`Download: ${choiceName(row)}`} onClick={() => setDownloading(row)}>
            Download
          </Button>
        );
  const actions = (row: Row) => (
    <>
      {activate(row)}
      {file(row)}
    </>
  );
  const name = (row: Row) => (
    <>
      {row.number ? <a href={href(`models/${row.number}`)}>{choiceName(row)}</a> : choiceName(row)}{" "}
      {isActive(row) && (
        <span class="badge good">{active.pinned ? "Active, pinned" : "Active"}</span>
      )}
      {row.pruned && <span class="badge">Files deleted</span>}{" "}
      {checks(row, checking) && <span class="badge">Checks</span>}
    </>
  );
  const made = (row: Row) => (row.created_at ? when(row.created_at) : "Built in");
  return (
    <Section
      title="Versions"
      lead={
        scored
          ? `Open a version for its verdict, all its scores and its mistakes. The starter and the rules are scored on the scenes of ${inSentence(scored)}.`
          : "Each training run adds a version, which is scored beside the starter and the rules once some held-out scenes are complete."
      }
    >
      <Table
        label="All versions"
        rows={rows}
        columns={[
          { title: "Version", cell: name },
          { title: "Model", cell: model },
          { title: "Made", cell: made },
          ...(versions.length ? FIGURES : []),
          ...(can("admin") ? [{ title: "Actions", kind: "actions" as const, cell: actions }] : []),
        ]}
      />
      {activating && (
        <Activate
          choice={activating}
          active={active}
          onChange={onChange}
          onClose={() => setActivating(undefined)}
        />
      )}
      {removing && (
        <RemoveSource
          source={removing}
          onRemoved={onChange}
          onClose={() => setRemoving(undefined)}
        />
      )}
      {downloading && <Download choice={downloading} onClose={() => setDownloading(undefined)} />}
    </Section>
  );
}

function model({ model, source, scores, predicted_scenes = 0 }: Row) {
  const scored = scores ? `, scored on ${number(scores.scenes)}` : "";
  return source ? `Predictions for ${count(predicted_scenes, "scene")}${scored}` : model;
}

function trainedOn({ borrowed_from, uploaded_from, mentions, source }: Row) {
  if (source) return null;
  if (borrowed_from) return "Borrowed";
  return uploaded_from ? "Uploaded" : mentions && number(mentions);
}

const FIGURES = [
  { title: "Mentions trained on", kind: "number" as const, cell: trainedOn },
  {
    title: "Exactly right",
    kind: "number" as const,
    cell: (row: Row) => percent(row.scores?.exact, 1),
  },
];
