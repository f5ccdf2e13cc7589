import { isPerson } from "./roster";
import type { Entity } from "./types";

export const NAME_LENGTH = 80;

/** Without case, accents or punctuation. */
export function fold(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}\p{So}]+/gu, " ").trim();
}

/** Lower is better: the whole name, a whole word of it, the start of a word, anywhere. */
function distance(name: string, query: string): number {
  const padded = ` ${name} `;
  if (name === query) return 0;
  if (padded.includes(` ${query} `)) return 1;
  if (query.split(" ").every((word) => padded.includes(` ${word}`))) return 2;
  return name.includes(query) ? 3 : Number.POSITIVE_INFINITY;
}

/** People by name or alias, best first. Of equals, the one listed first wins. */
export function findPeople(people: readonly Entity[], typed: string, loosest = 3): Entity[] {
  const query = fold(typed);
  if (!query) return [];
  const unique = new Map(people.filter(isPerson).map((one) => [one.id, one]));
  return [...unique.values()]
    .map((one) => {
      const byAlias = one.aliases.map((alias) => distance(fold(alias), query) + 0.5);
      return { one, score: Math.min(distance(fold(one.name), query), ...byAlias) };
    })
    .filter(({ score }) => Math.floor(score) <= loosest)
    .sort((a, b) => a.score - b.score)
    .map(({ one }) => one);
}

const PRONOUN =
  /^(i|me|my|mine|you|ya|your|yours|he|him|his|she|her|hers|it|its|we|us|s|our|ours|they|them|their|theirs|\w+sel(f|ves))$/;

/** Who a mention's own words may name: "Wes" or "Prof" does, "he" does not. */
export function namedBy(people: readonly Entity[], words: string): Entity[] {
  const query = fold(words);
  return PRONOUN.test(query) ? [] : findPeople(people, words, query.length < 3 ? 1 : 2);
}

/** A name for a new person or group, from the words that first mention them: "Army", "Person 2". */
export function nameFor(people: readonly Entity[], words: string, group = false): string {
  const plain = group ? "Group" : "Person";
  const [first = "", ...rest] = PRONOUN.test(fold(words)) || !fold(words) ? plain : words;
  const stem = tidyName(first.toUpperCase() + rest.slice(0, NAME_LENGTH / 2).join(""));
  const taken = new Set(people.map((one) => fold(one.name)));
  if (stem !== plain && !taken.has(fold(stem))) return stem;
  let number = stem === plain ? 1 : 2;
  while (taken.has(fold(`${stem} ${number}`))) number += 1;
  return `${stem} ${number}`;
}

export function tidyName(name: string): string {
  return name.trim().replace(/\s+/g, " ");
}
