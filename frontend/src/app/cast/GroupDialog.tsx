import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Await } from "../parts/Await";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Check } from "../parts/controls";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { MemberPicker, type Members, membersBody } from "./MemberPicker";
import type { RowDialogProps } from "./useRowDialogs";

const PERSON = { group: false, members: [], all_known: false };

/** Sets a group's members, makes a person a group, or a group a person. */
export function GroupDialog({ row, onDone, onClose }: RowDialogProps<Schemas["NamedEntity"]>) {
  const { client } = useProject();
  const stored = useGet(`entities/${row.id}/group/`);
  const [group, setGroup] = useState(true);
  const [edited, setEdited] = useState<Members>();
  const members = edited ?? stored.data;
  const body = group && members ? { group, ...membersBody(members) } : PERSON;
  const changed =
    stored.data &&
    (group !== stored.data.group ||
      (members &&
        JSON.stringify(membersBody(members)) !== JSON.stringify(membersBody(stored.data))));
  return (
    <ConfirmWithPreview
      title={row.group ? `Members of ${row.name}` : `Make ${row.name} a group`}
      action="Save"
      about={changed ? JSON.stringify(body) : null}
      call={(preview) => client.post(`entities/${row.id}/group/`, { ...body, preview })}
      onDone={() => onDone(`Saved ${row.name}. You can undo it under Merges.`)}
      onClose={onClose}
    >
      <Await loaded={stored}>
        {(now) => (
          <>
            {group && (
              <MemberPicker
                value={edited ?? now}
                onChange={setEdited}
                work={now.work}
                except={row.id}
                people={now.people}
                takesFocus
              />
            )}
            {now.group && (
              <Check
                name="group"
                label="This is one person, not a group"
                checked={!group}
                onChange={(event) => setGroup(!event.currentTarget.checked)}
              />
            )}
          </>
        )}
      </Await>
    </ConfirmWithPreview>
  );
}
