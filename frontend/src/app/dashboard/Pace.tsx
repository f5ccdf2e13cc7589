import type { Schemas } from "../../api/client";
import { count } from "../../ui/words";
import { decimal, duration, number } from "../format";
import { Await } from "../parts/Await";
import { Chart } from "../parts/Chart";
import { Figures, Page, Section } from "../parts/Page";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { periodName, UNITS } from "./figures";
import { NoFigures } from "./NoFigures";
import { Progress } from "./overview/Progress";
import { Report, useReport } from "./Report";

export function Pace() {
  const loaded = useGet("progress/");
  const pace = useReport("dashboard/pace/");
  return (
    <Page title="Pace" lead="How fast answers come in, and how long the rest will take.">
      <Await loaded={loaded}>
        {(progress) =>
          progress.scenes ? (
            <Report loaded={pace}>
              {(report) => (
                <>
                  <div class="columns">
                    <TimeLeft pace={report} progress={progress} />
                    <Progress progress={progress} />
                  </div>
                  <OverTime pace={report} />
                </>
              )}
            </Report>
          ) : (
            <NoFigures title="No progress yet">It is counted in scenes and answers.</NoFigures>
          )
        }
      </Await>
    </Page>
  );
}

function hours(value: number): string {
  return value < 48 ? duration(value * 3600) : count(Math.round(value / 24), "day");
}

interface Props {
  pace: Schemas["Pace"];
}

function TimeLeft({ pace, progress }: Props & { progress: Schemas["Progress"] }) {
  const { href, canChange } = useProject();
  const { missing_answers: missing, answers_per_hour: rate, seconds_per_answer: each } = pace;
  const { recent_partial_answers: partial, partial_answers_left: toCome } = pace;
  const kind = partial + toCome ? "full answer" : "answer";
  return (
    <Section
      title="Time left"
      actions={canChange("admin") && <a href={href("settings?section=method")}>Hours and cost</a>}
    >
      <Figures
        items={[
          ["Answers to go", number(missing)],
          ["Mentions to label", number(pace.missing_mentions)],
          [
            "At the recent pace",
            !missing ? "Done" : pace.hours_left === null ? "Not known yet" : hours(pace.hours_left),
          ],
        ]}
      />
      <ul class="pace-facts">
        {rate !== null && (
          <li>
            {count(pace.recent_annotators, "annotator")} gave {count(pace.recent_answers, kind)} in
            the last {hours(pace.window_hours)}:{" "}
            {rate < 1 ? `${decimal(rate * 24, 1)} a day` : `${decimal(rate, 1)} an hour`}.
          </li>
        )}
        {partial + toCome > 0 && (
          <li>
            About {count(toCome, "partial answer")} will be asked for, and {number(partial)} came in
            lately. “Answers to go” counts one only once a first answer has called for it.{" "}
            {pace.hours_left !== null && "The time left includes them all."}
          </li>
        )}
        {pace.hours_left === null && missing > 0 && (
          <li>An estimate needs five answers from the last seven days, given in the editor.</li>
        )}
        {each !== null && (
          <li>
            {kind === "answer" ? "An" : "A"} {kind} takes {duration(each)} of active work on average
            {pace.work_hours_left
              ? `, or ${decimal(pace.seconds_per_mention, 1)} s a mention, so the rest need ${duration(pace.work_hours_left * 3600)} of work.`
              : "."}
          </li>
        )}
        {progress.open_disputes + progress.pending_audits > 0 && (
          <li>
            Experts' time comes on top: {count(progress.open_disputes, "dispute")} and{" "}
            {count(progress.pending_audits, "audit")} wait in <a href={href("queue")}>the queue</a>.
          </li>
        )}
      </ul>
    </Section>
  );
}

function OverTime({ pace: { periods, unit } }: Props) {
  return (
    <Section title="Answers over time">
      {periods.length ? (
        <Chart
          kind="bar"
          label={`Answers in each ${unit}`}
          xLabel={UNITS[unit]}
          x={periods.map(({ start }) => periodName(start, unit))}
          series={[{ name: "Answers", values: periods.map(({ answers }) => answers) }]}
        />
      ) : (
        <NoFigures title="No pace to show yet">
          It appears with the first answer given in the editor. Imported answers do not count.
        </NoFigures>
      )}
    </Section>
  );
}
