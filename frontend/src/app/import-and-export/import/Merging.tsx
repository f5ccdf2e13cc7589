import { list } from "../../../ui/words";
import { Check } from "../../parts/controls";
import type { Change, Preview, Upload } from "./upload";

interface Props {
  upload: Upload;
  change: Change;
}

function merge({ upload, change }: Props, names: string[], into: string) {
  const merges = new Map(upload.merges);
  for (const name of names) {
    if (into && into !== name) merges.set(name, into);
    else merges.delete(name);
  }
  change({ merges });
}

export function LookAlikes(props: Props & { preview: Preview }) {
  return (
    <>
      {props.preview.look_alikes.map(([best = "", ...others]) => (
        <Check
          key={best}
          name="merge"
          label={`Merge ${list(others)} into ${best}`}
          hint="These look like one person."
          checked={others.every((name) => props.upload.merges.get(name) === best)}
          onChange={(event) => merge(props, others, event.currentTarget.checked ? best : "")}
        />
      ))}
    </>
  );
}

/** `namesId` is that of the datalist with the names to offer. */
export function MergeInput(props: Props & { name: string; namesId: string }) {
  const { name } = props;
  return (
    <input
      class="input"
      aria-label={`Who ${name} really is`}
      list={props.namesId}
      maxLength={200}
      dir="auto"
      value={props.upload.merges.get(name) ?? ""}
      onInput={(event) => merge(props, [name], event.currentTarget.value)}
    />
  );
}
