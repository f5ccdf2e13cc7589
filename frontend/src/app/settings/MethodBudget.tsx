import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Field } from "../../ui/Field";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { Report, refreshDelay } from "../dashboard/Report";
import { decimal, number, percent } from "../format";
import { type Column, Table } from "../parts/Table";
import { useGet, usePoll } from "../parts/useGet";
import { useProject } from "../project";
import { METHODS, type Method, POLICIES } from "./methods";

type Budget = Schemas["Budget"];
type Option = Schemas["BudgetOption"];

const WHILE_FINDING_MS = 5000;

interface Choice {
  chosen: Method;
  /** The plural policy that choosing each way of labelling would bring. */
  policyWith: (checking: Method["checking"]) => Method["plural_policy"];
}

/** What the open scenes will take. It is worked out again when `version` changes. */
export function MethodBudget({ version, ...choice }: Choice & { version: string }) {
  const { href } = useProject();
  const loaded = useGet("dashboard/budget/");
  const finding = loaded.data?.report?.unmarked_scenes ? WHILE_FINDING_MS : undefined;
  usePoll(loaded, refreshDelay(loaded.data) ?? finding);
  const first = useRef(version);
  useEffect(() => {
    if (version !== first.current) loaded.reload();
    first.current = version;
  }, [version]);
  return (
    <div class="method-budget">
      <h3>Hours and cost</h3>
      <Report loaded={loaded}>
        {(budget) =>
          budget.scenes ? (
            <Estimate budget={budget} {...choice} />
          ) : (
            <p class="muted">
              No scene waits for answers. An estimate appears here once you{" "}
              <a href={href("import")}>import text to label</a>.
            </p>
          )
        }
      </Report>
    </div>
  );
}

function Estimate({ budget, chosen, policyWith }: Choice & { budget: Budget }) {
  const [rate, setRate] = useState(0);
  const [expertRate, setExpertRate] = useState(0);
  // The default always has its row, or a stricter policy would make a model's saving look larger.
  const rows = budget.options.filter(
    ({ checking, plural_policy }) =>
      plural_policy === policyWith(checking) || (checking === "none" && plural_policy === "union"),
  );
  const cost = ({ annotator_hours, expert_hours }: Option) =>
    annotator_hours.map(
      (hours, end) => hours * rate + (expert_hours[end] ?? 0) * (expertRate || rate),
    );
  const name = ({ checking, plural_policy }: Option) => (
    <>
      {checking === chosen.checking && plural_policy === chosen.plural_policy ? (
        <strong>{METHODS[checking][0]}</strong>
      ) : (
        METHODS[checking][0]
      )}
      <span class="subline">Plurals: {POLICIES[plural_policy][0].toLowerCase()}</span>
    </>
  );
  const columns: Column<Option>[] = [
    { title: "Way of labelling", cell: name },
    { title: "Annotators' hours", kind: "number", cell: (row) => range(row.annotator_hours) },
    { title: "Experts' hours", kind: "number", cell: (row) => range(row.expert_hours) },
    { title: "Disputes", kind: "number", cell: (row) => number(row.decisions) },
    { title: "Audits", kind: "number", cell: (row) => number(row.audits) },
  ];
  // Beside the name, where a phone shows it without scrolling.
  if (rate)
    columns.splice(1, 0, { title: "Cost", kind: "number", cell: (row) => range(cost(row)) });
  return (
    <>
      <p>
        For about {count(budget.mentions, "mention")} in the {count(budget.scenes, "scene")} still
        to be labelled.
      </p>
      {budget.guessed_scenes > 0 && (
        <Notice>
          {budget.unmarked_scenes
            ? `Mentions are still being found in ${count(budget.unmarked_scenes, "scene")}. Until then, their number is a guess from the lines.`
            : "No likely mentions were found in this text, so their number is a guess from the lines."}
        </Notice>
      )}
      <div class="filters">
        <Rate label="Hourly rate, in any currency" onChange={setRate} />
        <Rate label="Experts' rate, if it differs" onChange={setExpertRate} />
      </div>
      <Table label="Hours and cost" rows={rows} columns={columns} />
      <Assumptions budget={budget} />
    </>
  );
}

function Rate({ label, onChange }: { label: string; onChange: (rate: number) => void }) {
  return (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          type="number"
          min={0}
          step="any"
          onInput={({ currentTarget }) => onChange(Math.max(currentTarget.valueAsNumber || 0, 0))}
        />
      )}
    </Field>
  );
}

/** "4.4 to 11", with no more digits than an estimate deserves. */
function range(ends: number[]): string {
  const rounded = ends.map((end) =>
    end < 10 ? decimal(end, end && end < 0.1 ? 2 : 1) : number(+end.toPrecision(2)),
  );
  return [...new Set(rounded)].join(" to ");
}

function Assumptions({ budget }: { budget: Budget }) {
  const { measured, seconds_per_mention: speed, seconds_per_decision: deciding } = budget;
  const from = (own: boolean) => (own ? "this project so far" : "a simulation");
  return (
    <ul class="note" aria-label="What the estimate assumes">
      <li>
        {measured.speed
          ? `Annotators take ${range(speed)} seconds a mention, as measured in this project.`
          : `Annotators take ${speed.join(" to ")} seconds a mention. That is a guess: we timed no people. The project's own pace replaces it after five answers.`}
      </li>
      <li>
        Experts take {deciding.join(" to ")} seconds for a dispute or an audit. That is a guess.
      </li>
      <li>
        Disputes are as frequent as in {from(measured.disputes)}
        {measured.disputes !== measured.disputes_with_model &&
          `, and with a model as in ${from(measured.disputes_with_model)}`}
        .
      </li>
      <li>
        With a model as second annotator, a second person labels {percent(budget.open_share)} of the
        mentions (from {from(measured.open_share)}). They still read the scene, which we guess is{" "}
        {percent(budget.reading_share)} of a full answer's time. Held-out and doubled scenes get
        full answers.
      </li>
      <li>
        {budget.check_scenes
          ? `Answers to the ${count(budget.check_scenes, "check scene")} are counted.`
          : "There are no check scenes yet. They are counted once chosen."}{" "}
        The tutorial, breaks and a platform's fees are not.
      </li>
    </ul>
  );
}
