import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import type { Row } from "../../api/projectClient";
import { Empty } from "../../ui/States";
import { sceneName } from "../../ui/words";
import { number } from "../format";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Input, Select } from "../parts/controls";
import { TextFilter, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { type Paged, PagedTable, useList } from "../parts/PagedTable";
import { Quote } from "../parts/Quote";
import { AllCheckbox, RowCheckbox, type RowSelection, useSelection } from "../parts/selection";
import { useProject } from "../project";
import { KINDS, type Kind } from "./kinds";
import { MergeDialog } from "./MergeDialog";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";

type Group = Schemas["GenericGroup"];

export function GenericPeople() {
  const search = useText("search");
  const list = useList("entities/generic/", { search });
  const { button, view } = useRowDialogs<Group>(list.reload);
  return (
    <Page
      title="GENERIC people"
      lead="Each exists in one scene only, under a name that someone typed. If one keeps coming back, promote them into the cast. If they are in it already, or their scene has them under two names, merge them."
    >
      {view}
      <search class="filters">
        <TextFilter name="search" label="Name" />
      </search>
      <PagedTable
        label="GENERIC people by name"
        list={list}
        columns={[
          {
            title: "Name",
            cell: ({ name, match }) => (
              <>
                <bdi class="name">{name}</bdi>
                {match && <span class="opening">May be {match.name}, who is in the cast</span>}
              </>
            ),
          },
          { title: "Scenes", kind: "number", cell: ({ scenes }) => number(scenes) },
          { title: "Lines", kind: "number", cell: ({ utterances }) => number(utterances) },
          { title: "Mentions", kind: "number", cell: ({ mentions }) => number(mentions) },
          {
            title: "Actions",
            kind: "actions",
            cell: (group) => (
              <>
                {button("Promote", Promote, group)}
                {button("Merge", Merge, group)}
              </>
            ),
          },
        ]}
        empty={
          search ? (
            <Empty title="Nobody of that name" />
          ) : (
            <Empty title="No GENERIC people yet">
              Those whom annotators add, such as “the waitress”, appear here once their scene has
              all its answers.
            </Empty>
          )
        }
      />
    </Page>
  );
}

interface PeopleProps {
  group: Group;
  list: Paged<Row<"entities/generic/people/">>;
  selection: RowSelection<number>;
}

/** One name need not be one person, so each comes with a line that shows who they are. */
function People({ group, list, selection }: PeopleProps) {
  return (
    <div class="people-of-a-name">
      {group.ids.length > 1 && (
        <div class="actions">
          <AllCheckbox selection={selection} all={group.ids} label="All of them" />
          <span class="muted" role="status">
            {number(selection.selected.length)} of {number(group.ids.length)} ticked. Untick those
            who are someone else.
          </span>
        </div>
      )}
      <PagedTable
        label={`People called ${group.name}`}
        list={list}
        empty={<p class="muted">They have just been merged or removed.</p>}
        columns={[
          {
            title: "Scene",
            cell: ({ id, scene }) => (
              <div class="ticked-row">
                <RowCheckbox selection={selection} value={id} label={sceneName(scene)} />
                {sceneName(scene)}
              </div>
            ),
          },
          { title: "Where they come up", cell: (person) => <Quote {...person} /> },
        ]}
      />
    </div>
  );
}

function Promote({ row, onDone, onClose }: RowDialogProps<Group>) {
  const { client } = useProject();
  const list = useList("entities/generic/people/", { name: row.name });
  const selection = useSelection(row.ids);
  const [name, setName] = useState(row.name);
  const [kind, setKind] = useState<Kind>("secondary");
  const body = { entities: selection.selected, name, kind };
  return (
    <ConfirmWithPreview
      title={`Promote ${row.name} into the cast`}
      action="Promote"
      wide
      about={name.trim() && selection.selected.length ? `${selection.selected} ${name}` : null}
      call={(preview) => client.post("entities/promote/", { ...body, preview })}
      onDone={() => onDone(`${name} has joined the cast.`)}
      onClose={onClose}
    >
      <People group={row} list={list} selection={selection} />
      <div class="columns">
        <Input
          name="name"
          label="Name in the cast"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
          maxLength={200}
          required
        />
        <Select
          name="kind"
          label="Kind"
          options={KINDS}
          value={kind}
          onChange={(value) => setKind(value as Kind)}
        />
      </div>
    </ConfirmWithPreview>
  );
}

function Merge({ row, ...rest }: RowDialogProps<Group>) {
  const list = useList("entities/generic/people/", { name: row.name });
  const selection = useSelection(row.ids);
  const [first, ...more] = selection.selected;
  const person = more.length ? undefined : list.data?.results.find(({ id }) => id === first);
  return (
    <MergeDialog
      name={row.name}
      entities={selection.selected}
      others={person?.others}
      likely={row.match?.id}
      {...rest}
    >
      <People group={row} list={list} selection={selection} />
    </MergeDialog>
  );
}
