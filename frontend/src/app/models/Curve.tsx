import { useState } from "preact/hooks";
import { Chart } from "../parts/Chart";
import { Select } from "../parts/controls";
import { Section } from "../parts/Page";
import { METRICS, type Metric, type Version } from "./words";

const OPTIONS = Object.fromEntries(Object.entries(METRICS).map(([key, [name]]) => [key, name]));
const BASELINES = [
  ["The starter", "starter_scores"],
  ["The rules", "rules_scores"],
] as const;

/** Scores against the size of the corpus. */
export function Curve({ versions }: { versions: Version[] }) {
  const [metric, setMetric] = useState<Metric>("exact");
  const scored = versions
    .filter((version) => version.scores && !version.source)
    .sort((a, b) => a.mentions - b.mentions || a.number - b.number);
  if (!scored.length) return null;
  const models = [...new Set(scored.map(({ model }) => model))];
  const baselines = BASELINES.filter(([, key]) => scored.some((each) => each[key]));
  return (
    <Section
      title="Scores as the corpus grows"
      lead="Each point is a version, scored beside the starter and the rules on the dev scenes that were complete by then. No model trains on those."
    >
      <div class="filters">
        <Select
          name="metric"
          label="Score"
          options={OPTIONS}
          onChange={(value) => setMetric(value as Metric)}
        />
      </div>
      <Chart
        kind="line"
        label={`${OPTIONS[metric]}, against the mentions trained on`}
        xLabel="Mentions trained on"
        x={scored.map(({ mentions }) => mentions)}
        series={[
          ...models.map((name) => ({
            name,
            values: scored.map((each) =>
              each.model === name ? (each.scores?.[metric] ?? null) : null,
            ),
          })),
          ...baselines.map(([name, key]) => ({
            name,
            baseline: true,
            values: scored.map((each) => each[key]?.[metric] ?? null),
          })),
        ]}
        format={(share) => `${+(share * 100).toFixed(1)}%`}
        range={[0, 1]}
      />
    </Section>
  );
}
