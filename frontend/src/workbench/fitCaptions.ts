/** Measures lines on the screen, and gives their captions the size that fits. */
import { type Extent, type Fitted, fit, SIZES, type Slot } from "./captions";

/** As in the style sheet. */
const GAP_PX = 4;
const FRAME_PX = 6;
/** How far a caption may reach into the margin before the text. */
const MARGIN_PX = 8;

const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | undefined;

function textWidth(text: string, sample: Element): number {
  if (!ruler) {
    const { fontSize, fontFamily } = getComputedStyle(sample);
    ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    ruler.font = `700 ${fontSize} ${fontFamily}`;
  }
  const width = widths.get(text) ?? ruler.measureText(text).width;
  widths.set(text, width);
  return width;
}

interface Measured extends Slot {
  caption: HTMLElement;
  /** The same for captions that stand side by side. */
  row: number;
}

function measure(caption: HTMLElement, rightToLeft: boolean): Measured {
  const mention = caption.closest(".mention") as HTMLElement;
  const { left, right, bottom } = mention.getClientRects()[0] ?? new DOMRect();
  const frame = mention.classList.contains("fixed") ? FRAME_PX : 0;
  const pieces = [...caption.children] as HTMLElement[];
  const widths = SIZES.map((size) =>
    pieces
      .flatMap((piece) => piece.dataset[size] || [])
      .reduce((sum, text) => sum + textWidth(text, caption) + GAP_PX, frame - GAP_PX),
  );
  const middle = (width: number) => {
    if (mention.classList.contains("short")) return (left + right) / 2;
    return rightToLeft ? right - width / 2 : left + width / 2;
  };
  return { caption, row: Math.round(bottom), left, right, widths, middle };
}

function roomIn(line: Element): Extent {
  const { left, right } = (line.querySelector(".speech") as Element).getBoundingClientRect();
  const outer = line.getBoundingClientRect();
  return line.matches(":dir(rtl)")
    ? { left: outer.left, right: right + MARGIN_PX }
    : { left: left - MARGIN_PX, right: outer.right };
}

function fitLine(line: Element): [HTMLElement, Fitted][] {
  const rightToLeft = line.querySelector(".speech:dir(rtl)") !== null;
  const captions = line.querySelectorAll<HTMLElement>(".caption");
  const rows: Measured[][] = [];
  for (const one of Array.from(captions, (caption) => measure(caption, rightToLeft))) {
    // Words in another script can sit a few pixels higher or lower.
    const row = rows.find(([first]) => Math.abs((first?.row ?? 0) - one.row) < 8);
    if (row) row.push(one);
    else rows.push([one]);
  }
  const room = roomIn(line);
  return rows.flatMap((row) => {
    row.sort((a, b) => a.left - b.left);
    return fit(row, room).map((fitted, index): [HTMLElement, Fitted] => [
      (row[index] as Measured).caption,
      fitted,
    ]);
  });
}

// It reports after the browser's own layout and before the paint, for all lines at once, and not
// for those that are skipped off the screen. So a key costs no layout of the text but the usual one.
const observer = new ResizeObserver((entries) => {
  for (const [caption, { size, shift }] of entries.flatMap(({ target }) => fitLine(target))) {
    caption.dataset.size = SIZES[size];
    caption.style.setProperty("--shift", `${shift}px`);
  }
});

/** Fits them before the next paint, and whenever the line's size changes. */
export function keepFitted(line: Element): void {
  observer.unobserve(line);
  observer.observe(line);
}

export function stopFitting(line: Element): void {
  observer.unobserve(line);
}
