/** "1 mention", "2 mentions". */
export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}

/** "Nadia, Theo and Priya". */
export function list(words: readonly string[]): string {
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} and ${words.at(-1)}`;
}

/** "Episode 3" for a number. Any other name, such as a file's, stands by itself. */
export function episodeName(episode: string, word = "Episode"): string {
  return /^\d+$/.test(episode) ? `${word} ${episode}` : episode;
}
