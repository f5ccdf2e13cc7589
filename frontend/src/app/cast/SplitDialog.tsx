import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { useLoad } from "../../ui/useLoad";
import { number } from "../format";
import { Await } from "../parts/Await";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Input } from "../parts/controls";
import { RowCheckbox, useSelection } from "../parts/selection";
import { Table } from "../parts/Table";
import { useProject } from "../project";
import type { RowDialogProps } from "./useRowDialogs";

export function SplitDialog({ row, onDone, onClose }: RowDialogProps<Schemas["CastMember"]>) {
  const { client } = useProject();
  const loaded = useLoad(() => client.all(`entities/${row.id}/episodes/`));
  const selection = useSelection<string>();
  const [name, setName] = useState("");
  const body = { episodes: selection.selected, name };
  const possible = (loaded.data?.length ?? 0) > 1;
  return (
    <ConfirmWithPreview
      title={`Split ${row.name} into two ${row.group ? "groups" : "people"}`}
      action="Split"
      wide={possible}
      about={name.trim() && body.episodes.length ? JSON.stringify(body) : null}
      call={(preview) => client.post(`entities/${row.id}/split/`, { ...body, preview })}
      onDone={() => onDone(`Split ${name} from ${row.name}. You can undo it under Merges.`)}
      onClose={onClose}
    >
      <Await loaded={loaded}>
        {(episodes) =>
          possible ? (
            <div class="episodes-to-split">
              <p>Tick the episodes in which {row.plain_name} is somebody else.</p>
              <Table
                label="Episodes"
                rows={episodes}
                columns={[
                  {
                    title: "Episode",
                    cell: ({ episode }) => (
                      <div class="ticked-row">
                        <RowCheckbox selection={selection} value={episode} label={episode} />
                        <bdi>{episode}</bdi>
                      </div>
                    ),
                  },
                  { title: "Scenes", kind: "number", cell: ({ scenes }) => number(scenes) },
                  { title: "Lines", kind: "number", cell: ({ utterances }) => number(utterances) },
                  { title: "Mentions", kind: "number", cell: ({ mentions }) => number(mentions) },
                ]}
              />
              <Input
                name="name"
                label={`Name of that other ${row.group ? "group" : "person"}`}
                value={name}
                onInput={(event) => setName(event.currentTarget.value)}
                maxLength={200}
                required
              />
            </div>
          ) : (
            <p>
              Splitting gives some of {row.plain_name}'s episodes to somebody else, so it takes two
              episodes or more. To change who is meant in one scene, correct its labels or its
              speakers.
            </p>
          )
        }
      </Await>
    </ConfirmWithPreview>
  );
}
