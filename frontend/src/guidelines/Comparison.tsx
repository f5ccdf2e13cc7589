import { type ComponentChildren, Fragment } from "preact";
import type { Schemas } from "../api/client";
import { Notice } from "../ui/States";
import { Prose } from "./Prose";
import "./guidelines.css";

export type Compared = Schemas["GuidelinesComparison"];
type Passage = Schemas["ComparedPassage"];

const DIFFERENCES = { added: "New", removed: "Removed", changed: "Changed" };

/** What differs between two texts of the guidelines, paragraph by paragraph. */
export function Comparison({ compared }: { compared: Compared }) {
  const { old, passages, shortened, whole_html } = compared;
  if (whole_html !== null) {
    return (
      <>
        <Notice>
          The text of version {old} was not kept, so the changes cannot be shown. Here is all of
          version {compared.new}.
        </Notice>
        <Prose html={whole_html} />
      </>
    );
  }
  if (!passages.length) return <Notice>The words are the same in both.</Notice>;
  return (
    <div class="card guidelines-comparison">
      {passages.some(({ difference }) => difference === "changed") && (
        <p class="muted" aria-hidden="true">
          New words are <ins>underlined</ins>, and removed ones are <del>struck through</del>.
        </p>
      )}
      {passages.map((passage, index) => (
        <Fragment key={index}>
          {passage.section &&
            passage.section !== passages[index - 1]?.section &&
            !isHeading(passage) && <h2 dir="auto">{passage.section}</h2>}
          <Paragraph {...passage} />
        </Fragment>
      ))}
      {shortened && <Notice>More has changed than is listed here. Read the whole text.</Notice>}
    </div>
  );
}

/** The heading of a section has itself come, gone or changed. */
function isHeading({ section, difference, pieces }: Passage): boolean {
  const shown = pieces.filter(({ change }) => difference === "removed" || change !== "removed");
  return shown.map(({ text }) => text).join("") === section;
}

function Paragraph(passage: Passage) {
  const { difference, pieces } = passage;
  const Text = isHeading(passage) ? "h2" : "p";
  return (
    <div class={`passage ${difference}`}>
      <span class="passage-label">{DIFFERENCES[difference]}</span>
      <Text dir="auto">
        {pieces.map(({ text, change, bold }, index) => {
          const words = bold ? <b>{text.trimEnd()}</b> : text.trimEnd();
          const marked = difference === "changed" && change !== "same";
          return (
            <Fragment key={index}>
              {marked ? <Marked change={change} words={words} /> : words}
              {text.endsWith(" ") && " "}
            </Fragment>
          );
        })}
      </Text>
    </div>
  );
}

/** Most screen readers say nothing of `ins` and `del` themselves. */
function Marked({ change, words }: { change: string; words: ComponentChildren }) {
  const Tag = change === "added" ? "ins" : "del";
  return (
    <>
      <span class="visually-hidden"> ({change}: </span>
      <Tag>{words}</Tag>
      <span class="visually-hidden">) </span>
    </>
  );
}
