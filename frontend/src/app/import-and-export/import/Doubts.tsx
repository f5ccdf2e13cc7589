import { Button } from "../../../ui/Button";
import { count } from "../../../ui/words";
import { Section } from "../../parts/Page";
import type { Place, Preview } from "./upload";

const SHOWN = 8;

interface Props {
  preview: Preview;
  show?: (place: Place) => void;
}

export function Doubts(props: Props) {
  return (
    <div class="doubts">
      <Section title="Check this first" lead="These look like faults in the reading.">
        <DoubtList {...props} />
      </Section>
    </div>
  );
}

export function DoubtList({ preview, show }: Props) {
  const doubts = preview.files.flatMap(({ name, raw, doubts }) =>
    doubts.map((d) => ({ name, raw, ...d })),
  );
  return (
    <ul class="taught">
      {doubts.slice(0, SHOWN).map(({ name, raw, message, lines }) => (
        <li key={`${name} ${message}`}>
          <span>
            {preview.files.length > 1 && <bdi>{name}: </bdi>}
            {message}
          </span>
          {show && raw && (
            <Button onClick={() => show({ name, line: lines[0] ?? 0, find: "" })}>
              {lines[0] ? `Show line ${lines[0]}` : "Show"}
            </Button>
          )}
        </li>
      ))}
      {doubts.length > SHOWN && <li>And {count(doubts.length - SHOWN, "more", "more")}.</li>}
    </ul>
  );
}
