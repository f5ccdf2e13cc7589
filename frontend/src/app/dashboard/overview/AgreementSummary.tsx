import type { Schemas } from "../../../api/client";
import { count } from "../../../ui/words";
import { decimal, number, percent } from "../../format";
import { Section } from "../../parts/Page";
import { Table } from "../../parts/Table";
import { useProject } from "../../project";
import { FullAnswersOnly } from "../FullAnswersOnly";
import { KINDS, keys } from "../figures";

export function AgreementSummary({ agreement }: { agreement: Schemas["Agreement"] }) {
  const { href } = useProject();
  if (!agreement.scenes) {
    return (
      <Section
        title="Agreement"
        lead="Figures appear here once two annotators have labelled the same scene."
      >
        <FullAnswersOnly partial={agreement.partial_answers} />
      </Section>
    );
  }
  const rows = keys(KINDS).map((kind) => ({ name: KINDS[kind], ...agreement[kind] }));
  return (
    <Section
      title="Agreement"
      lead={`How often two annotators, working blind, gave a mention the very same set of people, in ${count(agreement.scenes, "scene")}.`}
      actions={<a href={href("dashboard/agreement")}>Intervals and trends</a>}
    >
      <Table
        label="Agreement figures"
        rows={rows}
        columns={[
          { title: "Mentions", cell: (row) => row.name },
          { title: "Marked by both", kind: "number", cell: (row) => number(row.items) },
          { title: "Same set", kind: "number", cell: (row) => percent(row.observed, 1) },
          { title: "Cohen's kappa", kind: "number", cell: (row) => decimal(row.kappa) },
          { title: "Alpha (MASI)", kind: "number", cell: (row) => decimal(row.alpha_masi) },
        ]}
      />
      {rows
        .filter(({ reason }) => reason)
        .map(({ name, reason }) => (
          <p class="note" key={name}>
            <strong>{name}:</strong> {reason}
          </p>
        ))}
      <FullAnswersOnly partial={agreement.partial_answers} />
    </Section>
  );
}
