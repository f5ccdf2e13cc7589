import { useRef, useState } from "preact/hooks";
import { api, type Schemas } from "../../api/client";
import type { Query } from "../../api/projectClient";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { Lines } from "../corpus/reading/Lines";
import { number, when } from "../format";
import { download } from "../import-and-export/download";
import { Await } from "../parts/Await";
import { Select } from "../parts/controls";
import { Section } from "../parts/Page";
import { PAGE_SIZE, Pager, usePaged } from "../parts/PagedTable";
import { Problem, useAction } from "../parts/useAction";
import { useProject } from "../project";

type Format = NonNullable<NonNullable<Query<"labelling/file/">>["format"]>;

const FORMATS: Record<Format, string> = {
  json: "Corpus JSON",
  csv: "Spreadsheet (CSV)",
  corefud: "CorefUD",
  conll: "CoNLL-2012",
  jsonlines: "jsonlines",
};

type Props = Schemas["Labelling"] & {
  result: Schemas["LabellingResult"];
  discard: () => Promise<void>;
};

export function LabelTranscriptResult({ job, names, expires_at, result, discard }: Props) {
  const discarding = useAction();
  return (
    <>
      <Section
        title={<bdi>{names.join(", ")}</bdi>}
        lead={`Model-labelled by ${result.model}, read as ${result.language}. No person has checked it. It is kept until ${when(expires_at)}.`}
        actions={<Button onClick={() => discarding.run(discard)}>Delete and label another</Button>}
      >
        <div class="stack">
          <Problem error={discarding.error} />
          {result.warnings.map((warning) => (
            <Notice key={warning} tone="warn">
              {warning}
            </Notice>
          ))}
          <Counts {...result} />
          {result.notes.length > 0 && (
            <details>
              <summary>How it was read</summary>
              <ul class="import-notes">
                {result.notes.map((note) => (
                  <li key={note}>{note}</li>
                ))}
              </ul>
            </details>
          )}
          <Download />
        </div>
      </Section>
      <Scenes job={job.id} />
    </>
  );
}

function Counts({ mentions, scenes, unsure }: Schemas["LabellingResult"]) {
  return (
    <p>
      {count(mentions, "mention")} in {count(scenes, "scene")}.{" "}
      {unsure > 0 && (
        <>
          The model is unsure of {number(unsure)}, shown like this:
          <span class="read-label unsure">Name?</span>
        </>
      )}
    </p>
  );
}

function Download() {
  const { slug } = useProject();
  const [format, setFormat] = useState<Format>("json");
  const [saved, setSaved] = useState("");
  const action = useAction();
  const save = async () => {
    setSaved("");
    const call = api.GET("/api/v1/projects/{slug}/labelling/file/", {
      params: { path: { slug }, query: { format } },
      parseAs: "blob",
    });
    const { file, notes } = await download(call);
    setSaved([`Saved ${file}.`, ...notes].join(" "));
  };
  return (
    <>
      <div class="label-download">
        <Select
          name="format"
          label="Format"
          options={FORMATS}
          onChange={(value) => setFormat(value as Format)}
        />
        <Button kind="primary" aria-busy={action.busy} onClick={() => action.run(save)}>
          Download
        </Button>
      </div>
      {saved && <Notice tone="good">{saved}</Notice>}
      <Problem error={action.error} />
    </>
  );
}

function Scenes({ job }: { job: number }) {
  const { client } = useProject();
  const list = usePaged((page) => client.get("labelling/scenes/", page), `labelling ${job}`);
  const top = useRef<HTMLDivElement>(null);
  const turn = (page: number) => {
    list.turn(page);
    top.current?.focus();
    top.current?.scrollIntoView();
  };
  return (
    <div class="label-steps" ref={top} tabIndex={-1}>
      <Await loaded={list}>
        {({ results }) =>
          results.map(({ key, title, lines }, index) => {
            const id = (list.page - 1) * PAGE_SIZE + index + 1;
            return (
              <article key={key} class="read-scene">
                <header>
                  <h2 dir="auto">{title || `Scene ${id}`}</h2>
                </header>
                <Lines scene={{ id, lines }} marked={undefined} onCorrect={undefined} />
              </article>
            );
          })
        }
      </Await>
      <Pager list={{ ...list, turn }} />
    </div>
  );
}
