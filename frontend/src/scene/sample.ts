/** A small scene for the tests. */
import type { Tag } from "./tags";
import type { Entity, SceneText, Utterance } from "./types";

export const [NADIA, THEO, PRIYA, ILSE, GENERAL, OTHER] = [1, 2, 3, 4, 8, 9];

export function entity(
  id: number,
  name: string,
  kind: Entity["kind"] = "primary",
  aliases: string[] = [],
): Entity {
  return { id, name, kind, aliases, description: "" };
}

export const ENTITIES = [
  entity(GENERAL, "#GENERAL#", "general"),
  entity(OTHER, "#OTHER#", "other"),
  entity(PRIYA, "Priya Raman"),
  entity(THEO, "Theo Brandt"),
  entity(NADIA, "Nadia Okafor"),
];

export function group(id: number, name: string, members: number[] = [], all_known = false): Entity {
  return { ...entity(id, name), group: true, members, all_known };
}

export const CHOIR = group(20, "Choir", [PRIYA]);
export const OWNERS = group(21, "Owners", [NADIA, THEO], true);

export const QUOTED: Tag = { id: 1, name: "quoted", key: "Q", help: "" };
export const AMBIGUOUS: Tag = { id: 2, name: "ambiguous", key: "A", help: "" };

/** One sentence, cut at its spaces. */
export function utterance(speaker: number, text: string): Utterance {
  return { id: text, speakers: [speaker], text, sentences: [text.split(" ")], offsets: null };
}

export function sceneOf(utterances: Utterance[]): SceneText {
  return { id: 1, key: "one", episode: "1", number: 1, text_version: 0, utterances };
}

export const SCENE = sceneOf([
  utterance(NADIA, "I told Ilse that we would bake"),
  utterance(THEO, "Did you guys tell her"),
  utterance(PRIYA, "They know"),
]);

/** Stands in for localStorage, whose entries are its own properties too. */
export class FakeStorage {
  getItem(key: string): string | null {
    return Reflect.get(this as object, key) ?? null;
  }

  setItem(key: string, value: string): void {
    Reflect.set(this, key, value);
  }

  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }
}
