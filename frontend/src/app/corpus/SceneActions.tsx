import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { count } from "../../ui/words";
import { ConfirmWithPreview } from "../parts/ConfirmWithPreview";
import { Choices } from "../parts/controls";
import { AllCheckbox, type RowSelection } from "../parts/selection";
import { useProject } from "../project";
import { SPLITS } from "./words";

type Split = keyof typeof SPLITS;

const SPLIT_CHOICES: Record<Split, [string, string]> = {
  train: [SPLITS.train, "Models learn from these."],
  dev: [SPLITS.dev, "Held out, to choose between models."],
  test: [SPLITS.test, "Held out, and scored only when you ask."],
};

interface Props<T> {
  noun: "scene" | "episode";
  /** Scenes' ids, or episodes' names. */
  selection: RowSelection<T>;
  shown: T[];
  onDone: () => void;
}

/** What an admin can do to the ticked scenes, or to all the scenes of the ticked episodes. */
export function SceneActions<T extends number | string>({
  noun,
  selection,
  shown,
  onDone,
}: Props<T>) {
  const { client } = useProject();
  const [dialog, setDialog] = useState<"reopen" | "split" | "remove">();
  const [split, setSplit] = useState<Split>();
  const { selected } = selection;
  if (!shown.length && !selected.length) return null;
  const these = count(selected.length, noun);
  const chosen = { [`${noun}s`]: selected };
  const clear = () => selection.set(selected, false);
  const closing = {
    onClose: () => {
      setDialog(undefined);
      setSplit(undefined);
    },
    onDone: () => {
      clear();
      onDone();
    },
  };
  const button = (what: typeof dialog, words: string) => (
    <Button disabled={!selected.length} onClick={() => setDialog(what)}>
      {words}
    </Button>
  );
  return (
    <div class="actions scene-actions">
      {shown.length > 0 && <AllCheckbox selection={selection} all={shown} label="Tick this page" />}
      <span class="muted" role="status">
        {selected.length > 0 && `${these} ticked`}
      </span>
      {selected.length > 0 && (
        <Button kind="quiet" onClick={clear}>
          Untick all
        </Button>
      )}
      <div class="actions">
        {button("split", "Assign to train, dev or test")}
        {button("reopen", "Reopen")}
        {button("remove", "Remove")}
      </div>
      {dialog === "split" && (
        <ConfirmWithPreview
          title={`Assign ${these} to train, dev or test`}
          action="Assign"
          about={split ?? null}
          call={(preview) =>
            client.post("bulk/split/", { ...chosen, split: split as Split, preview })
          }
          {...closing}
        >
          <Choices
            name="split"
            label="Split"
            options={SPLIT_CHOICES}
            defaultValue=""
            onChange={(value) => setSplit(value as Split)}
          />
        </ConfirmWithPreview>
      )}
      {dialog === "reopen" && (
        <ConfirmWithPreview
          title={`Reopen ${these}?`}
          action="Reopen"
          call={(preview) => client.post("bulk/reopen/", { ...chosen, preview })}
          {...closing}
        />
      )}
      {dialog === "remove" && (
        <ConfirmWithPreview
          title={`Remove ${these}?`}
          action="Remove for good"
          danger
          call={(preview) => client.post("bulk/remove/", { ...chosen, preview })}
          {...closing}
        />
      )}
    </div>
  );
}
