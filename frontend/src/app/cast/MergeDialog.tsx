import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Select } from "../parts/controls";
import { Problem } from "../parts/useAction";
import { useProject } from "../project";
import { useCast } from "./useCast";

interface Props {
  name: string;
  /** Groups are merged only into groups, and people into people. */
  group: boolean;
  entities: number[];
  /** The cast member to offer first. */
  likely?: number;
  /** GENERIC people of their scene, who are offered too. */
  others?: { id: number; name: string }[];
  onDone: (outcome: string) => void;
  onClose: () => void;
  /** Controls that choose the entities. */
  children?: ComponentChildren;
}

export function MergeDialog(props: Props) {
  const { name, group, entities, likely, others = [], children, onDone, onClose } = props;
  const { client } = useProject();
  const cast = useCast(group);
  const [chosen, setInto] = useState(likely ?? 0);
  const options = [
    ...others.map(({ id, name }): [string, string] => [String(id), `${name} (in the same scene)`]),
    ...(cast.data ?? []).filter(([id]) => !entities.includes(Number(id))),
  ];
  // Ticking someone of another scene takes the first one's people off the list.
  const into = options.some(([id]) => Number(id) === chosen) ? chosen : 0;
  return (
    <ConfirmWithPreview
      title={`Merge ${name}`}
      action="Merge"
      wide={Boolean(children)}
      about={into && entities.length ? `${into} ${entities}` : null}
      call={(preview) => client.post("merges/", { entities, into, preview })}
      onDone={() => onDone(`Merged ${name}. You can undo it under Merges.`)}
      onClose={onClose}
    >
      {children}
      <Select
        name="into"
        label={`Is the same ${group ? "group" : "person"} as`}
        hint={`This is the name that stays${group ? ", with its members" : ""}.`}
        options={[["0", "Choose…"], ...options]}
        value={String(into)}
        onChange={(id) => setInto(Number(id))}
      />
      <Problem error={cast.error} />
    </ConfirmWithPreview>
  );
}
