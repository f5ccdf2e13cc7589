import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, ok } from "../../api/client";
import { Select } from "../parts/controls";
import { Previewed } from "../parts/Previewed";
import { Problem } from "../parts/useAction";
import { useProject } from "../project";
import { useCast } from "./useCast";

interface Props {
  name: string;
  entities: number[];
  /** The cast member to offer first. */
  likely?: number;
  onDone: (outcome: string) => void;
  onClose: () => void;
  /** Controls that choose the entities. */
  children?: ComponentChildren;
}

export function MergeDialog({ name, entities, likely, children, onDone, onClose }: Props) {
  const params = { path: useProject().path };
  const cast = useCast();
  const [into, setInto] = useState(likely ?? 0);
  const others = (cast.data ?? []).filter(([id]) => !entities.includes(Number(id)));
  return (
    <Previewed
      title={`Merge ${name}`}
      action="Merge"
      wide={Boolean(children)}
      about={into && entities.length ? `${into} ${entities}` : null}
      call={(preview) =>
        ok(
          api.POST("/api/v1/projects/{slug}/merges/", {
            params,
            body: { entities, into, preview },
          }),
        )
      }
      onDone={() => onDone(`Merged ${name}. You can undo it under Merges.`)}
      onClose={onClose}
    >
      {children}
      <Select
        name="into"
        label="Is the same person as"
        hint="This is the name that stays."
        options={[["0", "Choose a cast member"], ...others]}
        value={String(into)}
        onChange={(id) => setInto(Number(id))}
      />
      <Problem error={cast.error} />
    </Previewed>
  );
}
