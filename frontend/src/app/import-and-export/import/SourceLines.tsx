import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Loading } from "../../../ui/States";
import { number } from "../../format";
import { Input, Select } from "../../parts/controls";
import { Problem } from "../../parts/useAction";
import { useProject } from "../../project";
import { Pieces, shownName } from "./Excerpts";
import { TeachLine } from "./TeachLine";
import { choicesFor } from "./teaching";
import { type FileChoices, type Place, type Upload, useSourceView } from "./upload";

type Line = Schemas["SourceLine"];

const ROLE_NAMES: Record<Line["role"], string> = {
  speech: "No speaker",
  heading: "Heading",
  direction: "Direction",
  continuation: "Goes on",
  left_out: "Left out",
};

interface Props {
  upload: Upload;
  place: Place;
  goTo: (place: Place) => void;
  choose: (chosen: FileChoices) => void;
  retry: () => void;
}

/** A stretch of the file, each line beside what it was taken for. */
export function SourceLines({ upload, place, goTo, choose, retry }: Props) {
  const { view, error, loading } = useSourceView(useProject().slug, upload, place);
  const [teaching, setTeaching] = useState<Line>();
  const [focused, setFocused] = useState(0);
  const frame = useRef<HTMLDivElement>(null);
  const first = view?.lines[0]?.line;
  useEffect(() => frame.current?.scrollTo({ top: 0 }), [first]);
  const failure = Boolean(error) && (
    <div class="actions">
      <Problem error={error} />
      <Button onClick={retry}>Read it again</Button>
    </div>
  );
  // Lines from before a failure would show another reading than the one that is imported.
  if (error || !view) return failure || <Loading>Reading…</Loading>;

  const go = (line: number, find = "") => goTo({ name: place.name, line, find });
  const search = (words: string) =>
    /^\d+$/.test(words)
      ? go(Number(words))
      : go(words === place.find ? view.found + 1 : (first ?? 0), words);
  const current = [focused, view.found, first].find((n) =>
    view.lines.some(({ line }) => line === n),
  );
  const starts = new Map(view.scenes.map(({ line, title }) => [line, title]));
  const scene = view.scenes.findLast(({ line }) => line <= (view.found || (first ?? 0)));
  const merged = new Map([...upload.merges].map(([name, into]) => [name.toLowerCase(), into]));
  const who = (line: Line) =>
    line.speakers.map((name) => shownName(merged.get(name.toLowerCase()) ?? name)).join(" & ");
  return (
    <>
      <form
        class="filters"
        onSubmit={(event) => {
          event.preventDefault();
          search(String(new FormData(event.currentTarget).get("find")).trim());
        }}
      >
        {view.scenes.length > 1 && (
          <Select
            name="scene"
            label="Go to scene"
            options={view.scenes.map(({ line, title }): [string, string] => [`${line}`, title])}
            value={`${(scene ?? view.scenes[0])?.line}`}
            onChange={(line) => go(Number(line))}
          />
        )}
        <Input name="find" label="Find words or a line number" type="search" maxLength={200} />
        <Button type="submit">Find</Button>
      </form>
      <section class="source" ref={frame} aria-label="Lines" aria-busy={loading}>
        <div class="source-head" aria-hidden="true">
          <span>In the file</span>
          <span>Read as</span>
        </div>
        <ol>
          {view.lines.map((line) => (
            <li
              key={line.line}
              class={`${line.role} ${place.line && line.line === view.found ? "found" : ""}`}
            >
              {starts.has(line.line) && <bdi class="source-scene">{starts.get(line.line)}</bdi>}
              <span class="source-number">{line.line}</span>
              <span class="source-text" dir="auto">
                {line.written}
              </span>
              <button
                type="button"
                class={`source-role ${line.speakers.length ? "named" : ""} ${line.taught ? "taught" : ""}`}
                tabIndex={line.line === current ? 0 : -1}
                onFocus={() => setFocused(line.line)}
                onKeyDown={step}
                onClick={() => setTeaching(line)}
              >
                <span class="visually-hidden">Change line {line.line}: </span>
                <bdi>{who(line) || ROLE_NAMES[line.role]}</bdi>
              </button>
              <span class="source-result" dir="auto">
                {line.role !== "left_out" && <Pieces pieces={line.pieces} />}
              </span>
            </li>
          ))}
        </ol>
      </section>
      <div class="actions pager">
        <span class="muted" role="status">
          {place.find && !view.found && !loading && `“${place.find}” is not in this file. `}
          Lines {number(first ?? 0)} to {number(view.lines.at(-1)?.line ?? 0)} of{" "}
          {number(view.last_line)}
        </span>
        {view.previous + view.next > 0 &&
          Object.entries({
            Earlier: view.previous,
            Later: view.next,
            End: view.next && view.last_line,
          }).map(([words, line]) => (
            <Button key={words} aria-disabled={!line} onClick={() => line && go(line)}>
              {words}
            </Button>
          ))}
      </div>
      {teaching && (
        <TeachLine
          line={teaching}
          chosen={choicesFor(upload, place.name)}
          choose={choose}
          onClose={() => setTeaching(undefined)}
        />
      )}
    </>
  );
}

/** The lines are one stop for Tab, and the arrow keys move among them. */
function step(event: KeyboardEvent) {
  const row = (event.target as HTMLElement).closest("li");
  const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[
    event.key
  ];
  if (!next) return;
  event.preventDefault();
  next.querySelector("button")?.focus();
}
