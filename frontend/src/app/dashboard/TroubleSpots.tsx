import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { count } from "../../ui/words";
import { entityName, number, percent } from "../format";
import { FigureTable } from "../parts/FigureTable";
import { Page, Section } from "../parts/Page";
import { useSettling } from "../parts/useSettling";
import { useProject } from "../project";
import { Bar } from "./figures";
import { NoFigures } from "./NoFigures";
import { Report, useReport } from "./Report";

export function TroubleSpots() {
  const loaded = useReport("dashboard/disagreements/");
  const settling = useSettling(loaded.reload);
  return (
    <Page
      title="Trouble spots"
      lead="The words and the pairs of people on which answers differ most. One that keeps coming up is worth a line in the guidelines. Two names for one person are worth a merge."
    >
      {settling.notice}
      <Report loaded={loaded}>
        {(report) =>
          report.differing ? (
            <>
              <Words report={report} />
              <Confused report={report} />
            </>
          ) : (
            <NoFigures title="No disagreements yet">
              {report.spans
                ? `The answers agree on all ${count(report.spans, "mention")} so far.`
                : "Answers are compared once a scene has all of them, and at least two."}
            </NoFigures>
          )
        }
      </Report>
    </Page>
  );
}

interface Props {
  report: Schemas["Disagreements"];
}

const FEW = 12;
const PARTIAL =
  " Partial answers are compared only where they were asked, on the hard mentions, so this share is higher than that of the whole text.";

/** The first few rows, and a button for the rest. */
function useFew<T>(all: T[]) {
  const [few, setFew] = useState(true);
  const more = all.length > FEW && (
    <Button onClick={() => setFew(!few)}>{few ? "Show more" : "Show fewer"}</Button>
  );
  return { rows: few ? all.slice(0, FEW) : all, more };
}

function Examples({ of, query }: { of: string; query: Record<string, string> }) {
  const to = useProject().href(`mentions/disagreements?${new URLSearchParams(query)}`);
  return (
    <a href={to} aria-label={`Examples: ${of}`}>
      Examples
    </a>
  );
}

function Words({ report: { words, differing, spans, partial_answers } }: Props) {
  const { rows, more } = useFew(words);
  const most = words[0]?.differing ?? 1;
  return (
    <Section
      title="By word"
      actions={more}
      lead={`The answers differ on ${number(differing)} of ${count(spans, "mention")} (${percent(differing / spans, 1)}). These words have the most. “Unmarked” counts those that someone did not mark at all.${partial_answers ? PARTIAL : ""}`}
    >
      <FigureTable
        label="Disagreements by word"
        rows={rows}
        columns={[
          { title: "Word", cell: (row) => <bdi class="name">{row.words}</bdi> },
          {
            title: "Answers differ",
            kind: "bar",
            cell: (row) => <Bar share={row.differing / most}>{number(row.differing)}</Bar>,
          },
          { title: "Out of", kind: "number", cell: (row) => number(row.spans) },
          { title: "Share", kind: "number", cell: (row) => percent(row.differing / row.spans, 1) },
          { title: "Unmarked", kind: "number", cell: (row) => number(row.unmarked) },
          {
            title: "Examples",
            kind: "actions",
            cell: (row) => <Examples of={row.words} query={{ word: row.words }} />,
          },
        ]}
      />
    </Section>
  );
}

function side(names: (string | null)[], index: 0 | 1): string {
  const name = names[index];
  if (name === "#GENERIC#") return `${index && names[0] === name ? "another" : "a"} GENERIC person`;
  return name ? entityName(name) : "(leaves them out)";
}

function Confused({ report: { confused } }: Props) {
  const { rows, more } = useFew(confused);
  const most = confused[0]?.spans;
  if (!most) return null;
  return (
    <Section
      title="By who was confused"
      actions={more}
      lead="The most frequent pairs. A plural can count for several."
    >
      <FigureTable
        label="Disagreements by pair of entities"
        rows={rows}
        columns={[
          {
            title: "One answer names",
            cell: ({ names }) => <bdi class="name">{side(names, 0)}</bdi>,
          },
          {
            title: "Another, instead",
            cell: ({ names }) => <bdi class={names[1] ? "name" : "muted"}>{side(names, 1)}</bdi>,
          },
          {
            title: "Mentions",
            kind: "bar",
            cell: ({ spans }) => <Bar share={spans / most}>{number(spans)}</Bar>,
          },
          {
            title: "Examples",
            kind: "actions",
            cell: ({ pair, names }) => {
              const of = `${side(names, 0)} or ${names[1] ? side(names, 1) : "nobody in their place"}`;
              return <Examples of={of} query={{ confused: pair, about: of }} />;
            },
          },
        ]}
      />
    </Section>
  );
}
