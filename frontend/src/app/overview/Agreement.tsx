import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { count, list } from "../../ui/words";
import { decimal, number, percent } from "../format";
import { Check, Select } from "../parts/controls";
import { Section } from "../parts/Page";
import { Table } from "../parts/Table";

const KINDS = { all: "All", singular: "Singular", plural: "Plural" } as const;

type Scenes = "" | "assisted" | "unassisted";

export function Agreement({ agreement }: { agreement: Schemas["Agreement"] }) {
  const [scenes, setScenes] = useState<Scenes>("");
  const [harder, setHarder] = useState(false);
  if (!agreement.scenes) {
    return (
      <Section
        title="Agreement"
        lead="Figures appear here once two annotators have labelled the same scene."
      />
    );
  }
  const part = scenes ? agreement[scenes] : agreement;
  const rows = Object.entries(KINDS).map(([kind, name]) => ({
    name,
    ...(harder ? part.without_first_person : part)[kind as keyof typeof KINDS],
  }));
  const f1 = (name: "mention_f1" | "plural_mention_f1") =>
    part[name] === null ? `no figure (${part.reasons[name]})` : decimal(part[name]);
  return (
    <Section
      title="Agreement"
      lead="How often two annotators, working blind, gave a mention the very same set of people."
    >
      <div class="filters">
        <Select
          name="scenes"
          label="Scenes"
          options={{
            "": `All (${number(agreement.scenes)})`,
            assisted: `Assisted by suggestions (${number(agreement.assisted.scenes)})`,
            unassisted: `Unassisted (${number(agreement.unassisted.scenes)})`,
          }}
          onChange={(value) => setScenes(value as Scenes)}
        />
        <Check
          name="harder"
          label="Leave out “I”, “me” and “my”"
          checked={harder}
          onChange={(event) => setHarder(event.currentTarget.checked)}
        />
      </div>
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
      {[...new Set(rows.map((row) => row.reason))].filter(Boolean).map((reason) => (
        <p class="note" key={reason}>
          <strong>
            {list(rows.filter((row) => row.reason === reason).map((row) => row.name))}:
          </strong>{" "}
          {reason}
        </p>
      ))}
      {part.scenes > 0 && (
        <p class="note">
          Whether they marked the same words, as F1 over {count(part.scenes, "scene")}:{" "}
          {f1("mention_f1")} for all mentions, {f1("plural_mention_f1")} for plurals.
        </p>
      )}
      <details class="note">
        <summary>How to read these figures</summary>
        <p>
          Kappa and Krippendorff's alpha correct for chance: 1 is full agreement and 0 is no better
          than guessing. Kappa needs the whole set to match. Alpha with the MASI distance gives part
          of the credit to sets that overlap. A mention is plural if either annotator gave it two or
          more people.
        </p>
        <p>
          “I”, “me” and “my” are common and nearly always agreed on. Suggestions raise agreement
          too, since two people can confirm the same mistake. The unassisted scenes without those
          words are the strictest view.
        </p>
      </details>
    </Section>
  );
}
