import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { useProject } from "../project";

export interface Asked<T> {
  row: T;
  onDone: () => void;
  onClose: () => void;
}

/** Buttons in a table's rows that each open a dialog about their row. An archive has none. */
export function useAsking<T extends { name: string }>(onDone: () => void) {
  const { archived } = useProject();
  const [asked, ask] = useState<{ Dialog: ComponentType<Asked<T>>; row: T }>();
  return {
    button: (verb: string, Dialog: ComponentType<Asked<T>>, row: T) =>
      !archived && (
        <Button
          kind="quiet"
          aria-label={`${verb} ${row.name}`}
          onClick={() => ask({ Dialog, row })}
        >
          {verb}
        </Button>
      ),
    dialog: asked && (
      <asked.Dialog row={asked.row} onDone={onDone} onClose={() => ask(undefined)} />
    ),
  };
}
