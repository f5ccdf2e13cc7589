import { useState } from "preact/hooks";
import { api } from "../../api/client";
import type { paths } from "../../api/schema";
import { Button } from "../../ui/Button";
import { Empty, Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { number } from "../format";
import { Await } from "../parts/Await";
import { Check } from "../parts/controls";
import { Page, Section } from "../parts/Page";
import { Problem, useAction } from "../parts/useAction";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { AuditsFirst, MY_AUDITS } from "./AuditsFirst";
import { download } from "./download";

const URL_PATH = "/api/v1/projects/{slug}/export/";
type Query = NonNullable<paths[typeof URL_PATH]["get"]["parameters"]["query"]>;
type Format = [format: NonNullable<Query["format"]>, name: string, use: string];

const CORPUS: Format[] = [
  [
    "json",
    "Corpus JSON",
    "Every label as it is, plurals included, in the layout of the Friends corpus.",
  ],
  [
    "csv",
    "Spreadsheet (CSV)",
    "A row for each mention, with its context, how it was settled and each annotator's answer.",
  ],
  ["corefud", "CorefUD", "CoNLL-U, with plurals and groups as split antecedents."],
  [
    "conll",
    "CoNLL-2012",
    "For classic scorers. It has no plurals: each set or group becomes a chain of its own.",
  ],
  [
    "jsonlines",
    "jsonlines",
    "For neural coreference systems. Each set or group becomes a cluster of its own.",
  ],
];

const WHOLE: Format[] = [
  [
    "archive",
    "Project file",
    "Text, cast, guidelines, settings, every answer and decision. Import it into an empty project to carry on there.",
  ],
  ["card", "Data card", "Sizes, agreement, and how labels were settled and assisted, in Markdown."],
];

export function Export() {
  const project = useProject();
  const loaded = useGet("progress/");
  const audits = useGet("queue/", MY_AUDITS);
  const toAudit = project.archived ? 0 : (audits.data?.count ?? 0);
  const [query, setQuery] = useState({
    include_open: false,
    by_split: false,
    with_notes: true,
    real_names: false,
  });
  const option = (name: keyof typeof query, label: string, hint: string) => (
    <Check
      name={name}
      label={label}
      hint={hint}
      checked={query[name]}
      onChange={(event) => setQuery({ ...query, [name]: event.currentTarget.checked })}
    />
  );
  const toImport = !project.archived && (
    <a class="button primary" href={project.href("import")}>
      Import files
    </a>
  );
  return (
    <Page
      title="Export"
      lead={
        <>
          Each download is the project at one moment. People can keep working. For a fixed version
          to cite, <a href={project.href("publish")}>publish a release</a>.
        </>
      }
    >
      {toAudit > 0 && <AuditsFirst scenes={toAudit} />}
      <Await loaded={loaded}>
        {({ scenes, complete }) =>
          scenes === 0 ? (
            <Empty title="Nothing to export yet" actions={toImport}>
              This project has no scenes.
            </Empty>
          ) : (
            <>
              <Section
                title="The corpus"
                lead={
                  complete
                    ? `Complete: ${number(complete)} of ${count(scenes, "scene")}.`
                    : "No scene is complete yet. To download the scenes as they stand, tick the first box."
                }
              >
                {complete < scenes &&
                  option(
                    "include_open",
                    "Include scenes that are not complete",
                    "They come without the spans that are still unsettled.",
                  )}
                {option(
                  "by_split",
                  "One file for each split",
                  "Train, dev and test, in a zip file.",
                )}
                {option(
                  "with_notes",
                  "Include annotators' and experts' notes",
                  "They are as people typed them, so read them before you publish the file.",
                )}
                <Downloads
                  formats={CORPUS}
                  query={query}
                  empty={!complete && !query.include_open}
                  onSaved={audits.reload}
                />
              </Section>
              <Section title="The whole project">
                <Downloads
                  formats={WHOLE}
                  query={{ real_names: query.real_names }}
                  onSaved={audits.reload}
                />
              </Section>
              <Section title="Annotators' names">
                {option(
                  "real_names",
                  "Show usernames in place of pseudonyms",
                  "In the spreadsheet, the project file and the data card. The project file then holds the project's history too.",
                )}
              </Section>
            </>
          )
        }
      </Await>
    </Page>
  );
}

interface Props {
  query: Query;
  /** No scene would be in the file. */
  empty?: boolean;
  onSaved: () => void;
}

function Downloads({ formats, ...rest }: Props & { formats: Format[] }) {
  return (
    <ul class="downloads">
      {formats.map((format) => (
        <Download key={format[0]} format={format} {...rest} />
      ))}
    </ul>
  );
}

function Download({
  format: [format, name, use],
  query,
  empty,
  onSaved,
}: Props & { format: Format }) {
  const { slug } = useProject();
  const action = useAction();
  const [notes, setNotes] = useState<string[]>([]);
  const start = async () => {
    setNotes([]);
    const call = api.GET(URL_PATH, {
      params: { path: { slug }, query: { ...query, format } },
      parseAs: "blob",
    });
    const { file, notes, headers } = await download(call);
    const leftOut = Number(headers.get("Scenes-Left-Out"));
    setNotes([
      format === "card"
        ? `Saved ${file}.`
        : `Saved ${file}, with ${count(Number(headers.get("Scenes-Written")), "scene")}.`,
      ...(leftOut ? [`Left out as not complete: ${count(leftOut, "scene")}.`] : []),
      ...notes,
    ]);
    onSaved();
  };
  return (
    <li>
      <div>
        <strong>{name}</strong>
        <p class="muted">{use}</p>
      </div>
      <Button
        aria-label={`Download ${name}`}
        aria-busy={action.busy}
        disabled={empty}
        onClick={() => action.run(start)}
      >
        {action.busy ? "Preparing…" : "Download"}
      </Button>
      {notes.length > 0 && <Notice tone="good">{notes.join("\n• ")}</Notice>}
      <Problem error={action.error} />
    </li>
  );
}
