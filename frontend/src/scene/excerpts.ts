/** How many words stay on each side of a change. */
const AROUND = 6;
/** A text of no more words is quoted whole. */
const SHORT = 25;

/** A line before and after a correction. A long speech is cut down to what differs. */
export function changedParts<T extends { text: string }>(before: T, after: T): [T, T] {
  const [old, now] = aroundChange(before.text, after.text);
  return [
    { ...before, text: old },
    { ...after, text: now },
  ];
}

export function aroundChange(before: string, after: string): [string, string] {
  const [old, now] = [wordsWithSpace(before), wordsWithSpace(after)];
  const shorter = Math.min(old.length, now.length);
  if (shorter <= SHORT) return [before, after];
  let [head, tail] = [0, 0];
  // Where only the speaker changed, the start is quoted.
  while (before !== after && head < shorter && old[head] === now[head]) head += 1;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  const [start, dropped] = [Math.max(0, head - AROUND), Math.max(0, tail - AROUND)];
  const cut = (words: string[]) => {
    const kept = words.slice(start, words.length - dropped).join("");
    return `${start ? "… " : ""}${kept.trim()}${dropped ? " …" : ""}`;
  };
  return [cut(old), cut(now)];
}

function wordsWithSpace(text: string): string[] {
  return text.match(/\s*\S+/g) ?? [];
}
