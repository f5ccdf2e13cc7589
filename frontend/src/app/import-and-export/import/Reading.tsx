import { Button } from "../../../ui/Button";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Check, Select } from "../../parts/controls";
import { Section } from "../../parts/Page";
import { save } from "../save";
import { SourceLines } from "./SourceLines";
import { appliedTo, choicesFor, ruleInWords, transferable } from "./teaching";
import {
  type Change,
  choicesOf,
  type FileChoices,
  type Place,
  type Preview,
  type Upload,
} from "./upload";

const MARKS = {
  "": "Detect",
  colon: "Ada: Hello",
  full_stop: "Ada. Hello",
  dash: "Ada — Hello",
  above: "ADA, above the speech",
  space: "ADA, then a tab or a space",
  time: "Ada 0:03, above the speech",
  brackets: "[Ada] Hello, or <ada> hello",
  quote: "太郎「おはよう」",
  none: "Nothing: it has no speakers",
} satisfies Record<NonNullable<FileChoices["speaker_mark"]>, string>;

const UNMARKED = {
  "": "Detect",
  direction: "A stage direction",
  speech: "The last speaker's",
  nobody: "Text without a speaker",
} satisfies Record<NonNullable<FileChoices["unmarked"]>, string>;

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
  place: Place | undefined;
  goTo: (place: Place) => void;
}

/** How one raw file was read, and the means to put that right. */
export function Reading({ upload, preview, change, place, goTo }: Props) {
  // A choice can leave a file with nothing to import, and must still be undone here.
  const files = preview.files.filter(
    ({ name, raw, error }) => raw && (!error || taught(choicesFor(upload, name)).length > 0),
  );
  const file = files.find(({ name }) => name === place?.name) ?? files[0];
  if (!file) return null;
  const { name } = file;
  const chosen = choicesFor(upload, name);
  const choose = (next: FileChoices) =>
    change({ perFile: new Map(upload.perFile).set(name, next) });
  const said = taught(chosen);
  const shared = JSON.stringify(transferable(chosen));
  const unlike = files.filter(
    (other) => JSON.stringify(transferable(choicesFor(upload, other.name))) !== shared,
  );
  const download = () => {
    const saved = { ...choicesOf(upload), every_file: transferable(chosen) };
    save(new Blob([JSON.stringify(saved, null, 2)]), "choices.json");
  };
  const names = files.map((each) => each.name);
  return (
    <Section
      title="How it is read"
      lead="To change how a line is read, press its button under “Read as”. Grey italics are stage directions, which annotators read but do not mark."
    >
      {files.length > 1 && (
        <div class="filters">
          <Select
            name="file"
            label="File"
            options={files.map((each): [string, string] => [each.name, each.name])}
            value={name}
            onChange={(other) => goTo({ name: other, line: 0, find: "" })}
          />
        </div>
      )}
      <p class="reading-words">{file.description.join(" ")}</p>
      <details class="reading-layout">
        <summary>That is not right</summary>
        {["transcript", "prose"].includes(file.format) && (
          <div class="filters">
            <Select
              name="speaker_mark"
              label="A speaker is marked like"
              options={MARKS}
              value={chosen.speaker_mark ?? ""}
              onChange={(mark) => choose({ ...chosen, speaker_mark: mark as keyof typeof MARKS })}
            />
            <Select
              name="unmarked"
              label="A paragraph without a name is"
              options={UNMARKED}
              value={chosen.unmarked ?? ""}
              onChange={(role) => choose({ ...chosen, unmarked: role as keyof typeof UNMARKED })}
            />
          </div>
        )}
        <Check
          name="bracketed"
          label="Text in brackets is speech, not a stage direction"
          checked={upload.bracketedSpeech}
          onChange={(event) => change({ bracketedSpeech: event.currentTarget.checked })}
        />
      </details>
      <SourceLines
        key={name}
        upload={upload}
        place={place?.name === name ? place : { name, line: 0, find: "" }}
        goTo={goTo}
        choose={choose}
        retry={() => change({ attempt: upload.attempt + 1 })}
      />
      {said.length + upload.notSpeakers.size > 0 && (
        <>
          <h3>Your choices</h3>
          <UndoList
            items={[
              ...said.map(([words, without]): Undoable => [words, () => choose(without)]),
              ...[...upload.notSpeakers].map(
                (struck): Undoable => [
                  `“${struck}” is not a speaker`,
                  () =>
                    change({
                      notSpeakers: new Set([...upload.notSpeakers].filter((n) => n !== struck)),
                    }),
                ],
              ),
            ]}
          />
          <div class="actions">
            {shared !== "{}" && files.length > 1 && (
              <Button onClick={() => change({ perFile: appliedTo(names, upload, chosen) })}>
                {unlike.length
                  ? `Apply to ${count(unlike.length, "other file")}`
                  : "✓ Applied to all files"}
              </Button>
            )}
            <Button kind="quiet" onClick={download}>
              Save for the command line
            </Button>
          </div>
        </>
      )}
    </Section>
  );
}

type Undoable = [words: string, undo: () => void];

function UndoList({ items }: { items: Undoable[] }) {
  return (
    <ul class="taught">
      {items.map(([words, undo]) => (
        <li key={words}>
          <span dir="auto">{words}.</span>
          <Button
            kind="quiet"
            aria-label={`Undo: ${words}`}
            onClick={({ currentTarget }) => {
              // The button is about to go, and the focus must not go with it.
              currentTarget.closest<HTMLElement>(".reading")?.focus({ preventScroll: true });
              undo();
            }}
          >
            Undo
          </Button>
        </li>
      ))}
    </ul>
  );
}

/** Each choice in words, and the choices without it. */
function taught(chosen: FileChoices): [words: string, without: FileChoices][] {
  const { speaker_mark, unmarked, first_line, last_line, rules = [] } = chosen;
  const layout: [string | 0 | undefined, FileChoices][] = [
    [speaker_mark && `A speaker is marked like “${MARKS[speaker_mark]}”`, { speaker_mark: "" }],
    [unmarked && `A paragraph without a name is: ${UNMARKED[unmarked]}`, { unmarked: "" }],
    [first_line && `The work begins at line ${number(first_line)}`, { first_line: 0 }],
    [last_line && `The work ends at line ${number(last_line)}`, { last_line: 0 }],
  ];
  const byRule = rules.map((rule): [string, FileChoices] => [
    ruleInWords(rule),
    { rules: rules.filter((other) => other !== rule) },
  ]);
  return [...layout, ...byRule].flatMap(([words, undone]) =>
    words ? [[words, { ...chosen, ...undone }]] : [],
  );
}
