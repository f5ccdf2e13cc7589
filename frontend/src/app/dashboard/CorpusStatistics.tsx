import type { Schemas } from "../../api/client";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { number } from "../format";
import { Chart } from "../parts/Chart";
import { FigureTable } from "../parts/FigureTable";
import { ChoiceFilter, useChoice } from "../parts/filters";
import { Page, Section } from "../parts/Page";
import type { Column } from "../parts/Table";
import { useSettling } from "../parts/useSettling";
import { keys } from "./figures";
import { NoFigures } from "./NoFigures";
import { Report, useReport } from "./Report";

type Row = Schemas["StatisticsRow"];

const BREAKDOWNS = { season: "Season", episode: "Episode", split: "Split" };

const SIZES = {
  episodes: "Episodes",
  scenes: "Scenes",
  utterances: "Lines",
  speakers: "Speakers",
  singular: "Singular",
  plural: "Plural",
  mentions: "Mentions",
  clusters: "Clusters",
  entities: "Entities",
};

const LINKS: Record<keyof Row["links"], string> = {
  primary: "Primary",
  secondary: "Secondary",
  generic: "GENERIC",
  general: "GENERAL",
  other: "OTHER",
  all: "ALL",
};

export function CorpusStatistics() {
  const loaded = useReport("dashboard/statistics/");
  const settling = useSettling(loaded.reload);
  return (
    <Page
      title="Corpus statistics"
      lead="The size and make-up of the complete scenes, which are what an export holds."
    >
      {settling.notice}
      <Report loaded={loaded}>
        {(report) =>
          report.total.scenes ? (
            <Tables report={report} />
          ) : (
            <NoFigures title="No scene is complete yet" experts>
              A scene is complete when it has all its answers and no dispute.
            </NoFigures>
          )
        }
      </Report>
    </Page>
  );
}

function figure(title: string, value: (row: Row) => number): Column<Row> {
  return { title, kind: "number", cell: (row) => number(value(row)) };
}

function Tables({ report }: { report: Schemas["Statistics"] }) {
  const { season, episode } = BREAKDOWNS;
  const split = "Split (train, dev, test)";
  const seasons = report.by_season.some(({ name }) => name);
  const first = seasons ? "season" : "episode";
  const others: Partial<typeof BREAKDOWNS> = seasons ? { episode, split } : { split };
  const by = useChoice("by", others as typeof BREAKDOWNS) ?? first;
  const breakdown = report[`by_${by}`];
  const rows = [...breakdown, report.total];
  const nameOf = ({ name }: Row) => name || "No season";
  const name: Column<Row> = {
    title: BREAKDOWNS[by],
    cell: (row) =>
      row === report.total ? <strong>Total</strong> : <bdi class="row-name">{nameOf(row)}</bdi>,
  };
  // Few corpora have "#ALL#".
  const kinds = keys(LINKS).filter((kind) => kind !== "all" || report.total.links.all > 0);
  return (
    <>
      {report.left_out > 0 && (
        <Notice>
          These figures leave out {count(report.left_out, "scene")}, not yet complete.
        </Notice>
      )}
      <div class="filters">
        <ChoiceFilter
          name="by"
          label="A row for each"
          any={seasons ? season : episode}
          options={others}
        />
      </div>
      <Section
        title="Size"
        lead="A cluster is one person's mentions in one scene. Speakers and entities count each person once, in the total too. GENERAL and OTHER are not counted as people."
      >
        <Chart
          kind="bar"
          label="Size of the corpus"
          xLabel={BREAKDOWNS[by]}
          yLabel="Mentions"
          x={breakdown.map(nameOf)}
          series={(["singular", "plural"] as const).map((kind) => ({
            name: SIZES[kind],
            values: breakdown.map((row) => row[kind]),
          }))}
          open
          table={
            <FigureTable
              label="Size of the corpus"
              rows={rows}
              columns={[name, ...keys(SIZES).map((key) => figure(SIZES[key], (row) => row[key]))]}
            />
          }
        />
      </Section>
      <Section
        title="Mentions by kind of entity"
        lead="A plural mention counts once for each of its entities, so the total is more than the number of mentions."
      >
        <FigureTable
          label="Mentions by kind of entity"
          rows={rows}
          columns={[
            name,
            ...kinds.map((kind) => figure(LINKS[kind], (row) => row.links[kind])),
            figure("Total", (row) => kinds.reduce((sum, kind) => sum + row.links[kind], 0)),
            ...(report.total.group_links
              ? [figure("Of which groups", (row) => row.group_links)]
              : []),
          ]}
        />
      </Section>
    </>
  );
}
