import type { Schemas } from "../../api/client";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { number, percent } from "../format";
import { useProject } from "../project";

const VERDICTS = {
  unknown: ["plain", "It is too early to say whether the checking model is accurate enough."],
  safe: ["good", "The checking model is accurate enough for this project."],
  doubtful: ["warn", "The checking model may not be accurate enough."],
  unsafe: ["bad", "The checking model is not accurate enough."],
} as const;

/** Whether the labels that rest on the checking model can be trusted, and what to do if not. */
export function ModelSafety({ audit, brief }: { audit: Schemas["Audit"]; brief?: boolean }) {
  const { href, canChange } = useProject();
  const model = audit.routes.find(({ route }) => route === "model");
  if (!model || !audit.model_is) return null;
  const [tone, verdict] = VERDICTS[audit.model_is];
  const alarm = tone === "warn" || tone === "bad";
  if (brief ? !alarm : !model.labels && !model.audited) return null;
  const action = brief ? (
    <a class="button" href={href("dashboard/audit")}>
      See the audit
    </a>
  ) : (
    alarm &&
    canChange("admin") && (
      <a class="button" href={href("settings?section=method")}>
        Change how scenes are labelled
      </a>
    )
  );
  const interval = model.interval?.map((end) => percent(end)).join(" to ");
  return (
    <Notice tone={tone} actions={action}>
      <strong>{verdict}</strong>{" "}
      {model.audited
        ? `Experts chose the same set for ${number(model.matched)} of ${count(model.audited, "audited label")} resting on it: ${percent(model.accuracy)}, with a 95% interval of ${interval}.`
        : "No label that rests on it has been audited yet."}{" "}
      The bar is {percent(audit.model_safe_share)}.{" "}
      {alarm &&
        `If you go back to two annotators, people settle the ${count(model.labels, "label")} still resting on it.`}
    </Notice>
  );
}
