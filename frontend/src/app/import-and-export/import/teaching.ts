import type { Schemas } from "../../../api/client";
import type { FileChoices, Preview, Upload } from "./upload";

export type Rule = Schemas["LineRule"];

export const ROLES: Record<Rule["role"], string> = {
  speech: "a speaker's line",
  heading: "a heading",
  direction: "a stage direction",
  continuation: "part of the line above",
  left_out: "not part of the work",
};

export function choicesFor(upload: Upload, name: string): FileChoices {
  return upload.perFile.get(name) ?? {};
}

/** A new rule replaces the ones about the same lines, and the one about the line it was made on. */
export function withRule(chosen: FileChoices, rule: Rule, madeOn: number): FileChoices {
  const others = (chosen.rules ?? []).filter(
    (each) => each.line !== madeOn && subject(each) !== subject(rule),
  );
  return { ...chosen, rules: [...others, rule] };
}

/** The work's new first or last line. The other end gives way if it is on the wrong side. */
export function withEnd(chosen: FileChoices, end: "first_line" | "last_line", line: number) {
  const next = { ...chosen, [end]: line };
  const crossed = next.last_line && next.last_line < (next.first_line ?? 0);
  return crossed ? { ...next, [end === "first_line" ? "last_line" : "first_line"]: 0 } : next;
}

/** What still means something in another file: all but line numbers, format and columns. */
export function transferable({ speaker_mark, unmarked, rules = [] }: FileChoices): FileChoices {
  const general = rules.filter((rule) => !rule.line);
  return {
    ...(speaker_mark && { speaker_mark }),
    ...(unmarked && { unmarked }),
    ...(general.length > 0 && { rules: general }),
  };
}

export function appliedTo(names: string[], upload: Upload, chosen: FileChoices): Upload["perFile"] {
  const shared = transferable(chosen);
  const subjects = new Set(shared.rules?.map(subject));
  const adopted = names.map((name): [string, FileChoices] => {
    const own = choicesFor(upload, name);
    const kept = (own.rules ?? []).filter((rule) => !subjects.has(subject(rule)));
    return [name, { ...own, ...shared, rules: [...kept, ...(shared.rules ?? [])] }];
  });
  return new Map([...upload.perFile, ...adopted]);
}

/** The choices of a file's last import become the user's own, to be seen and undone. */
export function withEarlierChoices(upload: Upload, files: Preview["files"]): Upload {
  const earlier = files.flatMap(({ name, earlier_choices }) =>
    earlier_choices && !upload.perFile.has(name) ? [{ name, ...earlier_choices }] : [],
  );
  if (!earlier.length) return upload;
  const own = earlier.map(({ name, every_file }): [string, FileChoices] => [
    name,
    every_file ?? {},
  ]);
  return {
    ...upload,
    perFile: new Map([...upload.perFile, ...own]),
    notSpeakers: new Set([...upload.notSpeakers, ...earlier.flatMap((e) => e.not_speakers ?? [])]),
    bracketedSpeech: upload.bracketedSpeech || earlier.some((each) => each.bracketed_speech),
  };
}

function subject({ line, starts, like }: Rule): string {
  if (line) return `Line ${line}`;
  return starts ? `Each line that starts with “${starts}”` : `Each line like “${like}”`;
}

export function ruleInWords(rule: Rule): string {
  const like = rule.like?.replace(/\s+/g, " ").trim() ?? "";
  const short = like.length > 40 ? `${like.slice(0, 40)}…` : like;
  const role = rule.speaker ? `said by ${rule.speaker}` : ROLES[rule.role];
  return `${subject({ ...rule, like: short })} is ${role}`;
}
