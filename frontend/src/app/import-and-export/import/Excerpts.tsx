import type { Schemas } from "../../../api/client";
import { count } from "../../../ui/words";
import { Section } from "../../parts/Page";

/** For annotated files, whose lines leave nothing to be put right. */
export function Excerpts({ excerpts }: { excerpts: Schemas["PreviewScene"][] }) {
  return (
    <Section
      title="The first scenes"
      lead="Grey italics are stage directions, which annotators read but do not mark."
    >
      {excerpts.map(({ key, episode, title, lines, more_lines }) => (
        <div class="excerpt" key={key}>
          <h3 class="eyebrow" dir="auto">
            {[episode, title].filter(Boolean).join(", ")}
          </h3>
          {lines.map(({ speakers, pieces }, line) => (
            <p key={line}>
              <bdi class="excerpt-speaker">{speakers.map(shownName).join(" & ")}</bdi>
              <span dir="auto">
                <Pieces pieces={pieces} />
              </span>
            </p>
          ))}
          {more_lines > 0 && <div class="note">and {count(more_lines, "more line")}</div>}
        </div>
      ))}
    </Section>
  );
}

export function Pieces({ pieces }: { pieces: Schemas["PreviewPiece"][] }) {
  return (
    <>{pieces.map(({ text, direction }, at) => (direction ? <i key={at}>{text}</i> : text))}</>
  );
}

export function shownName(name: string): string {
  return name === "#ALL#" ? "All" : name;
}
