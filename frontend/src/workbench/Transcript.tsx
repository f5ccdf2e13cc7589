import type { ComponentChild } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type CursorState, moveTo, say, tap } from "../scene/cursor";
import { membersOf, type Roster } from "../scene/roster";
import { parseSpan, sameSpan } from "../scene/spans";
import { lineOf } from "../scene/text";
import type { Span } from "../scene/types";
import { BLOCK_LINES, Block } from "./Block";
import type { Mark } from "./marks";
import type { UiState } from "./uiState";
import { useStore } from "./useStore";

const LONG_SCENE_LINES = 150;
const CURSOR = ".mention.current, .word.picked";
const KEYS = "Arrow keys move between mentions.";
const PARTIAL_KEYS =
  "Only some words are yours to label: left and right move between them. Up and down read every line.";

interface Props<S> {
  state: S;
  update: (change: (state: S) => S) => void;
  marks: readonly Mark[];
  ui: UiState;
  lineAction: ComponentChild;
  children: ComponentChild;
}

export function Transcript<S extends CursorState & { roster: Roster }>(props: Props<S>) {
  const { state, update, marks, ui, children } = props;
  const { text, cursor, roster } = state;
  const highlighted = useStore(ui.highlighted);
  const pointedAt = useRef<Span | null>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const longestName = useMemo(() => widestWord(membersOf(roster, text.speakers)), [roster, text]);

  useLayoutEffect(() => {
    // What was clicked is in view, and must not slide from under a second click.
    if (cursor === pointedAt.current) return;
    const line = ui.text.current?.querySelector(".line.here");
    for (const part of [line, line?.querySelector(CURSOR)]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  }, [cursor, ui]);

  useLayoutEffect(() => keepCursorInSight(scroller.current as HTMLElement), []);

  const onClick = (event: MouseEvent) => {
    const target = event.target as HTMLElement;
    const dragged = selectedWords(event.currentTarget as HTMLElement);
    const word = parseSpan(target.dataset.word);
    const tagged = parseSpan(target.closest<HTMLElement>("[data-mention]")?.dataset.mention);
    const [first, last] = [dragged[0], dragged.at(-1)];
    update((before) => {
      const select = (span: Span) =>
        moveTo(before, span, !marks.some((one) => sameSpan(one.span, span)));
      let next = before;
      if (first && last) {
        if (first[0] !== last[0] || first[1] !== last[1]) {
          return say(before, "A mention stays within one sentence.");
        }
        getSelection()?.removeAllRanges();
        next = select([first[0], first[1], first[2], last[3]]);
      } else if (word) next = tap(before, marks, word, before.cursor === pointedAt.current);
      else if (tagged) next = select(tagged);
      pointedAt.current = next.cursor;
      return next;
    });
  };

  const blockOf = (span: Span | null) =>
    Math.floor((lineOf(text, span)?.index ?? -1) / BLOCK_LINES);
  const marksByBlock = Array.from(
    { length: Math.ceil(text.lines.length / BLOCK_LINES) },
    (): Mark[] => [],
  );
  for (const mark of marks) marksByBlock[blockOf(mark.span)]?.push(mark);
  const here = lineOf(text, cursor)?.index ?? -1;
  const blocks = marksByBlock.map((own, index) => {
    const start = index * BLOCK_LINES;
    const inside = index === blockOf(cursor);
    return (
      <Block
        key={start}
        text={text}
        start={start}
        far={text.lines.length > LONG_SCENE_LINES && Math.abs(here - start - 10) > BLOCK_LINES}
        marks={own}
        roster={roster}
        cursor={inside ? cursor : null}
        highlighted={highlighted}
        action={inside ? props.lineAction : null}
      />
    );
  });

  return (
    <div ref={scroller} class="reading" dir={text.rightToLeft ? "rtl" : "ltr"}>
      <div
        class={text.speakers.length ? "column" : "column no-speakers"}
        style={{ "--longest-name": longestName }}
      >
        {children}
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the command table handles the keys */}
        <div
          ref={ui.text}
          class="transcript"
          role="application"
          aria-label={`The scene. ${state.asked ? PARTIAL_KEYS : KEYS} Question mark lists all keys.`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys, and scrolls
          tabIndex={0}
          onClick={onClick}
        >
          {blocks}
        </div>
      </div>
    </div>
  );
}

/** In ems. A narrow page keeps that much room, so that no name breaks inside a word. */
function widestWord(speakers: readonly { name: string }[]): number {
  const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  const words = speakers.flatMap(({ name }) => name.split(/[\s-]/));
  return Math.max(0, ...words.map((word) => ruler.measureText(word).width / 100));
}

/** A notice takes room from the text. Returns a function that stops watching for that. */
function keepCursorInSight(scroller: HTMLElement): () => void {
  let height = scroller.clientHeight;
  const observer = new ResizeObserver(() => {
    const lost = height - scroller.clientHeight;
    height = scroller.clientHeight;
    const word = scroller.querySelector(CURSOR);
    if (!word) return;
    const below = word.getBoundingClientRect().bottom - scroller.getBoundingClientRect().bottom;
    // Someone who has scrolled away from the cursor stays where they are.
    if (below > 0 && below <= lost) word.scrollIntoView({ block: "nearest" });
  });
  observer.observe(scroller);
  return () => observer.disconnect();
}

/** The words of which the browser's selection covers at least one character. */
function selectedWords(transcript: HTMLElement): Span[] {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return [];
  const range = selection.getRangeAt(0);
  const onlyTouches = (word: HTMLElement) =>
    (word.firstChild === range.endContainer && range.endOffset === 0) ||
    (word.firstChild === range.startContainer && range.startOffset === word.textContent?.length);
  return [...transcript.querySelectorAll<HTMLElement>("[data-word]")]
    .filter(
      (word) => word.firstChild && range.intersectsNode(word.firstChild) && !onlyTouches(word),
    )
    .map((word) => parseSpan(word.dataset.word) as Span);
}
