import { useId } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Section } from "../../parts/Page";
import { Table } from "../../parts/Table";
import { LookAlikes, MergeInput } from "./Merging";
import type { Change, Preview, Upload } from "./upload";

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
}

const SHOWN_AT_ONCE = 12;

export function Speakers({ upload, preview, change }: Props) {
  const namesId = useId();
  const { sceneOnly } = upload;
  const keepInScene = (name: string, keep: boolean) => {
    const others = [...sceneOnly].filter((other) => other !== name);
    change({ sceneOnly: new Set(keep ? [...others, name] : others) });
  };
  const strike = (name: string, button: HTMLElement) => {
    button.closest("details")?.querySelector("summary")?.focus();
    change({ notSpeakers: new Set([...upload.notSpeakers, name]) });
  };
  const raw = preview.files.some((file) => file.raw);
  return (
    <Section
      title="Speakers"
      lead="Each speaker joins the cast. Merge names that are one person, and mark as scene-only those who are somebody else in each scene, such as a waiter."
    >
      <LookAlikes upload={upload} preview={preview} change={change} />
      <details open={preview.speakers.length <= SHOWN_AT_ONCE}>
        <summary>{count(preview.speakers.length, "speaker")}</summary>
        <Table
          label="Speakers"
          rows={preview.speakers.map((speaker) => ({ ...speaker, id: speaker.name }))}
          columns={[
            {
              title: "Name",
              cell: ({ name, in_cast }) => (
                <>
                  <bdi>{name}</bdi> {in_cast && <span class="badge">In the cast</span>}
                </>
              ),
            },
            { title: "Lines", kind: "number", cell: ({ lines }) => number(lines) },
            { title: "Scenes", kind: "number", cell: ({ scenes }) => number(scenes) },
            {
              title: "Is really",
              cell: ({ name }) => (
                <MergeInput upload={upload} change={change} name={name} namesId={namesId} />
              ),
            },
            {
              title: "Scene-only",
              cell: ({ name, scene_only }) => (
                <input
                  type="checkbox"
                  aria-label={`${name} is scene-only`}
                  checked={scene_only || sceneOnly.has(name)}
                  disabled={scene_only}
                  onChange={(event) => keepInScene(name, event.currentTarget.checked)}
                />
              ),
            },
            {
              title: "Not a speaker",
              kind: "actions",
              cell: ({ name }) =>
                raw && (
                  <Button
                    aria-label={`${name} is not a speaker`}
                    onClick={(event) => strike(name, event.currentTarget)}
                  >
                    Not a speaker
                  </Button>
                ),
            },
          ]}
        />
      </details>
      <datalist id={namesId}>
        {preview.speakers.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </Section>
  );
}
