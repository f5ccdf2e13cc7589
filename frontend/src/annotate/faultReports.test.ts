import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { ApiError, unreachable } from "../api/errors";
import { FakeStorage } from "../scene/sample";
import { FaultReports } from "./faultReports";
import { LocalDraft } from "./localDraft";
import { sampleWork } from "./sample";
import type { FaultReport } from "./work";

const TYPO = { utterance: 1, text_version: 0, note: "A typo" };
const SPEAKER = { utterance: 2, text_version: 1, note: "Theo says this" };

let received: FaultReport[];
let failure: (report: FaultReport) => ApiError | undefined;

function openTab() {
  const send = async (report: FaultReport) => {
    const error = failure(report);
    if (error) throw error;
    received.push(report);
  };
  return new FaultReports(new LocalDraft(sampleWork()), send, () => "confirmed");
}

const wait = () => vi.advanceTimersByTimeAsync(3000);

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("localStorage", new FakeStorage());
  received = [];
});
afterEach(() => void vi.useRealTimers());

test("reports made offline outlast their tab, each with its version of the text", async () => {
  failure = unreachable;
  const closed = openTab();
  for (const report of [TYPO, SPEAKER]) {
    closed.add(report);
    await wait();
  }
  expect([closed.phase, closed.warnsOnLeaving]).toEqual(["offline", false]);
  vi.clearAllTimers();
  failure = () => undefined;
  const reports = openTab();
  await wait();
  expect([received, reports.phase]).toEqual([[TYPO, SPEAKER], "saved"]);
  expect(Object.keys(localStorage)).toEqual([]);
});

test("a refused report is kept until it is discarded, and then the next one goes", async () => {
  failure = ({ note }) => (note === TYPO.note ? new ApiError(400, "invalid", "No.") : undefined);
  const reports = openTab();
  reports.add(TYPO);
  reports.add(SPEAKER);
  await wait();
  expect([reports.phase, reports.state.waiting.length]).toEqual(["refused", 2]);
  reports.discard();
  await wait();
  expect([received, reports.phase]).toEqual([[SPEAKER], "saved"]);
});
