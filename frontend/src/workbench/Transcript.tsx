import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Place, say, select, tap } from "../scene/cursor";
import type { Roster } from "../scene/roster";
import { inOrder, parseSpan } from "../scene/spans";
import { lineOf } from "../scene/text";
import type { Span } from "../scene/types";
import type { Desk } from "./desk";
import type { Mark } from "./marks";
import { TextLine } from "./TextLine";
import { useStore } from "./useStore";

/** In a long scene the browser lays out only the blocks near the screen. */
const BLOCK_LINES = 20;
const LONG_SCENE_LINES = 150;
const NO_MARKS: Mark[] = [];

interface Props<S> {
  state: S;
  update: (change: (state: S) => S) => void;
  marks: readonly Mark[];
  desk: Desk;
  lineAction: ComponentChild;
  children: ComponentChild;
}

export function Transcript<S extends Place & { roster: Roster }>(props: Props<S>) {
  const { state, update, marks, desk, children } = props;
  const { text, cursor, roster } = state;
  const lit = useStore(desk.lit);
  const pointedAt = useRef<Span | null>(null);

  useLayoutEffect(() => {
    // What was clicked is in view, and must not slide from under a second click.
    if (cursor === pointedAt.current) return;
    for (const part of [".line.here", ".mention.current, .word.picked"]) {
      desk.text.current?.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  }, [cursor, desk]);

  const onClick = (event: MouseEvent) => {
    const target = event.target as HTMLElement;
    const dragged = selectedWords(event.currentTarget as HTMLElement);
    const word = parseSpan(target.dataset.word);
    const tagged = parseSpan(target.closest<HTMLElement>("[data-mention]")?.dataset.mention);
    const [first, last] = [dragged[0], dragged.at(-1)];
    update((before) => {
      let next = before;
      if (first && last) {
        if (first[0] !== last[0] || first[1] !== last[1]) {
          return say(before, "A mention stays within one sentence.");
        }
        getSelection()?.removeAllRanges();
        next = select(before, inOrder(marks), [first[0], first[1], first[2], last[3]]);
      } else if (word) next = tap(before, marks, word, before.cursor === pointedAt.current);
      else if (tagged) next = select(before, inOrder(marks), tagged);
      pointedAt.current = next.cursor;
      return next;
    });
  };

  const marksByLine: Mark[][] = [];
  for (const mark of marks) {
    const index = lineOf(text, mark.span)?.index ?? -1;
    marksByLine[index] ??= [];
    marksByLine[index].push(mark);
  }
  const here = lineOf(text, cursor)?.index ?? -1;
  const blocks = [];
  for (let start = 0; start < text.lines.length; start += BLOCK_LINES) {
    const far = text.lines.length > LONG_SCENE_LINES && Math.abs(here - start - 10) > BLOCK_LINES;
    const lines = text.lines.slice(start, start + BLOCK_LINES).map((line) => {
      const own = marksByLine[line.index] ?? NO_MARKS;
      const has =
        lit !== null && (line.speakers.includes(lit) || own.some((m) => m.entities.includes(lit)));
      return (
        <TextLine
          key={line.index}
          line={line}
          marks={own}
          roster={roster}
          cursor={line.index === here ? cursor : null}
          lit={has ? lit : null}
          action={line.index === here ? props.lineAction : null}
        />
      );
    });
    blocks.push(<div class={far ? "block far" : "block"}>{lines}</div>);
  }

  return (
    <div class="reading" dir={text.rightToLeft ? "rtl" : "ltr"}>
      <div class={text.speakers.length ? "column" : "column no-speakers"}>
        {children}
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: the command table handles the keys */}
        <div
          ref={desk.text}
          class="transcript"
          role="application"
          aria-label="The scene. Arrow keys move between mentions. Question mark lists all keys."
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
