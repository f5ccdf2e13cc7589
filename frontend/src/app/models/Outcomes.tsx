import type { Schemas } from "../../api/client";
import { number, percent } from "../format";
import { Section } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { choiceName, type Version, withSource } from "./words";

type Row = Schemas["Outcomes"];

const total = (row: Row) => row.confirmed + row.changed + row.rejected;

const share = (title: string, key: "confirmed" | "changed" | "rejected") => ({
  title,
  kind: "number" as const,
  cell: (row: Row) => percent(row[key] / total(row)),
});

export function Outcomes({ versions }: { versions: Version[] }) {
  const list = useList("models/outcomes/");
  return (
    <Section
      title="What annotators did with suggestions"
      lead="Changed means that they chose other people, and rejected that the words were no mention."
    >
      <PagedTable
        label="Outcomes of suggestions"
        list={list}
        columns={[
          {
            title: "Suggested by",
            cell: (row) => choiceName(withSource({ ...row, number: row.version }, versions)),
          },
          { title: "Answers", kind: "number", cell: (row) => number(row.answers) },
          { title: "Suggestions", kind: "number", cell: (row) => number(total(row)) },
          share("Confirmed", "confirmed"),
          share("Changed", "changed"),
          share("Rejected", "rejected"),
        ]}
        empty={<p class="note">Nobody has submitted a scene with suggestions yet.</p>}
      />
    </Section>
  );
}
