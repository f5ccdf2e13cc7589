import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Empty } from "../../../ui/States";
import { count } from "../../../ui/words";
import { decimal, number } from "../../format";
import { Await } from "../../parts/Await";
import { ChoiceFilter, useChoice } from "../../parts/filters";
import { Page, Section } from "../../parts/Page";
import { useGet } from "../../parts/useGet";
import { useSettling } from "../../parts/useSettling";
import { useProject } from "../../project";
import { FullAnswersOnly } from "../FullAnswersOnly";
import { MEASURES, type Measure, periodName, UNITS } from "../figures";
import { NoFigures } from "../NoFigures";
import { AsOf, Report, useReport } from "../Report";
import { Comparison, EstimateTable, rowsOf } from "./Comparison";
import { Pairs } from "./Pairs";

const { kappa: KAPPA, ...OTHER_MEASURES } = MEASURES;

export function Agreement() {
  const guidelines = useGet("guidelines/");
  // Several reports make up this page, and all must be loaded anew.
  const [round, setRound] = useState(0);
  const settling = useSettling(() => setRound((last) => last + 1));
  return (
    <Page
      title="Agreement"
      lead="How often two annotators, working blind, gave a mention the very same set of people. Brackets and whiskers are 95% intervals."
    >
      {settling.notice}
      <Await loaded={guidelines}>
        {({ version, first_kept }) => (
          <Filtered key={round} latest={version} firstKept={first_kept} />
        )}
      </Await>
    </Page>
  );
}

function Filtered({ latest, firstKept }: { latest: number; firstKept: number }) {
  const { can, href } = useProject();
  const versions = Object.fromEntries(
    Array.from({ length: latest }, (_, index) => [
      index + 1,
      `Version ${index + 1}${index + 1 < firstKept ? " (not kept)" : ""}`,
    ]),
  );
  const version = Number(useChoice("version", versions)) || undefined;
  const measure = useChoice("measure", OTHER_MEASURES) ?? "kappa";
  const loaded = useReport("dashboard/agreement/", { guidelines_version: version });
  return (
    <>
      <div class="filters">
        <ChoiceFilter name="version" label="Guidelines" any="All versions" options={versions} />
        {version && version >= firstKept && (
          <a href={href(`guidelines?version=${version}`)}>Read version {version}</a>
        )}
        <ChoiceFilter name="measure" label="Charts show" any={KAPPA} options={OTHER_MEASURES} />
      </div>
      <Report loaded={loaded}>
        {(report) =>
          report.scenes ? (
            <>
              <Overall report={report} version={version} />
              <OverTime report={report} measure={measure} />
              <ByHelp report={report} measure={measure} />
              <ByVersion report={report} measure={measure} />
              {can("admin") && <Pairs version={version} />}
            </>
          ) : version ? (
            <Empty title={`No scene has two answers under version ${version}`}>
              An answer counts under the version that its annotator followed. Choose another.
            </Empty>
          ) : (
            <NoFigures title="No agreement figures yet">
              They appear once two annotators have labelled the same scene
              {report.partial_answers ? " in full. Partial answers are left out." : "."}
            </NoFigures>
          )
        }
      </Report>
    </>
  );
}

interface Props {
  report: Schemas["AgreementInDepth"];
  measure: Measure;
}

function f1(value: number | null, of: string): string {
  return value === null
    ? `there are no ${of} to compare yet`
    : `F1 is ${decimal(value, 3)} for ${of}`;
}

function Overall({ report, version }: { report: Props["report"]; version: number | undefined }) {
  const spans = useReport("agreement/", { guidelines_version: version });
  const forms = report.first_person;
  const named = forms.slice(0, 3).join(", ") + (forms.length > 3 ? ", …" : "");
  const harder = (named ? rowsOf(report.without_first_person) : []).map((row) => ({
    ...row,
    kind: `${row.kind}, without ${named}`,
  }));
  return (
    <Section title={`In ${count(report.scenes, "scene")}`}>
      <EstimateTable label="Agreement figures" rows={[...rowsOf(report), ...harder]} />
      <FullAnswersOnly partial={report.partial_answers} />
      {!named && (
        <p class="note">
          There are no figures without the first person. {report.without_first_person.all.reason}
        </p>
      )}
      <Await loaded={spans}>
        {(summary) => (
          <>
            <AsOf {...summary} />
            <p class="note">
              On whether annotators marked the same words, {f1(summary.mention_f1, "mentions")}, and{" "}
              {f1(summary.plural_mention_f1, "plurals")}.
            </p>
          </>
        )}
      </Await>
      <details class="note">
        <summary>How to read these figures</summary>
        <p>
          Kappa and Krippendorff's alpha correct for chance: 1 is full agreement and 0 is no better
          than guessing. Kappa needs the whole set to match. Alpha with the MASI distance gives part
          of the credit to sets that overlap. A mention is plural if either annotator gave it two or
          more people, or a group. With more than two annotators, it counts once for each pair who
          marked it.
        </p>
        {named && (
          <p>
            Words for the speaker (<bdi>{forms.join(", ")}</bdi>) are common and nearly always
            agreed on, so the rows without them are the stricter view.
          </p>
        )}
        <p>
          An interval is the middle 95% of a figure over 1,000 bootstrap resamples of whole scenes.
          It needs five scenes with such mentions.
        </p>
      </details>
    </Section>
  );
}

function OverTime({ report: { periods, unit }, measure }: Props) {
  return (
    <Section
      title="Over time"
      lead={
        periods.length > 1
          ? "By when a scene got its last answer. A drop may mean new annotators, or harder text."
          : `All these scenes got their last answer in the same ${unit}. A chart appears once they spread over more.`
      }
    >
      {periods.length > 1 && (
        <Comparison
          kind="line"
          label="Agreement over time"
          by={UNITS[unit]}
          measure={measure}
          groups={periods.map((period) => [periodName(period.start, unit), period])}
        />
      )}
    </Section>
  );
}

function ByHelp({ report: { assisted, unassisted }, measure }: Props) {
  const both = assisted.scenes > 0 && unassisted.scenes > 0;
  const missing = assisted.scenes
    ? "Every scene so far was assisted. Held-out scenes never are, so a comparison appears once one has two answers."
    : "No annotator was shown suggested people in these scenes, so all the figures above are unassisted.";
  return (
    <Section
      title="With and without suggestions"
      lead={
        both
          ? "Suggestions can raise agreement without making labels better, since two people can confirm the same mistake. Report both."
          : missing
      }
    >
      {both && (
        <Comparison
          kind="bar"
          label="Agreement with and without suggestions"
          by="Suggestions"
          measure={measure}
          groups={[
            ["Assisted", assisted],
            ["Unassisted", unassisted],
          ]}
        />
      )}
    </Section>
  );
}

function ByVersion({ report: { versions, mixed_scenes }, measure }: Props) {
  if (versions.length < 2) return null;
  return (
    <Section
      title="By version of the guidelines"
      lead="Only answers that followed the same version are compared, whatever the filter above."
    >
      <Comparison
        kind="bar"
        label="Agreement by version of the guidelines"
        by="Guidelines"
        measure={measure}
        groups={versions.map((each) => [`Version ${each.version}`, each])}
      />
      {mixed_scenes > 0 && (
        <p class="note">
          Scenes whose answers followed different versions: {number(mixed_scenes)}.
        </p>
      )}
    </Section>
  );
}
