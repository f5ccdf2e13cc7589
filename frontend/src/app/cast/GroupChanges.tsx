import type { Schemas } from "../../api/client";
import { sceneName } from "../../ui/words";
import { when } from "../format";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { PagedTable, useList } from "../parts/PagedTable";
import { useProject } from "../project";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";

type Change = Schemas["GroupChange"];

/** Nothing, unless a group has been changed. */
export function GroupChanges() {
  const list = useList("groups/changes/");
  const { button, view } = useRowDialogs<Change>(list.reload);
  return (
    <>
      {Boolean(list.data?.count) && <h2>Changes to groups</h2>}
      {view}
      {(list.data || list.error) && (
        <PagedTable
          label="Changes to groups"
          list={list}
          columns={[
            { title: "Name", cell: Name },
            { title: "Was", cell: ({ before }) => <bdi>{before}</bdi> },
            { title: "Became", cell: ({ after }) => <bdi>{after}</bdi> },
            { title: "When", cell: ({ created_at }) => when(created_at) },
            {
              title: "Actions",
              kind: "actions",
              cell: (row) =>
                row.latest ? button("Undo", Undo, row) : <span class="muted">Changed since</span>,
            },
          ]}
          empty={null}
        />
      )}
    </>
  );
}

function Name({ name, scene }: Change) {
  return (
    <>
      <bdi class="name">{name}</bdi>
      {scene && <span class="opening">{sceneName(scene)}</span>}
    </>
  );
}

function Undo({ row, onDone, onClose }: RowDialogProps<Change>) {
  const { client } = useProject();
  return (
    <ConfirmWithPreview
      title={`Undo this change to ${row.name}?`}
      action="Undo the change"
      call={(preview) => client.post("groups/changes/undo/", { change: row.id, preview })}
      onDone={() => onDone(`Undid the change to ${row.name}.`)}
      onClose={onClose}
    />
  );
}
