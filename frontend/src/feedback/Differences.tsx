import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Schemas } from "../api/client";
import { overlaps } from "../scene/spans";
import { type Line, layOut, wordsOf } from "../scene/text";
import type { Span } from "../scene/types";
import { Button } from "../ui/Button";
import { Compared } from "./Compared";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  /** With at least one difference. */
  feedback: Schemas["Feedback"];
  title: string;
  /** Where to go after this scene. */
  onward: ComponentChildren;
}

/** A scene's text, and one difference from the labels at a time. */
export function Differences({ feedback: { scene, speakers, differences }, title, onward }: Props) {
  const text = useMemo(() => layOut(scene), [scene]);
  const firstLines = text.lines.filter(({ continued }) => !continued);
  const names = new Map(firstLines.map((line, index) => [line, speakers[index]?.join(", ")]));
  const spans = differences.map(({ span }) => span as unknown as Span);
  const [at, setAt] = useState(0);
  const step = (by: number) => setAt((now) => Math.min(Math.max(now + by, 0), spans.length - 1));
  const lines = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const by = STEPS[event.key];
      if (!by || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      step(by);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  useLayoutEffect(() => {
    lines.current?.querySelector("mark.current")?.scrollIntoView({ block: "center" });
  }, [at]);

  const difference = differences[at] as Schemas["FeedbackDifference"];
  const { mine, settled, my_tags, settled_tags, note, only_tags } = difference;
  const tagged = String(my_tags) !== String(settled_tags);
  return (
    <section class="card differences">
      <h2>{title}</h2>
      <div ref={lines} class="differences-text" dir={text.rightToLeft ? "rtl" : "ltr"}>
        {text.lines.map((line) => (
          <p key={line.index}>
            <b>
              <bdi>{names.get(line)}</bdi>
            </b>
            <Words line={line} spans={spans} at={at} goTo={setAt} />
          </p>
        ))}
      </div>
      <div class="difference">
        <div aria-live="polite">
          <h3>
            {at + 1} of {spans.length}: “<bdi>{wordsOf(text, spans[at] as Span)}</bdi>”
            {only_tags && " differs only in its tags"}
          </h3>
          <Compared
            choices={[
              {
                title: "You chose",
                names: mine,
                nobody: "You left it unmarked",
                tags: tagged ? my_tags : undefined,
              },
              {
                title: "The label",
                names: settled,
                nobody: "Not a mention",
                tags: tagged ? settled_tags : undefined,
              },
            ]}
          />
          {note && (
            <p class="expert-note">
              <b>The expert's note: </b>
              <bdi>{note}</bdi>
            </p>
          )}
        </div>
        <div class="actions">
          <Button aria-disabled={at === 0} onClick={() => step(-1)}>
            Previous
          </Button>
          <Button aria-disabled={at === spans.length - 1} onClick={() => step(1)}>
            Next
          </Button>
          {at === spans.length - 1 && onward}
        </div>
      </div>
    </section>
  );
}

interface WordsProps {
  line: Line;
  spans: readonly Span[];
  at: number;
  goTo: (index: number) => void;
}

function Words({ line, spans, at, goTo }: WordsProps) {
  const pieces = line.words.flatMap(({ span, gap, text }) => {
    const current = overlaps(span, spans[at] as Span);
    const index = current ? at : spans.findIndex((one) => overlaps(span, one));
    if (index < 0) return gap + text;
    return [
      gap,
      // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys and the buttons do the same
      <mark key={String(span)} class={current ? "current" : ""} onClick={() => goTo(index)}>
        {text}
      </mark>,
    ];
  });
  return (
    <span>
      {pieces}
      {line.tail}
    </span>
  );
}
