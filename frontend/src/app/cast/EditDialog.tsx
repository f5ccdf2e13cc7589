import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Confirm } from "../parts/Confirm";
import { Choices, Input, Select, TextArea } from "../parts/controls";
import type { Values } from "../parts/Form";
import { useProject } from "../project";
import { useQuery } from "../router";
import { GroupDialog } from "./GroupDialog";
import { KIND_CHOICES, type Kind } from "./kinds";
import type { RowDialogProps } from "./useRowDialogs";
import { ALL_WORKS, useWorks, workKey, workOf, workWords } from "./works";

type Props = Omit<RowDialogProps<never>, "row"> & { row?: Schemas["CastMember"] };

/** Without a row, it adds one. */
export function EditDialog({ row, onDone, onClose }: Props) {
  const { client } = useProject();
  const works = useWorks();
  const [shownWork] = useQuery("work");
  const [makingGroup, setMakingGroup] = useState(false);
  if (row && makingGroup) return <GroupDialog row={row} onDone={onDone} onClose={onClose} />;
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
      {row && !row.group && (
        <p>
          <span class="muted">Several people under one name?</span>{" "}
          <Button onClick={() => setMakingGroup(true)}>Make a group…</Button>
        </p>
      )}
    </Confirm>
  );
}
