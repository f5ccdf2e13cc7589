import { ApiError } from "../api/errors";

/** "saved" only once the server has said so. All after "saving" mean not saved. */
export type SavePhase = "saved" | "saving" | "offline" | "signed-out" | "conflict" | "refused";

export const RETRY_MS = 2000;

export function phaseAfter(error: unknown): SavePhase {
  if (!(error instanceof ApiError)) return "refused";
  return error.status === 401 ? "signed-out" : error.passing ? "offline" : "refused";
}
