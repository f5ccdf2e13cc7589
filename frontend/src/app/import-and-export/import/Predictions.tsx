import { useId } from "preact/hooks";
import { Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { number } from "../../format";
import type { Job } from "../../parts/JobProgress";
import { Section } from "../../parts/Page";
import { Table } from "../../parts/Table";
import { useProject } from "../../project";
import { LookAlikes, MergeInput } from "./Merging";
import type { Change, Preview, Upload } from "./upload";

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
}

const SHOWN_AT_ONCE = 12;

/** What files that are imported as suggestions would add to their source. */
export function Predictions(props: Props) {
  const namesId = useId();
  const { predictions, warnings, remarks } = props.preview;
  if (!predictions) return null;
  const { names, cast } = predictions;
  return (
    <>
      <Warnings lines={warnings} />
      {remarks.length > 0 && <Notice>{remarks.join(" ")}</Notice>}
      {names.length > 0 && (
        <Section
          title="Names that are not in the cast"
          lead="Nobody joins the cast. Where a name stands for a cast member, say whom."
        >
          <LookAlikes {...props} />
          <details open={names.length <= SHOWN_AT_ONCE}>
            <summary>{count(names.length, "name")}</summary>
            <Table
              label="Names that are not in the cast"
              rows={names.map((each) => ({ ...each, id: each.name }))}
              columns={[
                {
                  title: "Name",
                  cell: ({ name, group }) => (
                    <>
                      <bdi>{name}</bdi> {group && <span class="badge">Group</span>}
                    </>
                  ),
                },
                { title: "Mentions", kind: "number", cell: ({ mentions }) => number(mentions) },
                { title: "Scenes", kind: "number", cell: ({ scenes }) => number(scenes) },
                {
                  title: "Is really",
                  cell: ({ name }) => <MergeInput {...props} name={name} namesId={namesId} />,
                },
              ]}
            />
          </details>
          <datalist id={namesId}>
            {cast.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </Section>
      )}
    </>
  );
}

function Warnings({ lines }: { lines: string[] }) {
  return (
    <>
      {lines.map((line) => (
        <Notice key={line} tone="warn">
          {line}
        </Notice>
      ))}
    </>
  );
}

export function predictionsSummary({ predictions, known_scenes, counts }: Preview): string {
  if (!predictions) return "";
  const found = `${count(predictions.mentions, "prediction")} for ${count(known_scenes, "scene")}`;
  const of = known_scenes < counts.scenes ? ` of ${number(counts.scenes)}` : "";
  const { replaced_scenes: replaced } = predictions;
  return `${found}${of}${replaced ? `, in place of the source's earlier ones in ${number(replaced)}` : ""}.`;
}

/** The number of the source that a finished import added to, if it did. */
export function sourceOf(job: Job): number | undefined {
  return (job.result as { version?: number }).version;
}

export function PredictionsOutcome({ job }: { job: Job }) {
  const { href } = useProject();
  const { warnings = [] } = job.result as { warnings?: string[] };
  return (
    <>
      <Warnings lines={warnings} />
      <div class="actions">
        <a class="button primary" href={href(`models/${sourceOf(job)}`)}>
          Open the source
        </a>
        <a class="button" href={href("settings")}>
          Go to the settings
        </a>
      </div>
    </>
  );
}
