import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { Check, Select } from "../../parts/controls";
import { choicesFor } from "./teaching";
import type { Change, FileChoices, Preview, Upload } from "./upload";

type Read = Schemas["PreviewFile"];

const FORMATS = {
  "": "Detect",
  transcript: "Transcript or screenplay",
  prose: "Prose without speakers",
  table: "Table",
  srt: "Subtitles (SRT, VTT)",
  ass: "Subtitles (ASS)",
  sbv: "Subtitles (SBV)",
  fountain: "Fountain",
  tei: "TEI drama",
  chat: "CHAT",
  elan: "ELAN",
  turns: "JSON list of turns",
  cast: "Cast list",
  json: "Corpus JSON",
  conll: "CoNLL-2012 or SemEval-2018",
  corefud: "CorefUD",
  jsonlines: "jsonlines",
} satisfies Partial<Record<NonNullable<FileChoices["format"]>, string>>;

const ENCODINGS = {
  "": "Detect",
  "utf-8": "UTF-8",
  cp1252: "Western (Windows-1252)",
  mac_roman: "Western (old Mac)",
  cp1250: "Central European (Windows-1250)",
  cp1251: "Cyrillic (Windows-1251)",
  cp1253: "Greek (Windows-1253)",
  cp1254: "Turkish (Windows-1254)",
  cp1255: "Hebrew (Windows-1255)",
  cp1256: "Arabic (Windows-1256)",
  gb18030: "Simplified Chinese (GB)",
  big5: "Traditional Chinese (Big5)",
  cp932: "Japanese (Shift JIS)",
  cp949: "Korean (EUC-KR)",
};

const ROLES = { speaker: "Speaker", text: "Text", scene: "Scene", episode: "Episode" };

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
}

export function FileList({ upload, preview, change }: Props) {
  const remove = (name: string) => {
    // A file inside a zip file goes with the whole zip file.
    const files = upload.files.filter((file) => file.name !== name.split("/")[0]);
    const text = files.length < upload.files.length ? upload.text : "";
    change({ files, text });
  };
  // A file that is being put right keeps its place, instead of jumping away once it can be read.
  const fine = (file: Read) => Number(!file.error && !upload.perFile.has(file.name));
  const failedFirst = preview.files.toSorted((a, b) => fine(a) - fine(b));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard
    <ul class="import-files" aria-label="Files" tabIndex={0}>
      {failedFirst.map((file) => (
        <FileRow
          key={file.name}
          file={file}
          chosen={choicesFor(upload, file.name)}
          choose={(chosen) => change({ perFile: new Map(upload.perFile).set(file.name, chosen) })}
          remove={() => remove(file.name)}
        />
      ))}
    </ul>
  );
}

interface RowProps {
  file: Read;
  chosen: FileChoices;
  choose: (chosen: FileChoices) => void;
}

function FileRow({ file, chosen, choose, remove }: RowProps & { remove: () => void }) {
  const { scenes, utterances, mentions } = file.counts;
  const sizes = [
    file.format_name,
    scenes && count(scenes, "scene"),
    utterances && count(utterances, "line"),
    mentions && count(mentions, "mention"),
    file.cast && count(file.cast, "name"),
  ];
  // The doubts come first among them, and are shown at the top of the page.
  const notes = file.notes.slice(file.doubts.length);
  const zipped = file.name.includes("/");
  return (
    <li>
      <div class="import-file-line">
        <div>
          <strong dir="auto">{file.name}</strong>
          <span class="muted">{sizes.filter(Boolean).join(" · ")}</span>
        </div>
        <Button kind="quiet" onClick={remove} aria-label={`Remove ${file.name.split("/")[0]}`}>
          {zipped ? "Remove zip" : "Remove"}
        </Button>
      </div>
      {file.error && <Notice tone="bad">{file.error}</Notice>}
      {notes.length > 0 && (
        <ul class="import-notes">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {file.headings.length > 0 && <Columns file={file} chosen={chosen} choose={choose} />}
      {file.format !== "archive" && (
        <details>
          <summary>Read it another way</summary>
          <div class="filters">
            <Select
              name="format"
              label="Format"
              options={FORMATS}
              value={chosen.format ?? ""}
              onChange={(format) =>
                choose({ encoding: chosen.encoding ?? "", format: format as keyof typeof FORMATS })
              }
            />
            <Select
              name="encoding"
              label="Encoding"
              options={ENCODINGS}
              value={chosen.encoding ?? ""}
              onChange={(encoding) => choose({ ...chosen, encoding })}
            />
          </div>
        </details>
      )}
    </li>
  );
}

/** Columns are chosen by heading, or by number where the table has no row of headings. */
function Columns({ file, chosen, choose }: RowProps) {
  const columns = { ...file.columns, ...chosen.columns };
  const numbered = Object.values(chosen.columns ?? {}).some((value) => /^\d+$/.test(value));
  const keyOf = (heading: string, index: number, byNumber = numbered) =>
    byNumber || !heading || /^\d+$/.test(heading) ? `${index + 1}` : heading;
  const options = Object.fromEntries(file.headings.map((each, n) => [keyOf(each, n), each]));
  const setNumbered = (byNumber: boolean) => {
    const moved = Object.entries(columns).map(([role, value]) => {
      const index = file.headings.findIndex((each, n) => keyOf(each, n) === value);
      return [role, index < 0 ? "" : keyOf(file.headings[index] ?? "", index, byNumber)];
    });
    const last = { text: `${file.headings.length}` };
    choose({ ...chosen, columns: { ...(byNumber && last), ...Object.fromEntries(moved) } });
  };
  return (
    <div class="filters">
      {Object.entries(ROLES).map(([role, label]) => (
        <Select
          key={role}
          name={role}
          label={`${label} column`}
          options={{ "": role === "text" ? "Choose…" : "None", ...options }}
          value={columns[role] ?? ""}
          onChange={(value) => choose({ ...chosen, columns: { ...chosen.columns, [role]: value } })}
        />
      ))}
      {(file.error || chosen.columns) && (
        <Check
          name="no-headings"
          label="The first row is dialogue, not headings"
          checked={numbered}
          onChange={(event) => setNumbered(event.currentTarget.checked)}
        />
      )}
    </div>
  );
}
