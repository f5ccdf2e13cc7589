import type { Schemas } from "../../api/client";
import { Empty } from "../../ui/States";
import { count } from "../../ui/words";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Page } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { useProject } from "../project";
import { GroupChanges } from "./GroupChanges";
import { Splits } from "./Splits";
import { type RowDialogProps, useRowDialogs } from "./useRowDialogs";

type Merged = Schemas["MergedGroup"];

export function Merges() {
  const { href } = useProject();
  const list = useList("merges/");
  const { button, view } = useRowDialogs<Merged>(list.reload);
  return (
    <Page
      title="Merges"
      lead="Merging, promoting or splitting someone, or changing a group, rewrites no answer, so each can be undone here."
    >
      {view}
      <PagedTable
        label="Merges"
        list={list}
        columns={[
          {
            title: "Was",
            cell: ({ name, generic, group, ids }) => (
              <div class="actions">
                <bdi class="name">{name}</bdi>
                {generic && (
                  <span class="badge">
                    {group
                      ? count(ids.length, "GENERIC group")
                      : count(ids.length, "GENERIC person", "GENERIC people")}
                  </span>
                )}
              </div>
            ),
          },
          { title: "Is now", cell: ({ into }) => <bdi class="name">{into}</bdi> },
          { title: "Actions", kind: "actions", cell: (row) => button("Undo", Undo, row) },
        ]}
        empty={
          <Empty title="Nobody is merged">
            If two names in <a href={href("cast")}>the cast</a> are one person, merge them there.
          </Empty>
        }
      />
      <Splits />
      <GroupChanges />
    </Page>
  );
}

function Undo({ row, onDone, onClose }: RowDialogProps<Merged>) {
  const { client } = useProject();
  return (
    <ConfirmWithPreview
      title={`Separate ${row.name} from ${row.into}?`}
      action="Undo the merge"
      call={(preview) => client.post("merges/undo/", { entities: row.ids, preview })}
      onDone={() => onDone(`${row.name} stands apart again.`)}
      onClose={onClose}
    />
  );
}
