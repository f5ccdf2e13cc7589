import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { number } from "../format";
import { Confirm } from "../parts/Confirm";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Choices, Input, Select, TextArea } from "../parts/controls";
import type { Values } from "../parts/Form";
import { ChoiceFilter, TextFilter, useChoice, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { useProject } from "../project";
import { useQuery } from "../router";
import { KIND_CHOICES, KINDS, type Kind } from "./kinds";
import { MergeDialog } from "./MergeDialog";
import { SplitDialog } from "./SplitDialog";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";
import { ALL_WORKS, useWorks, workKey, workOf, workWords } from "./works";

type Member = Schemas["CastMember"];

export function Cast() {
  const { href, canChange } = useProject();
  const works = useWorks();
  const hasWorks = Object.keys(works).length > 0;
  const work = workOf(useChoice("work", works)) ?? undefined;
  const filter = { search: useText("search"), kind: useChoice("kind", KINDS), work };
  const list = useList("entities/", filter);
  const [adding, setAdding] = useState(false);
  const { button, view, done } = useRowDialogs<Member>(list.reload);
  return (
    <Page
      title="Cast"
      lead={
        hasWorks
          ? "Each work has a cast of its own. Annotators can pick its people, and those whom all works share, by name or alias."
          : "The people who are known across the whole project. Annotators can pick them in any scene, by name or alias."
      }
      actions={
        canChange("expert") && (
          <Button kind="primary" onClick={() => setAdding(true)}>
            Add a character
          </Button>
        )
      }
    >
      {view}
      <search class="filters">
        <TextFilter name="search" label="Name or alias" />
        <ChoiceFilter name="kind" label="Kind" options={KINDS} />
        {hasWorks && <ChoiceFilter name="work" label="Work" options={works} />}
      </search>
      <PagedTable
        label="Cast"
        list={list}
        columns={[
          { title: "Name", cell: (member) => <Name {...member} /> },
          ...(hasWorks ? [{ title: "Work", cell: WorkName }] : []),
          { title: "Kind", cell: ({ kind }) => KINDS[kind as Kind] },
          { title: "Scenes", kind: "number", cell: ({ scenes }) => number(scenes) },
          { title: "Lines", kind: "number", cell: ({ utterances }) => number(utterances) },
          {
            title: "Mentions",
            kind: "number",
            cell: ({ id, name, mentions }) =>
              mentions ? (
                <a
                  href={href(`mentions?entity=${id}`)}
                  aria-label={`${number(mentions)}: mentions of ${name}`}
                >
                  {number(mentions)}
                </a>
              ) : (
                0
              ),
          },
          {
            title: "Actions",
            kind: "actions",
            cell: (member) => (
              <>
                {button("Edit", Edit, member)}
                {button("Merge", Merge, member)}
                {button("Split", SplitDialog, member)}
                {button("Delete", Delete, member)}
              </>
            ),
          },
        ]}
        empty={
          filter.search || filter.kind || work !== undefined ? (
            <Empty title="Nobody in the cast matches">
              People who exist in one scene only are under{" "}
              <a href={href("cast/generic")}>GENERIC people</a>.
            </Empty>
          ) : (
            <Empty title="No cast yet">
              Speakers join it when text is imported. Add those who are only talked about yourself.
            </Empty>
          )
        }
      />
      {adding && <Edit onDone={done} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function WorkName({ work }: Member) {
  return <bdi>{workWords(work)}</bdi>;
}

function Name({ plain_name, aliases, merged_names, description }: Member) {
  const more = [
    aliases.length > 0 && `Also ${aliases.join(", ")}`,
    merged_names.length > 0 && `Merged from ${merged_names.join(", ")}`,
    description,
  ].filter(Boolean);
  return (
    <>
      <bdi class="name">{plain_name}</bdi>
      {more.length > 0 && (
        <span class="opening" dir="auto">
          {more.join(" · ")}
        </span>
      )}
    </>
  );
}

type Props = RowDialogProps<Member>;

/** Without a row, it adds one. */
function Edit({ row, onDone, onClose }: Omit<Props, "row"> & { row?: Member }) {
  const { client } = useProject();
  const works = useWorks();
  const [shownWork] = useQuery("work");
  const save = async ({ text }: Values) => {
    const body = {
      name: text("name"),
      kind: text<Kind>("kind"),
      aliases: text("aliases")
        .split("\n")
        .filter((alias) => alias.trim()),
      description: text("description"),
      work: workOf(text("work")),
    };
    await (row ? client.patch(`entities/${row.id}/`, body) : client.post("entities/", body));
    onDone(`${row ? "Saved" : "Added"} ${body.name}.`);
  };
  return (
    <Confirm
      title={row ? `Edit ${row.name}` : "Add a character"}
      action={row ? "Save" : "Add"}
      run={save}
      onClose={onClose}
    >
      <Input
        name="name"
        label="Name"
        hint={row && "A new name shows in every scene, label and later export."}
        defaultValue={row?.plain_name}
        maxLength={200}
        required
      />
      {Object.keys(works).length > 0 && (
        <Select
          name="work"
          label="Work"
          hint="Annotators are offered them in its scenes only."
          options={{ ...works, [ALL_WORKS]: workWords(null) }}
          defaultValue={row ? workKey(row.work) : shownWork in works ? shownWork : undefined}
        />
      )}
      <Choices
        name="kind"
        label="Kind"
        options={KIND_CHOICES}
        defaultValue={row?.kind ?? "secondary"}
      />
      <TextArea
        name="aliases"
        label="Aliases"
        hint="One a line: nicknames and other spellings."
        rows={3}
        defaultValue={row?.aliases.join("\n")}
      />
      <Input
        name="description"
        label="Description"
        hint="A few words that tell annotators who this is."
        defaultValue={row?.description}
        maxLength={500}
      />
    </Confirm>
  );
}

function Merge({ row, ...rest }: Props) {
  return <MergeDialog name={row.name} entities={[row.id]} {...rest} />;
}

function Delete({ row, onDone, onClose }: Props) {
  const { client } = useProject();
  return (
    <ConfirmWithPreview
      title={`Delete ${row.name}?`}
      action="Delete"
      danger
      call={(preview) => client.post(`entities/${row.id}/delete/`, { preview })}
      onDone={() => onDone(`Deleted ${row.name}.`)}
      onClose={onClose}
    />
  );
}
