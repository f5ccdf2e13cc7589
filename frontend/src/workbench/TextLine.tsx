import { Component, type ComponentChild } from "preact";
import { membersOf, type Roster, type RosterEntry } from "../scene/roster";
import { overlaps, sameSpan } from "../scene/spans";
import type { Line, Word } from "../scene/text";
import type { Span } from "../scene/types";
import { clock } from "../ui/words";
import { keepFitted, stopFitting } from "./fitCaptions";
import { type Mark, type Placed, place, sameMarks, spacing } from "./marks";

interface Props {
  line: Line;
  marks: readonly Mark[];
  roster: Roster;
  /** Null unless the cursor is in this line. */
  cursor: Span | null;
  /** The entity pointed at; null unless this line has it. */
  highlighted: number | null;
  /** A button for the line as a whole. */
  action: ComponentChild;
}

type Drawing = Props & { placed: Placed[]; room: number[] };

/** Drawn again only when it would look different, which keeps a key fast in any scene. */
export class TextLine extends Component<Props> {
  override shouldComponentUpdate(next: Props): boolean {
    const { line, marks, roster, cursor, highlighted } = this.props;
    if (next.line !== line || next.highlighted !== highlighted || !sameSpan(next.cursor, cursor))
      return true;
    if (next.action !== this.props.action || !sameMarks(next.marks, marks)) return true;
    if (next.roster === roster) return false;
    const changed = (id: number) => looks(roster.get(id)) !== looks(next.roster.get(id));
    return line.speakers.some(changed) || marks.some((mark) => mark.entities.some(changed));
  }

  override componentDidMount() {
    keepFitted(this.base as Element);
  }

  override componentDidUpdate({ line, marks, roster }: Props) {
    const same = line === this.props.line && roster === this.props.roster;
    if (!same || !sameMarks(marks, this.props.marks)) keepFitted(this.base as Element);
  }

  override componentWillUnmount() {
    stopFitting(this.base as Element);
  }

  render(props: Props) {
    const { line, marks, roster, cursor, highlighted } = props;
    const placed = place(line.words, marks, roster);
    const room = spacing(line.words, placed);
    const drawing = { ...props, placed, room };
    const lanes = Math.max(0, ...placed.map((mark) => mark.lane));
    const last = line.words.length;
    return (
      <div
        class={`line${cursor ? " here" : ""}${last ? "" : " bare"}`}
        style={{ "--lanes": lanes }}
      >
        <div class="speakers">
          {/* The start of a long speech may be far off the screen. */}
          {(!line.continued || cursor) &&
            membersOf(roster, line.speakers).map(({ id, name, ink }) => (
              <bdi
                key={id}
                class={id === highlighted ? "highlighted" : ""}
                style={{ color: ink }}
                data-entity={id}
              >
                {name}
              </bdi>
            ))}
          {line.time && <Time {...line.time} />}
        </div>
        <p class="speech" dir="auto">
          {between(line.words[0]?.gap.replace(/^\s*\n/, ""), room[0])}
          {draw(drawing, 0, last, lanes)}
          {between(line.tail)}
        </p>
        {props.action && <div class="line-action">{props.action}</div>}
      </div>
    );
  }
}

function looks(one: RosterEntry | undefined): string {
  return String(one && [one.name, one.ink, one.group, ...one.names]);
}

function Time({ start, end }: NonNullable<Line["time"]>) {
  const title = end === null ? `At ${clock(start)}` : `From ${clock(start)} to ${clock(end)}`;
  return <span class="time" title={title} data-text={clock(start)} />;
}

function between(text = "", room = 0): ComponentChild {
  const gap = /\S/.test(text) ? <span class="direction">{text}</span> : text;
  return room ? <span style={{ paddingInlineStart: `${room}px` }}>{gap}</span> : gap;
}

/** Words `from` to `to`, wrapped in the marks of `lane` and, inside those, of the lanes above. */
function draw(drawing: Drawing, from: number, to: number, lane: number) {
  const { line, cursor, placed, room } = drawing;
  const parts: ComponentChild[] = [];
  for (let index = from; index < to; ) {
    const word = line.words[index] as Word;
    if (index > from) parts.push(between(word.gap, room[index]));
    if (lane < 0) {
      const picked =
        cursor && overlaps(cursor, word.span) && !placed.some(({ span }) => sameSpan(span, cursor));
      parts.push(
        <span class={picked ? "word picked" : "word"} data-word={String(word.span)}>
          {word.text}
        </span>,
      );
      index += 1;
      continue;
    }
    // A mark that crosses the edge of a longer one is drawn in two pieces.
    const mark = placed.find((one) => one.lane === lane && one.to > index);
    const inside = mark !== undefined && mark.from <= index;
    const end = Math.min(to, (inside ? mark.to : mark?.from) ?? to);
    const inner = draw(drawing, index, end, lane - 1);
    parts.push(inside ? mention(drawing, mark, inner, index === mark.from) : inner);
    index = end;
  }
  return parts;
}

function mention(
  { roster, cursor, highlighted }: Props,
  mark: Placed,
  words: ComponentChild,
  first: boolean,
) {
  const members = membersOf(roster, mark.entities);
  const share = (index: number) => `${(100 * index) / members.length}%`;
  const stripes = members.map(({ ink }, index) => `${ink} ${share(index)} ${share(index + 1)}`);
  const classes = [
    "mention",
    mark.look,
    members.some(({ group }) => group) && "of-group",
    mark.short ? "short" : "long",
    sameSpan(mark.span, cursor) && "current",
    highlighted !== null && mark.entities.includes(highlighted) && "highlighted",
  ];
  const style = {
    "--lane": mark.lane,
    "--stripes": stripes.join() || "var(--tone, var(--line-strong)) 0 100%",
  };
  return (
    <span
      class={classes.filter(Boolean).join(" ")}
      style={style}
      title={[
        ...members.map(({ name, group }) => (group ? `${name} (group)` : name)),
        ...(mark.tags ?? []).map((name) => `#${name}`),
      ].join(", ")}
      data-mention={String(mark.span)}
    >
      {first && (
        <span class="anchor" aria-hidden="true">
          <span class="caption">
            {mark.caption.map(({ forms: [tight, short, medium, whole], ink }) => (
              <b
                key={whole}
                style={{ color: ink }}
                data-tight={tight}
                data-short={short}
                data-medium={medium}
                data-whole={whole}
              />
            ))}
          </span>
        </span>
      )}
      {words}
    </span>
  );
}
