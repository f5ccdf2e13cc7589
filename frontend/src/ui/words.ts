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

export interface SceneHeading {
  episode: string;
  number: number;
  title?: string;
}

/** A title such as "4", "12A" or "4.5 (2 of 3)", which needs the word "scene" before it. */
const NUMBERED = /^\d[\d.]*[A-Za-z]?( \(.*)?$/;

/** Within its episode: "Scene 2", "Scene 4.5" or "FIRST ACT". */
export function nameInEpisode({ number, title }: Omit<SceneHeading, "episode">, word = "Scene") {
  return title && !NUMBERED.test(title) ? title : `${word} ${title || number}`;
}

/** "Episode 1, scene 2" or "hamlet, scene 4.5". */
export function sceneName(scene: SceneHeading, word = "Episode"): string {
  return `${episodeName(scene.episode, word)}, ${nameInEpisode(scene, "scene")}`;
}

/** "1:05" or "1:02:05". */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (n: number) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}
