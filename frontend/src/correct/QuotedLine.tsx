import { entityNames } from "../app/format";
import type { Line } from "./draft";
import "./correct.css";

/** A line with its speakers, or a stage direction. */
export function QuotedLine({ line }: { line: Pick<Line, "speakers" | "text"> & Partial<Line> }) {
  return (
    <span class={line.direction ? "quoted-line stage-direction" : "quoted-line"} dir="auto">
      {line.direction && <span class="visually-hidden">Stage direction: </span>}
      {line.speakers.length > 0 && (
        <b>
          <bdi>{entityNames(line.speakers)}</bdi>:{" "}
        </b>
      )}
      {line.text}
    </span>
  );
}
