import { expect, test } from "vitest";
import type { Draft } from "../annotate/draft";
import { draftOf } from "../annotate/work";
import { LESSONS, type Lesson } from "./lessons";
import { judge, prepare, solution, workOf } from "./practice";

const PROJECT = { slug: "bakery", name: "The Bakery" };

test.each(LESSONS)("“$title” starts unsolved, and only its solution solves it", (lesson) => {
  const practice = prepare(lesson);
  expect(practice.targets.length).toBe(lesson.targets.length);
  const start = draftOf(workOf(practice, "", PROJECT, null));
  expect(judge(practice, start).state).toBe("untouched");
  const right = solution(practice);
  expect(judge(practice, right, true).state).toBe("solved");
  for (const mention of right.mentions) {
    const others = right.mentions.filter((other) => other !== mention);
    const changed = right.mentions.map((one) =>
      one === mention ? { ...one, entities: [9] } : one,
    );
    expect(judge(practice, { ...right, mentions: others }, true).state).toBe("wrong");
    expect(judge(practice, { ...right, mentions: changed }).state).toBe("wrong");
  }
});

test("the added person may have any id, but must be one person", () => {
  const practice = prepare(LESSONS.at(-1) as Lesson);
  const withIds = (...ids: number[]): Draft => ({
    people: [],
    mentions: solution(practice).mentions.map((m, n) => ({ ...m, entities: [ids[n] ?? 2] })),
  });
  expect(judge(practice, withIds(-7, -7)).state).toBe("solved");
  expect(judge(practice, withIds(-7, -8)).message).toContain("the same courier");
});
