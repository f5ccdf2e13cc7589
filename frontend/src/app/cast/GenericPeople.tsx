import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import type { Row } from "../../api/projectClient";
import { Dialog } from "../../ui/Dialog";
import { Empty } from "../../ui/States";
import { sceneName } from "../../ui/words";
import { number } from "../format";
import { Confirm } from "../parts/Confirm";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Input, Select } from "../parts/controls";
import type { Values } from "../parts/Form";
import { TextFilter, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { type Paged, PagedTable, useList } from "../parts/PagedTable";
import { Quote } from "../parts/Quote";
import { AllCheckbox, RowCheckbox, type RowSelection, useSelection } from "../parts/selection";
import { RowButton } from "../parts/Table";
import { useProject } from "../project";
import { GroupDialog } from "./GroupDialog";
import { KINDS, type Kind } from "./kinds";
import { MergeDialog } from "./MergeDialog";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";

type Namesakes = Schemas["GenericGroup"];

export function GenericPeople() {
  const search = useText("search");
  const list = useList("entities/generic/", { search });
  const { button, view } = useRowDialogs<Namesakes>(list.reload);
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
            cell: ({ name, group, match }) => (
              <>
                <bdi class="name">{name}</bdi>
                {group && <span class="badge group-badge">Group</span>}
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
            cell: (row) => (
              <>
                {button(row.group ? "Members" : "Make a group", Members, row)}
                {button("Rename", Rename, row)}
                {button("Promote", Promote, row)}
                {button("Merge", Merge, row)}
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
  row: Namesakes;
  list: Paged<Row<"entities/generic/people/">>;
  selection: RowSelection<number>;
}

/** One name need not be one person, so each comes with a line that shows who they are. */
function People({ row, list, selection }: PeopleProps) {
  return (
    <div class="people-of-a-name">
      {row.ids.length > 1 && (
        <div class="actions">
          <AllCheckbox selection={selection} all={row.ids} label="All of them" />
          <span class="muted" role="status">
            {number(selection.selected.length)} of {number(row.ids.length)} ticked. Untick those who
            are someone else.
          </span>
        </div>
      )}
      <PagedTable
        label={`People called ${row.name}`}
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

function Rename({ row, onDone, onClose }: RowDialogProps<Namesakes>) {
  const { client } = useProject();
  const list = useList("entities/generic/people/", { name: row.name, group: row.group });
  const selection = useSelection(row.ids);
  const rename = async ({ text }: Values) => {
    await client.post("entities/rename/", { entities: selection.selected, name: text("name") });
    onDone(`Renamed ${row.name} to ${text("name")}.`);
  };
  return (
    <Confirm title={`Rename ${row.name}`} action="Rename" wide run={rename} onClose={onClose}>
      <Input
        name="name"
        label="Name"
        hint="It shows in labels, feedback and later exports. No answer is rewritten."
        defaultValue={row.name}
        maxLength={200}
        required
      />
      <People row={row} list={list} selection={selection} />
    </Confirm>
  );
}

function Promote({ row, onDone, onClose }: RowDialogProps<Namesakes>) {
  const { client } = useProject();
  const list = useList("entities/generic/people/", { name: row.name, group: row.group });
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
      <People row={row} list={list} selection={selection} />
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

/** Each scene has its own, so the scene is chosen first. */
function Members({ row, ...rest }: RowDialogProps<Namesakes>) {
  const [id, choose] = useState(row.ids.length === 1 ? row.ids[0] : undefined);
  if (id) return <GroupDialog row={{ ...row, id }} {...rest} />;
  return <SceneChoice row={row} onChoose={choose} onClose={rest.onClose} />;
}

interface SceneChoiceProps {
  row: Namesakes;
  onChoose: (id: number) => void;
  onClose: () => void;
}

function SceneChoice({ row, onChoose, onClose }: SceneChoiceProps) {
  const list = useList("entities/generic/people/", { name: row.name, group: row.group });
  return (
    <Dialog title={`${row.name} of which scene?`} wide onClose={onClose}>
      <p>If they are the same in every scene, promote them into the cast instead.</p>
      <PagedTable
        label={`Scenes with ${row.name}`}
        list={list}
        empty={<p class="muted">They have just been merged or removed.</p>}
        columns={[
          { title: "Scene", cell: ({ scene }) => sceneName(scene) },
          { title: "Where they come up", cell: (person) => <Quote {...person} /> },
          {
            title: "Actions",
            kind: "actions",
            cell: ({ id, scene }) => (
              <RowButton verb="Choose" of={sceneName(scene)} onClick={() => onChoose(id)} />
            ),
          },
        ]}
      />
    </Dialog>
  );
}

function Merge({ row, ...rest }: RowDialogProps<Namesakes>) {
  const list = useList("entities/generic/people/", { name: row.name, group: row.group });
  const selection = useSelection(row.ids);
  const [first, ...more] = selection.selected;
  const person = more.length ? undefined : list.data?.results.find(({ id }) => id === first);
  return (
    <MergeDialog
      name={row.name}
      group={row.group}
      entities={selection.selected}
      others={person?.others}
      likely={row.match?.id}
      {...rest}
    >
      <People row={row} list={list} selection={selection} />
    </MergeDialog>
  );
}
