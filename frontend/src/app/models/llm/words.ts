import type { Schemas } from "../../../api/client";
import { number, percent } from "../../format";

export type Status = Schemas["LlmStatus"];
export type Scope = NonNullable<Schemas["LlmSending"]["scenes"]>;

/** What a request holds. */
export const SENT =
  "a scene's text, the scene before it, the cast, the guidelines and a few settled scenes with their labels";

export function rate({ mentions, right }: Status["sure"]): string {
  return mentions ? `${percent(right / mentions)} of ${number(mentions)}` : "Not known yet";
}
