import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { Check } from "../../parts/controls";
import { Section } from "../../parts/Page";
import { abridged, changedWords, type Run } from "./changedWords";
import { shownName } from "./Excerpts";
import type { Change, Preview, Side, Upload } from "./upload";
import "./differences.css";

type FileChange = Schemas["FileChange"];
type Line = Schemas["ChangedLine"];

export const APPLY = "Apply these differences as corrections";
const SCENES_AT_A_TIME = 20;

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
}

/** How the files differ from the stored scenes, and the choice to apply that. */
export function Differences(props: Props) {
  const { upload, preview, change } = props;
  const { scenes, needs_update } = preview.differences;
  const [shown, setShown] = useState(SCENES_AT_A_TIME);
  const [onlyConflicts, setOnlyConflicts] = useState(false);
  const remarks = preview.remarks.map((remark) => <Notice key={remark}>{remark}</Notice>);
  if (!scenes.length) return <>{remarks}</>;

  const conflicts = scenes.flatMap(({ changes }) => changes.filter((each) => each.conflict));
  const listed = scenes
    .map((scene) => ({
      ...scene,
      changes: scene.changes.filter((each) => each.conflict || !onlyConflicts || !conflicts.length),
    }))
    .filter(({ changes }) => changes.length);
  const lead = needs_update
    ? `This differs from ${count(scenes.length, "stored scene")}.`
    : `${count(scenes.length, "stored scene")} would be read differently now. Unless you apply that, the stored text stays as it is.`;
  const chooseAll = (prefer: Side) => change({ prefer, conflicts: new Map() });
  return (
    <Section title="Differences" lead={lead}>
      <div class="differences">
        {preview.effects.lines.length > 0 && (
          <ul class="difference-effects" aria-label="What this affects">
            {preview.effects.lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        )}
        {remarks}
        <Check
          name="update"
          label={APPLY}
          hint="Scenes keep their answers and decisions. Each scene's correction can be undone."
          checked={upload.update}
          onChange={(event) => change({ update: event.currentTarget.checked })}
        />
        {conflicts.length > 1 && (
          <div class="actions">
            <span>In {count(conflicts.length, "place")}, the file and the app disagree.</span>
            <Button onClick={() => chooseAll("app")}>Keep the app's in all</Button>
            <Button onClick={() => chooseAll("file")}>Take the file's in all</Button>
          </div>
        )}
        {conflicts.length > 0 && scenes.length > 1 && (
          <Check
            name="only-conflicts"
            label="Show only the conflicts"
            checked={onlyConflicts}
            onChange={(event) => setOnlyConflicts(event.currentTarget.checked)}
          />
        )}
        {listed.slice(0, shown).map(({ id, place, changes }) => (
          <div class="changed-scene" key={id}>
            <h3 class="eyebrow" dir="auto">
              {place}
            </h3>
            {changes.map((each, at) =>
              each.conflict ? (
                <Conflict key={each.conflict} {...props} conflict={each} />
              ) : (
                <Changed key={at} changed={each} />
              ),
            )}
          </div>
        ))}
        {listed.length > shown && (
          <div class="actions">
            <Button onClick={() => setShown(shown + 5 * SCENES_AT_A_TIME)}>
              Show more of the {count(listed.length, "scene")}
            </Button>
          </div>
        )}
      </div>
    </Section>
  );
}

function where({ line }: FileChange): string {
  return line ? `Line ${line}` : "Title";
}

function Changed({ changed }: { changed: FileChange }) {
  const [before, after] = sides(changed);
  return (
    <div class="file-change">
      <p class="note">
        {where(changed)}: {changed.what}
      </p>
      <dl>
        {changed.before.length > 0 && (
          <>
            <dt>Before</dt>
            <dd>{before}</dd>
          </>
        )}
        {changed.after.length > 0 && (
          <>
            <dt>After</dt>
            <dd>{after}</dd>
          </>
        )}
      </dl>
    </div>
  );
}

function Conflict({ upload, change, conflict }: Props & { conflict: FileChange }) {
  const [app, file] = sides(conflict);
  const chosen = upload.conflicts.get(conflict.conflict) ?? upload.prefer;
  const options = [
    ["app", "Keep the app's", app],
    ["file", "Take the file's", file],
  ] as const;
  const choose = (side: Side) =>
    change({ conflicts: new Map(upload.conflicts).set(conflict.conflict, side) });
  return (
    <fieldset class="file-change conflict">
      <legend>{where(conflict)} was corrected in the app in another way</legend>
      {options.map(([side, words, lines]) => (
        <label key={side}>
          <span>
            <input
              type="radio"
              name={conflict.conflict}
              checked={chosen === side}
              onChange={() => choose(side)}
            />
            {words}
          </span>
          <span>{lines.length ? lines : <span class="muted">No line</span>}</span>
        </label>
      ))}
    </fieldset>
  );
}

/** The lines before and after, with their differences marked. */
function sides({ before, after, line }: FileChange) {
  const texts = (lines: Line[]) => lines.map(({ text }) => text);
  const runs = changedWords(texts(before), texts(after));
  const voices = (lines: Line[]) => `${[...new Set(lines.map(({ speakers }) => `${speakers}`))]}`;
  const respoken = voices(before) !== voices(after);
  const side = (lines: Line[], Mark: "del" | "ins", marked: Run[][]) =>
    lines.map(({ speakers, text, direction }, at) => {
      const names = <bdi>{speakers.map(shownName).join(" & ")}</bdi>;
      return (
        <span key={at} class={direction ? "changed-line direction" : "changed-line"} dir="auto">
          {direction && <span class="visually-hidden">Stage direction: </span>}
          {speakers.length > 0 && <b>{respoken ? <Mark>{names}</Mark> : names}: </b>}
          {marked[at]?.map((run, n) =>
            run.changed ? <Mark key={n}>{run.text}</Mark> : abridged(run.text),
          )}
          {!line && !text && <span class="muted">No title</span>}
        </span>
      );
    });
  return [side(before, "del", runs[0]), side(after, "ins", runs[1])] as const;
}
