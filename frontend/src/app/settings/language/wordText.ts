/** A word list as the text that an admin edits: a phrase to a line, or words in a row. */

// With the commas of Arabic and Chinese script.
const BETWEEN_WORDS = /[\s,،，、]+/u;

export function asEntries(text: string, phrases: boolean): string[] {
  return text.split(phrases ? "\n" : BETWEEN_WORDS).filter((entry) => entry.trim());
}

export function asText(entries: string[], phrases: boolean): string {
  return entries.join(phrases ? "\n" : " ");
}
