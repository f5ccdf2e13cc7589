import type { Schemas } from "../../api/client";
import { count } from "../../ui/words";
import { NONE, number, percent } from "../format";
import { Chart } from "../parts/Chart";
import { FigureTable } from "../parts/FigureTable";
import { Figures, Page, Section } from "../parts/Page";
import { useSettling } from "../parts/useSettling";
import { useProject } from "../project";
import { Bar, Estimate, keys } from "./figures";
import { ModelSafety } from "./ModelSafety";
import { NoFigures } from "./NoFigures";
import { SETTLING_ROUTES } from "./overview/Settled";
import { Report, useReport } from "./Report";
import { UnionSafety } from "./UnionSafety";

export function SettlingAndAudit() {
  const audit = useReport("dashboard/audit/");
  const routes = useReport("dashboard/disagreements/");
  const settling = useSettling(() => {
    audit.reload();
    routes.reload();
  });
  return (
    <Page
      title="Settling and audit"
      lead="Most labels are settled by rule, with no expert. Experts check a sample of them, blind, to show whether those rules can be trusted."
    >
      {settling.notice}
      <Report loaded={routes}>
        {(report) => (
          <Report loaded={audit}>
            {(found) =>
              Object.values(report.routes).some(Boolean) || found.routes.some(hasAudits) ? (
                <>
                  <ModelSafety audit={found} />
                  {usesUnion(found) && <UnionSafety audit={found} />}
                  <Accuracy audit={found} />
                  <Routes routes={report.routes} />
                  {usesUnion(found) && <Saved report={report} />}
                </>
              ) : (
                <NoFigures title="Nothing is settled yet">
                  A scene's labels are settled once it has all its answers.
                </NoFigures>
              )
            }
          </Report>
        )}
      </Report>
    </Page>
  );
}

const AUDITED = { agreed: "Agreed", union: "Union", model: "Checking model" } as const;

const ABOUT_INTERSECTION =
  " “Intersection” is how the audited unions would have fared with only the people whom every answer named.";

const hasAudits = (route: Schemas["AuditedRoute"]) => route.audited + route.outdated > 0;
const usesUnion = ({ policy, routes }: Schemas["Audit"]) =>
  policy !== "expert" ||
  routes.some((each) => each.route === "union" && (each.labels > 0 || hasAudits(each)));
const share = (value: number) => percent(value, 1);
const figure = (value: number | undefined) => (value === undefined ? NONE : number(value));

type Row = Schemas["AuditShare"] & Partial<Schemas["AuditedRoute"]> & { name: string };

function Accuracy({ audit }: { audit: Schemas["Audit"] }) {
  const { intersection, corpus } = audit;
  const unites = usesUnion(audit);
  const routes = audit.routes.filter(({ route }) => unites || route !== "union");
  const { href, canChange } = useProject();
  const pending = routes.reduce((sum, route) => sum + route.pending, 0);
  // Intersection stands beside union, which it is compared with.
  const rows = routes.flatMap((each): Row[] => [
    { ...each, name: AUDITED[each.route] },
    ...(each.route === "union" ? [{ ...intersection, name: "Intersection" }] : []),
  ]);
  const byPeople = unites ? "agreed and united labels" : "agreed labels";
  const drawn = routes.some(({ route }) => route === "model")
    ? `${byPeople}, and those that rest on the model,`
    : byPeople;
  const toQueue = pending > 0 && (
    <a class="button primary" href={href("queue?audits=yes")}>
      Audit ({number(pending)} waiting)
    </a>
  );
  const outdated = routes.reduce((sum, route) => sum + route.outdated, 0);
  const leftOut =
    outdated > 0 &&
    `The figures leave out ${count(outdated, "earlier audit")}: the answers now settle such a mention another way.`;
  if (!routes.some(({ audited }) => audited)) {
    return (
      <Section title="Accuracy" actions={toQueue}>
        <p class="muted">
          {leftOut}{" "}
          {pending
            ? "Figures appear once an expert has done some of the audits that wait."
            : `No label waits for an audit. Only ${drawn} are drawn for one.`}{" "}
          {!pending && canChange("admin") && (
            <>
              Larger audit shares in <a href={href("settings")}>the settings</a> draw more.
            </>
          )}
        </p>
      </Section>
    );
  }
  const table = (
    <FigureTable
      label="Accuracy by settling route"
      rows={rows}
      columns={[
        { title: "Route", cell: (row) => row.name },
        { title: "Waiting", kind: "number", cell: (row) => figure(row.pending) },
        { title: "Audited", kind: "number", cell: (row) => number(row.audited) },
        { title: "Matched", kind: "number", cell: (row) => number(row.matched) },
        {
          title: "Accuracy",
          kind: "number",
          cell: (row) => <Estimate value={row.accuracy} interval={row.interval} format={share} />,
        },
        { title: "Upheld in the end", kind: "number", cell: (row) => figure(row.upheld) },
      ]}
    />
  );
  return (
    <Section
      title="Accuracy"
      lead={`How often a label was the very set that an expert chose before seeing it, with Wilson's 95% interval.${unites ? ABOUT_INTERSECTION : ""}`}
      actions={toQueue}
    >
      <Figures
        items={[
          [
            "Estimated accuracy of the corpus",
            <Estimate
              key="corpus"
              value={corpus.accuracy}
              interval={corpus.interval}
              format={share}
            />,
          ],
        ]}
      />
      <Chart
        kind="bar"
        label="Accuracy by settling route"
        xLabel="Route"
        x={rows.map(({ name }) => name)}
        range={[0, 1]}
        format={percent}
        series={[
          {
            name: "Matched the expert",
            values: rows.map(({ accuracy }) => accuracy),
            intervals: rows.map(({ interval }) => interval),
          },
        ]}
        table={table}
        open
      />
      <p class="note">
        {corpus.reason
          ? `There is no estimate for the corpus. ${corpus.reason}`
          : `The estimate weighs each route by its labels, and takes experts' own as right. It covers ${number(corpus.covered)} of ${count(corpus.labels, "label")}.`}{" "}
        {corpus.covered < corpus.labels && "Majority, single and imported labels are not audited."}{" "}
        A label is upheld if the expert, having seen the answers too, let it stand. {leftOut}
      </p>
    </Section>
  );
}

function Routes({ routes: { disputed, ...settled } }: { routes: Schemas["Resolution"] }) {
  const { href } = useProject();
  const routes = { ...settled, model: settled.model ?? 0 };
  const total = Object.values(routes).reduce((sum, each) => sum + each, 0);
  const disputes = disputed > 0 && (
    <a href={href("mentions/disagreements?disputed=yes")}>{count(disputed, "open dispute")}</a>
  );
  if (!total) {
    const lead = "There are no labels just now.";
    return <Section title="How labels were settled" actions={disputes} lead={lead} />;
  }
  return (
    <Section title="How labels were settled" actions={disputes}>
      <FigureTable
        label="Labels by settling route"
        rows={keys(SETTLING_ROUTES).filter((how) => routes[how] > 0)}
        columns={[
          { title: "Route", cell: (how) => SETTLING_ROUTES[how][0] },
          { title: "Labels", kind: "number", cell: (how) => number(routes[how]) },
          {
            title: "Share",
            kind: "bar",
            cell: (how) => <Bar share={routes[how] / total}>{share(routes[how] / total)}</Bar>,
          },
          {
            title: "Examples",
            kind: "actions",
            cell: (how) => (
              <a
                href={href(`mentions?how=${how}`)}
                aria-label={`Examples: ${SETTLING_ROUTES[how][0]}`}
              >
                Examples
              </a>
            ),
          },
        ]}
      />
    </Section>
  );
}

function Saved({ report }: { report: Schemas["Disagreements"] }) {
  const { disputes, united, united_but_decided: decided, could_unite, differing } = report;
  if (!differing) return null;
  const [without, saved] = [disputes + united, united - decided];
  return (
    <Section title="Expert decisions that union saved">
      <Figures
        items={[
          ["Needed without union", number(without)],
          ["Needed with it", number(without - saved)],
          ["Saved", without ? `${number(saved)} (${percent(saved / without)})` : "0"],
        ]}
      />
      <p class="note">
        One decision for each mention on which the answers differ and no majority agrees, and one
        for mentions that overlap. Union settled {number(united)} of them
        {decided > 0 && `, but experts have since audited or corrected ${number(decided)}`}.{" "}
        {could_unite > 0 && `The policy “Unite them” would settle ${number(could_unite)} more.`}
        {report.by_model
          ? ` The checking model broke ${count(report.by_model, "tie")} first, which these figures leave out.`
          : ""}
      </p>
    </Section>
  );
}
