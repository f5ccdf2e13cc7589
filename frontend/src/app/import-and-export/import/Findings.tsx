import { useRef, useState } from "preact/hooks";
import { Notice } from "../../../ui/States";
import { list } from "../../../ui/words";
import { number } from "../../format";
import { Check, Choices, Input } from "../../parts/controls";
import { Figures, Section } from "../../parts/Page";
import { Differences } from "./Differences";
import { Doubts } from "./Doubts";
import { Excerpts } from "./Excerpts";
import { FileList } from "./FileList";
import { Language } from "./Language";
import { Predictions } from "./Predictions";
import { Reading } from "./Reading";
import { Speakers } from "./Speakers";
import type { Change, Place, Preview, Upload } from "./upload";

export const AS_NEW = "This is another work";

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
}

/** The preview, and every choice that it offers. */
export function Findings(props: Props) {
  const { upload, preview } = props;
  const [place, setPlace] = useState<Place>();
  const reading = useRef<HTMLDivElement>(null);
  const show = (next: Place) => {
    setPlace(next);
    reading.current?.focus({ preventScroll: true });
    reading.current?.scrollIntoView();
  };
  const { scenes, utterances, tokens, mentions, plural_mentions } = preview.counts;
  const figures = {
    Scenes: scenes,
    Lines: utterances,
    Speakers: preview.speakers.length,
    Tokens: tokens,
    Mentions: mentions,
    Plural: plural_mentions,
  };
  const annotated = preview.files.some(({ raw, counts }) => !raw && counts.scenes > 0);
  const suggests = upload.mode === "suggestions";
  return (
    <>
      {!preview.predictions && preview.warnings.length > 0 && (
        <Doubts preview={preview} show={show} />
      )}
      <Section title="What was found">
        {scenes > 0 && (
          <Figures
            items={Object.entries(figures)
              .filter(([, value]) => value)
              .map(([name, value]) => [name, number(value)])}
          />
        )}
        <FileList {...props} />
        {!suggests && (preview.recognised_scenes > 0 || upload.asNew) && (
          <Check
            name="as-new"
            label={AS_NEW}
            hint="Its words are in the project, or in another of these files, so otherwise it is taken for a copy."
            checked={upload.asNew}
            onChange={(event) => props.change({ asNew: event.currentTarget.checked })}
          />
        )}
        {preview.archive && (
          <Notice>
            The project file's settings and guidelines replace this project's. Its people are added
            as new accounts, without passwords.
          </Notice>
        )}
      </Section>
      {preview.groups.length > 0 && (
        <Section title="Groups" lead="A mention of a group is plural.">
          <ul class="group-changes">
            {preview.groups.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          {preview.group_effects.length > 0 && <Notice>{preview.group_effects.join(" ")}</Notice>}
        </Section>
      )}
      {!suggests && <Language {...props} />}
      {!suggests && <Differences {...props} />}
      <div class="reading" ref={reading} tabIndex={-1}>
        <Reading {...props} place={place} goTo={setPlace} />
      </div>
      {mentions > 0 && <Labels {...props} />}
      <Predictions {...props} />
      {!suggests && (preview.several_casts || upload.separateCasts) && <Casts {...props} />}
      {preview.speakers.length > 0 && <Speakers {...props} />}
      {annotated && preview.excerpts.length > 0 && <Excerpts excerpts={preview.excerpts} />}
    </>
  );
}

const NAMES_SHOWN = 5;

function Casts({ upload, preview, change }: Props) {
  const names = preview.shared_names;
  const more = names.length > NAMES_SHOWN ? [`${number(names.length - NAMES_SHOWN)} more`] : [];
  const several = preview.files.filter(({ counts }) => counts.scenes).length > 1;
  const where = several ? "in more than one place" : "in the cast already";
  const named = list([...names.slice(0, NAMES_SHOWN), ...more]);
  return (
    <Section title="Cast">
      <Choices
        name="casts"
        label={
          several ? "Do these files share a cast?" : "Does this file share the project's cast?"
        }
        hint={names.length ? `Names that are ${where}: ${named}.` : `No name is ${where}.`}
        defaultValue={upload.separateCasts ? "separate" : "shared"}
        onChange={(value) => change({ separateCasts: value === "separate" })}
        options={{
          shared: ["Yes, as episodes of one series do", "One name is one person throughout."],
          separate: [
            "No, each file is a work of its own",
            "Annotators and models are offered only that work's people.",
          ],
        }}
      />
    </Section>
  );
}

function Labels({ upload, preview, change }: Props) {
  return (
    <Section title="Labels">
      <Choices
        name="mode"
        label="The mentions in these files become"
        defaultValue={upload.mode}
        onChange={(mode) => change({ mode: mode as Upload["mode"], modeChosen: true })}
        options={{
          gold: ["Final labels", "The scenes are complete, and a model can train on them."],
          given: ["Fixed labels to add to", "Annotators see them, and mark what is missing."],
          answers: ["One annotator's answers", "They are compared with other people's answers."],
          suggestions: [
            "Suggestions",
            "A model's predictions for scenes that are here already. People still label them.",
          ],
          text: ["Nothing", "Only the text is imported."],
        }}
      />
      {preview.like_suggestions && upload.mode === "gold" && upload.modeChosen && (
        <Notice tone="warn">
          These look like a model's predictions. As final labels, no person would check them.
        </Notice>
      )}
      {preview.new_tags.length > 0 && (
        <Notice>
          These tags will be added to the project, and Settings can give them other keys and their
          help: {list(preview.new_tags.map((name) => `“${name}”`))}.
        </Notice>
      )}
      {upload.mode === "suggestions" && (
        <Input
          name="source"
          label="Name of the source"
          hint="Such as the model that made them. Use a name again to add to that source."
          maxLength={100}
          value={upload.source}
          onInput={(event) => change({ source: event.currentTarget.value })}
        />
      )}
      {upload.mode === "answers" && (
        <Input
          name="annotator"
          label="Annotator's username"
          hint="An account is made if there is none."
          maxLength={150}
          value={upload.annotator}
          onInput={(event) => change({ annotator: event.currentTarget.value })}
        />
      )}
    </Section>
  );
}
