/** One of the project's tags for mentions, such as "quoted". */
export interface Tag {
  id: number;
  name: string;
  /** A capital letter or a digit, typed after the key for tags. */
  key: string;
  help: string;
}

/** Ids of tags. An answer may still hold one that the project has removed. */
export type TagIds = readonly number[];

export function tagNames(tags: readonly Tag[], ids: TagIds = []): string[] {
  return tags.filter(({ id }) => ids.includes(id)).map(({ name }) => name);
}

/** "Tags: quoted, ambiguous", or nothing. */
export function tagsInWords(tags: readonly Tag[], ids?: TagIds): string {
  const names = tagNames(tags, ids);
  return names.length ? `${names.length > 1 ? "Tags" : "Tag"}: ${names.join(", ")}` : "";
}

/** What to say once `tag` has been put on the words or taken off. */
export function toggleInWords(words: string, tag: Tag, now: TagIds): string {
  return `“${words}” is ${now.includes(tag.id) ? "" : "no longer "}tagged ${tag.name}.`;
}
