import type { Schemas } from "../../api/client";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { PagedTable, useList } from "../parts/PagedTable";
import { useProject } from "../project";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";

type Split = Schemas["SplitMember"];

const EPISODES_SHOWN = 5;

/** Nothing, unless somebody has been split. */
export function Splits() {
  const list = useList("entities/splits/");
  const { button, view } = useRowDialogs<Split>(list.reload);
  return (
    <>
      {Boolean(list.data?.count) && <h2>Names split in two</h2>}
      {view}
      {(list.data || list.error) && (
        <PagedTable
          label="Names split in two"
          list={list}
          columns={[
            { title: "Was", cell: ({ original }) => <bdi class="name">{original}</bdi> },
            { title: "In episodes", cell: Episodes },
            { title: "Is now", cell: ({ name }) => <bdi class="name">{name}</bdi> },
            { title: "Actions", kind: "actions", cell: (row) => button("Undo", Undo, row) },
          ]}
          empty={null}
        />
      )}
    </>
  );
}

function Episodes({ episodes }: Split) {
  const more = episodes.length - EPISODES_SHOWN;
  return (
    <bdi>
      {episodes.slice(0, EPISODES_SHOWN).join(", ")}
      {more > 0 && ` and ${more} more`}
    </bdi>
  );
}

function Undo({ row, onDone, onClose }: RowDialogProps<Split>) {
  const { client } = useProject();
  return (
    <ConfirmWithPreview
      title={`Make ${row.name} and ${row.original} one again?`}
      action="Undo the split"
      call={(preview) => client.post(`entities/${row.id}/split/undo/`, { preview })}
      onDone={() => onDone(`${row.name} is ${row.original} again.`)}
      onClose={onClose}
    />
  );
}
