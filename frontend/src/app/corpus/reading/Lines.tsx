import { Fragment } from "preact";
import type { Schemas } from "../../../api/client";
import { isPerson, rosterOf } from "../../../scene/roster";
import { RIGHT_TO_LEFT } from "../../../scene/text";
import { Button } from "../../../ui/Button";
import { type Named, Names, TagNames } from "../Names";
import { type Line, pieces } from "./pieces";

interface Props {
  scene: { id: number; lines: Line[]; entities?: Schemas["ReadingEntity"][] };
  marked: number | undefined;
  /** Left out where the text cannot change. */
  onCorrect: ((line: number) => void) | undefined;
}

export const lineId = (scene: number, line: number) => `line-${scene}-${line}`;

export function Lines({ scene: { id, lines, entities = [] }, marked, onCorrect }: Props) {
  const shown = inColour(entities);
  const speaker = (name: string) => ({
    name,
    colour: shown.get(entities.find((each) => each.name === name)?.id ?? 0)?.colour,
  });
  const firstLetters = lines.flatMap(({ text }) => text.match(/\p{L}/u) ?? []);
  const rightToLeft = firstLetters.filter((c) => RIGHT_TO_LEFT.test(c)).length * 2 > lines.length;
  const spoken = lines.some(({ speakers }) => speakers.length);
  return (
    <ol class={spoken ? "read-lines" : "read-lines no-speakers"} dir={rightToLeft ? "rtl" : "ltr"}>
      {lines.map((line, index) => (
        <li
          key={index}
          id={lineId(id, index)}
          tabIndex={-1}
          aria-current={index === marked ? "location" : undefined}
          onKeyDown={(event) => {
            // A link to a line puts the focus on the line itself.
            if (event.key !== "Enter" || event.target !== event.currentTarget) return;
            event.preventDefault();
            onCorrect?.(index);
          }}
        >
          <bdi class="read-speakers">
            <Names entities={line.speakers.map(speaker)} />
          </bdi>
          <p id={`${lineId(id, index)}-text`} dir="auto">
            <Speech line={line} shown={shown} />
          </p>
          {onCorrect && (
            <Button
              class="read-correct"
              tabIndex={index === 0 || index === marked ? 0 : -1}
              aria-label={`Correct line ${index + 1}`}
              aria-describedby={`${lineId(id, index)}-text`}
              onClick={() => onCorrect(index)}
              onKeyDown={moveBetweenLines}
            >
              Correct
            </Button>
          )}
        </li>
      ))}
    </ol>
  );
}

/** By id, in the colours that the editors give them. */
function inColour(found: Schemas["ReadingEntity"][]): ReadonlyMap<number, Named> {
  const entities = found.map((each) => ({ ...each, aliases: [], description: "" }));
  const roster = rosterOf(
    entities.filter(isPerson).map(({ id }) => id),
    entities,
    [],
  );
  return new Map(
    found.map(({ id, name, group }) => [id, { name, group, colour: roster.get(id)?.ink }]),
  );
}

/** Tab stops once in a scene, and the arrow keys reach its other lines. */
function moveBetweenLines(event: KeyboardEvent) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...document.querySelectorAll<HTMLElement>(".read-correct")];
  buttons[buttons.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

function Speech({ line, shown }: { line: Line; shown: ReadonlyMap<number, Named> }) {
  if (line.direction) return <i>{line.text}</i>;
  return pieces(line).map(({ text, direction, mention, ending }, index) => (
    <Fragment key={index}>
      {direction ? <i>{text}</i> : mention ? <mark>{text}</mark> : text}
      {ending.map(({ names, entities = [], tags = [], unsure }, place) => (
        <Fragment key={place}>
          <bdi class={unsure ? "read-label unsure" : "read-label"}>
            <Names entities={names.map((name, at) => shown.get(entities[at] ?? 0) ?? { name })} />
            {unsure && "?"}
          </bdi>
          <TagNames tags={tags} />
        </Fragment>
      ))}
    </Fragment>
  ));
}
