/** Turns a step into work for the editor, and judges a draft of it. */
import { blank, type Draft, isOpen, type Person, person } from "../annotate/draft";
import type { Work } from "../annotate/work";
import { includesAll, sameSet, setOf } from "../scene/sets";
import { at, sameSpan } from "../scene/spans";
import type { Entity, Span, Utterance } from "../scene/types";
import type { Step, Target } from "./steps";

const ADDED = -1;
const NAMES = ["Nadia", "Theo", "Priya", "GENERAL", "OTHER"];

const idOf = (name: string) => (name === "NEW" ? ADDED : NAMES.indexOf(name) + 1);
const idsOf = (names: readonly string[]) => setOf(names.map(idOf));

const ENTITIES = NAMES.map((name): Entity => {
  const kind = name === "GENERAL" ? "general" : name === "OTHER" ? "other" : "primary";
  const stored = kind === "primary" ? name : `#${name}#`;
  return { id: idOf(name), name: stored, kind, aliases: [], description: "" };
});
export const CAST = ENTITIES.filter(({ kind }) => kind === "primary");

export interface Practice {
  utterances: Utterance[];
  targets: (Target & { span: Span; words: string })[];
  /** Whom the solution adds. */
  people: Person[];
}

export function prepare({ lines, targets, added }: Step): Practice {
  const places: { span: Span; words: string }[] = [];
  const utterances = lines.map((line, index): Utterance => {
    const [speaker = "", source = ""] = line.split(": ");
    const pieces = source.match(/\[\w+\]|[\w']+|\S/g) ?? [];
    const text = source.replace(/[[\]]/g, "");
    const tokens = pieces.map((piece) => piece.replace(/[[\]]/g, ""));
    let reached = 0;
    const offsets = tokens.map((words, position) => {
      if (words !== pieces[position])
        places.push({ span: [index, 0, position, position + 1], words });
      const start = text.indexOf(words, reached);
      reached = start + words.length;
      return [start, reached];
    });
    return {
      id: `${index}`,
      speakers: [idOf(speaker)],
      text,
      sentences: [tokens],
      offsets: [offsets],
    };
  });
  return {
    utterances,
    targets: places.map((place, n) => ({ ...place, ...(targets[n] as Target) })),
    people: added ? [person(ADDED, added.name, added.group)] : [],
  };
}

export function workOf(
  { utterances, targets }: Practice,
  key: string,
  project: Work["project"],
  content: Draft | null,
): Work {
  const mentions = targets.flatMap(({ span, suggested = [] }) =>
    suggested ? [{ span, entities: idsOf(suggested), confidence: 0.8 }] : [],
  );
  const used = new Set([
    ...utterances.flatMap(({ speakers }) => speakers),
    ...[...mentions, ...(content?.mentions ?? [])].flatMap(({ entities }) => entities),
  ]);
  return {
    id: 0,
    project,
    scene: { id: 0, key, episode: "", number: 1, text_version: 0, utterances },
    entities: ENTITIES.filter(({ id, kind }) => used.has(id) || kind !== "primary"),
    given: [],
    suggested: { mentions, people: [] },
    content,
    revision: 0,
    status: "open",
    editable: true,
    newest_text_version: 0,
    carried: "",
  };
}

export function solution({ targets, people }: Practice): Draft {
  const mentions = targets
    .filter(({ is }) => is.length)
    .map(({ span, is }) => ({ ...blank(span), entities: idsOf(is), confirmed: true }));
  return { mentions, people };
}

export interface Verdict {
  state: "untouched" | "going" | "partial" | "wrong" | "solved";
  message: string;
}

interface Moment {
  /** Once the draft has been submitted, a missed word is a mistake. */
  submitted?: boolean;
  /** The mention being worked on, whose people may be chosen one at a time. */
  editing?: Span | null;
}

/** The first mistake, or else the reason for the last right answer. */
export function judge({ targets, people }: Practice, draft: Draft, moment: Moment = {}): Verdict {
  const first = targets.find(({ is }) => is.includes("NEW"));
  const isRightKind = (id: number) =>
    id < 0 && !draft.people.find((one) => one.id === id)?.group === !people[0]?.group;
  const added = first && at(draft.mentions, first.span)?.entities.find(isRightKind);

  let [message, partial, left] = ["", "", 0];
  for (const { span, words, is, suggested, why, hint } of targets) {
    const mention = at(draft.mentions, span);
    const chosen = mention?.entities ?? [];
    const right = idsOf(is).map((id) => (id === ADDED ? (added ?? 0) : id));
    if (mention ? isOpen(mention) : suggested === null && !moment.submitted) left += 1;
    else if (sameSet(chosen, right)) message = why;
    else if (mention && sameSpan(span, moment.editing ?? null) && includesAll(right, chosen)) {
      partial = `“${words}” means someone else as well. Click the + beside them too.`;
    } else return { state: "wrong", message: `“${words}”: ${hint}` };
  }
  if (draft.mentions.some(({ span }) => !at(targets, span))) {
    const stray = "You marked words that are not a person. Click them, and choose “Not a mention”.";
    return { state: "wrong", message: stray };
  }
  if (partial) return { state: "partial", message: partial };
  return { state: !left ? "solved" : message ? "going" : "untouched", message };
}
