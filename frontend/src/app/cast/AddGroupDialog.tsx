import { useState } from "preact/hooks";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Input, Select } from "../parts/controls";
import { useProject } from "../project";
import { useQuery } from "../router";
import { MemberPicker, type Members, membersBody } from "./MemberPicker";
import type { RowDialogProps } from "./useRowDialogs";
import { ALL_WORKS, workOf, workWords } from "./works";

type Props = Omit<RowDialogProps<never>, "row"> & { works: Record<string, string> };

export function AddGroupDialog({ works, onDone, onClose }: Props) {
  const { client } = useProject();
  const [shownWork] = useQuery("work");
  const [name, setName] = useState("");
  const [chosen, choose] = useState(shownWork in works ? shownWork : Object.keys(works)[0]);
  const [members, setMembers] = useState<Members>({ members: [], all_known: false });
  const work = workOf(chosen) ?? null;
  const body = { name, kind: "secondary" as const, work, ...membersBody(members) };
  return (
    <ConfirmWithPreview
      title="Add a group"
      action="Add"
      about={name.trim() ? JSON.stringify(body) : null}
      call={(preview) => client.post("groups/", { ...body, preview })}
      onDone={() => onDone(`Added ${name}.`)}
      onClose={onClose}
    >
      <Input
        name="name"
        label="Name"
        hint="Several people under one name, such as “the French army”. A mention of it is plural."
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
        maxLength={200}
        required
      />
      {chosen && (
        <Select
          name="work"
          label="Work"
          hint="Annotators are offered it in its scenes only."
          options={{ ...works, [ALL_WORKS]: workWords(null) }}
          value={chosen}
          onChange={choose}
        />
      )}
      <MemberPicker value={members} onChange={setMembers} work={work} />
    </ConfirmWithPreview>
  );
}
