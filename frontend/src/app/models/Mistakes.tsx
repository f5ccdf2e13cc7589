import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { count } from "../../ui/words";
import { entityName, number, percent } from "../format";
import { Section } from "../parts/Page";
import { Table } from "../parts/Table";
import { EXAMPLE_COLUMNS } from "./Example";
import { inSentence } from "./words";

type Group = Schemas["MistakeGroup"];

const KINDS: Record<string, string> = {
  I: "I, me, my",
  you: "you, your",
  we: "we, us, our",
  he: "he, him, his",
  she: "she, her",
  they: "they, them, their",
  it: "it, its",
  name: "Names",
  noun: "Nouns",
};

/** Enough to stand beside the kinds without a long page. */
const FIRST = 9;

export function Mistakes({ version }: { version: Schemas["VersionDetail"] }) {
  const { by_kind = [], by_character = [] } = version;
  if (!by_kind.length) return null;
  const kinds = by_kind.map((group) => ({ ...group, name: KINDS[group.name] ?? group.name }));
  return (
    <Section
      title={`Where ${inSentence(version)} goes wrong`}
      lead="Mentions of the dev scenes whose set it did not get exactly right. Choose a row's name for examples."
    >
      <div class="columns">
        <Groups title="Kind of mention" groups={kinds} />
        <Groups title="Character" groups={by_character} />
      </div>
    </Section>
  );
}

function Groups({ title, groups }: { title: string; groups: Group[] }) {
  const [all, setAll] = useState(false);
  const [open, setOpen] = useState<Group>();
  return (
    <div>
      <Table
        label={`Mistakes by ${title.toLowerCase()}`}
        rows={all ? groups : groups.slice(0, FIRST)}
        columns={[
          {
            title,
            cell: (group) =>
              group.wrong ? (
                <button type="button" class="link" onClick={() => setOpen(group)}>
                  {entityName(group.name)}
                </button>
              ) : (
                entityName(group.name)
              ),
          },
          { title: "Mentions", kind: "number", cell: (group) => number(group.mentions) },
          { title: "Wrong", kind: "number", cell: (group) => number(group.wrong) },
          {
            title: "Share",
            kind: "number",
            cell: (group) => percent(group.wrong / group.mentions),
          },
        ]}
      />
      {groups.length > FIRST && (
        <Button kind="quiet" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show ${groups.length - FIRST} more`}
        </Button>
      )}
      {open && (
        <Dialog
          wide
          title={`Mistakes: ${entityName(open.name)}`}
          onClose={() => setOpen(undefined)}
        >
          <p class="muted">
            {open.examples.length} of {count(open.wrong, "mistake")}. If it is the label that is
            wrong, open the scene and correct it.
          </p>
          <Table label="Examples" rows={open.examples} columns={EXAMPLE_COLUMNS} />
        </Dialog>
      )}
    </div>
  );
}
