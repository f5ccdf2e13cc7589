import { Fragment } from "preact";
import { RIGHT_TO_LEFT } from "../../../scene/text";
import { Button } from "../../../ui/Button";
import { entityNames } from "../../format";
import { type Line, pieces } from "./pieces";

interface Props {
  scene: { id: number; lines: Line[] };
  marked: number | undefined;
  /** Left out where the text cannot change. */
  onCorrect: ((line: number) => void) | undefined;
}

export const lineId = (scene: number, line: number) => `line-${scene}-${line}`;

export function Lines({ scene: { id, lines }, marked, onCorrect }: Props) {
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
          <bdi class="read-speakers">{entityNames(line.speakers)}</bdi>
          <p id={`${lineId(id, index)}-text`} dir="auto">
            <Speech {...line} />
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

/** Tab stops once in a scene, and the arrow keys reach its other lines. */
function moveBetweenLines(event: KeyboardEvent) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...document.querySelectorAll<HTMLElement>(".read-correct")];
  buttons[buttons.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
}

function Speech(line: Line) {
  if (line.direction) return <i>{line.text}</i>;
  return pieces(line).map(({ text, direction, mention, ending }, index) => (
    <Fragment key={index}>
      {direction ? <i>{text}</i> : mention ? <mark>{text}</mark> : text}
      {ending.map(({ names, unsure }, place) => (
        <bdi key={place} class={unsure ? "read-label unsure" : "read-label"}>
          {entityNames(names)}
          {unsure && "?"}
        </bdi>
      ))}
    </Fragment>
  ));
}
