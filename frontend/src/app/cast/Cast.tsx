import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { number } from "../format";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { ChoiceFilter, TextFilter, useChoice, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { AddGroupDialog } from "./AddGroupDialog";
import { EditDialog } from "./EditDialog";
import { GroupDialog } from "./GroupDialog";
import { KINDS, type Kind } from "./kinds";
import { MergeDialog } from "./MergeDialog";
import { SplitDialog } from "./SplitDialog";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";
import { useWorks, workOf, workWords } from "./works";

type Member = Schemas["CastMember"];

const KINDS_AND_GROUPS = { ...KINDS, group: "Groups" };

export function Cast() {
  const { href, canChange } = useProject();
  const works = useWorks();
  const hasWorks = Object.keys(works).length > 0;
  const work = workOf(useChoice("work", works)) ?? undefined;
  const kind = useChoice("kind", KINDS_AND_GROUPS);
  const ofKind = kind === "group" ? { group: true } : { kind };
  const filter = { search: useText("search"), ...ofKind, work };
  const groups = useGet("entities/", { group: true, page_size: 1 });
  const kinds = groups.data?.count || kind === "group" ? KINDS_AND_GROUPS : KINDS;
  const list = useList("entities/", filter);
  const [adding, setAdding] = useState<"character" | "group">();
  const close = () => setAdding(undefined);
  const { button, view, done } = useRowDialogs<Member>(() => {
    list.reload();
    groups.reload();
  });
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
          <>
            <Button onClick={() => setAdding("group")}>Add a group</Button>
            <Button kind="primary" onClick={() => setAdding("character")}>
              Add a character
            </Button>
          </>
        )
      }
    >
      {view}
      <search class="filters">
        <TextFilter name="search" label="Name or alias" />
        <ChoiceFilter name="kind" label="Kind" options={kinds} />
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
                  href={href(`mentions?entity=${id}&direct=yes`)}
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
                {member.group && button("Members", GroupDialog, member)}
                {button("Edit", EditDialog, member)}
                {button("Merge", Merge, member)}
                {button("Split", SplitDialog, member)}
                {button("Delete", Delete, member)}
              </>
            ),
          },
        ]}
        empty={
          filter.search || kind || work !== undefined ? (
            <Empty title="Nobody in the cast matches">
              People who exist in one scene only are under{" "}
              <a href={href("cast/generic")}>GENERIC people</a>.
            </Empty>
          ) : (
            <Empty title="No cast yet">
              Speakers join it when text is imported. You can add people who are only talked about.
            </Empty>
          )
        }
      />
      {adding === "character" && <EditDialog onDone={done} onClose={close} />}
      {adding === "group" && <AddGroupDialog works={works} onDone={done} onClose={close} />}
    </Page>
  );
}

function WorkName({ work }: Member) {
  return <bdi>{workWords(work)}</bdi>;
}

function Name(member: Member) {
  const { plain_name, aliases, merged_names, description, member_names, group_names } = member;
  const more = [
    member_names.length > 0 &&
      `${member.all_known ? "All members" : "Some members"}: ${member_names.join(", ")}`,
    group_names.length > 0 && `In ${group_names.join(", ")}`,
    aliases.length > 0 && `Also ${aliases.join(", ")}`,
    merged_names.length > 0 && `Merged from ${merged_names.join(", ")}`,
    description,
  ].filter(Boolean);
  return (
    <>
      <bdi class="name">{plain_name}</bdi>
      {member.group && <span class="badge group-badge">Group</span>}
      {more.length > 0 && (
        <span class="opening" dir="auto">
          {more.join(" · ")}
        </span>
      )}
    </>
  );
}

type Props = RowDialogProps<Member>;

function Merge({ row, ...rest }: Props) {
  return <MergeDialog name={row.name} group={row.group} entities={[row.id]} {...rest} />;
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
