export interface Run {
  text: string;
  changed: boolean;
}

/** More pairs of words than this are not compared one by one. */
const MOST_PAIRS = 250_000;
/** Words, spaces and signs: about ten words. */
const KEPT_PIECES = 20;

/** Each side's lines in runs, with those marked that the other side lacks. */
export function changedWords(before: string[], after: string[]): [Run[][], Run[][]] {
  const [old, now] = [before.map(pieces), after.map(pieces)];
  const [a, b] = [old.flat(), now.flat()];
  let [head, tail] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (head < shorter && a[head] === b[head]) head++;
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [inA, inB] = shared(a.slice(head, a.length - tail), b.slice(head, b.length - tail));
  const runs = (lines: string[][], length: number, same: Set<number>) => {
    const differs = (at: number) => at >= head && at < length - tail && !same.has(at - head);
    let end = 0;
    return lines.map((line) => {
      const start = end;
      end += line.length;
      return joined(line, (at) => differs(start + at));
    });
  };
  return [runs(old, a.length, inA), runs(now, b.length, inB)];
}

/** Of a long unchanged run, only its ends: one word may differ in a speech of fifty lines. */
export function abridged(text: string): string {
  const all = pieces(text);
  if (all.length <= 3 * KEPT_PIECES) return text;
  const [start, end] = [all.slice(0, KEPT_PIECES).join(""), all.slice(-KEPT_PIECES).join("")];
  // Verse is cut between its lines.
  if (start.includes("\n") && end.includes("\n")) {
    return `${start.slice(0, start.lastIndexOf("\n"))}\n[…]${end.slice(end.indexOf("\n"))}`;
  }
  return `${start.trimEnd()} […] ${end.trimStart()}`;
}

function pieces(text: string): string[] {
  return text.match(/[\u2e80-\u9fff]|(?:(?![\u2e80-\u9fff])[\p{L}\p{M}\p{N}])+|./gsu) ?? [];
}

/** The indexes of the longest sequence that both have. */
function shared(a: string[], b: string[]): [Set<number>, Set<number>] {
  const found: [Set<number>, Set<number>] = [new Set(), new Set()];
  if (a.length * b.length > MOST_PAIRS) return found;
  const lengths = new Uint16Array((a.length + 1) * (b.length + 1));
  const from = (i: number, j: number) => lengths[i * (b.length + 1) + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      lengths[i * (b.length + 1) + j] =
        a[i] === b[j] ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) {
      found[0].add(i++);
      found[1].add(j++);
    } else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
  return found;
}

function joined(all: string[], differs: (at: number) => boolean): Run[] {
  const runs: Run[] = [];
  all.forEach((text, at) => {
    // A space between two changed words would only break the mark up.
    const changed = differs(at) || (text === " " && differs(at - 1) && differs(at + 1));
    const last = runs.at(-1);
    if (last?.changed === changed) last.text += text;
    else runs.push({ text, changed });
  });
  return runs;
}
