import { expect, test } from "vitest";
import type { Draft } from "../annotate/draft";
import { draftOf } from "../annotate/work";
import { inOrder } from "../scene/spans";
import type { Span } from "../scene/types";
import { judge, prepare, solution, workOf } from "./practice";
import { STEPS, type Step } from "./steps";

const PROJECT = { slug: "bakery", name: "The Bakery" };
const SUBMITTED = { submitted: true };

test.each(STEPS)("“$title” starts unsolved, and only its solution solves it", (step) => {
  const practice = prepare(step);
  expect(practice.targets.length).toBe(step.targets.length);
  const start = draftOf(workOf(practice, "", PROJECT, null));
  expect(judge(practice, start).state).toBe("untouched");
  const right = solution(practice);
  expect(judge(practice, right, SUBMITTED).state).toBe("solved");
  for (const mention of right.mentions) {
    const others = right.mentions.filter((other) => other !== mention);
    const changed = right.mentions.map((one) =>
      one === mention ? { ...one, entities: [9] } : one,
    );
    expect(judge(practice, { ...right, mentions: others }, SUBMITTED).state).toBe("wrong");
    expect(judge(practice, { ...right, mentions: changed }).state).toBe("wrong");
  }
});

test("the added person may have any id, but must be one person", () => {
  const practice = prepare(STEPS[5] as Step);
  const withIds = (...ids: number[]): Draft => ({
    people: [],
    mentions: solution(practice).mentions.map((m, n) => ({ ...m, entities: [ids[n] ?? 2] })),
  });
  expect(judge(practice, withIds(-7, -7)).state).toBe("solved");
  expect(judge(practice, withIds(-7, -8)).message).toContain("the same courier");
});

test("the choir must be a group, and the courier must not", () => {
  for (const practice of STEPS.filter(({ added }) => added).map(prepare)) {
    const right = solution(practice);
    const people = right.people.map((one) => ({ ...one, group: !one.group }));
    expect(judge(practice, { ...right, people }).state).toBe("wrong");
  }
});

test("part of a plural is no mistake until the learner leaves it", () => {
  const plurals = STEPS.map(prepare).flatMap((practice) =>
    solution(practice)
      .mentions.filter(({ entities }) => entities.length > 1)
      .map((plural) => ({ practice, plural })),
  );
  expect(plurals.length).toBe(3);
  for (const { practice, plural } of plurals) {
    const others = solution(practice).mentions.filter(({ span }) => span !== plural.span);
    const verdict = (entities: number[], editing: Span | null) => {
      const mentions = inOrder([...others, { ...plural, entities }]);
      return judge(practice, { people: [], mentions }, { ...SUBMITTED, editing }).state;
    };
    for (const member of plural.entities) {
      expect(verdict([member], plural.span)).toBe("partial");
      expect(verdict([member], null)).toBe("wrong");
      expect(verdict([member, 9], plural.span)).toBe("wrong");
    }
  }
});
