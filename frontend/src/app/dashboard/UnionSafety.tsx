import type { Schemas } from "../../api/client";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { number, percent } from "../format";
import { useProject } from "../project";

type Audit = Schemas["Audit"];

const VERDICTS = {
  unknown: ["plain", "It is too early to say whether union is safe."],
  safe: ["good", "Union is safe for this project."],
  doubtful: ["warn", "Union may not be safe for this project."],
  unsafe: ["bad", "Union is not safe for this project."],
} as const;

/** Whether uniting plural answers can be trusted here, and what to do if not. */
export function UnionSafety({ audit, brief }: { audit: Audit; brief?: boolean }) {
  const { href, canChange } = useProject();
  const union = audit.routes.find(({ route }) => route === "union");
  const { matched = 0, audited = 0, outdated = 0 } = union ?? {};
  const [tone, verdict] = VERDICTS[audit.union_is];
  const off = audit.policy === "expert";
  const alarm = tone === "warn" || tone === "bad";
  if (brief && (off || !alarm)) return null;
  const action = brief ? (
    <a class="button" href={href("dashboard/audit")}>
      See the audit
    </a>
  ) : (
    alarm &&
    !off &&
    canChange("admin") && (
      <a class="button" href={href("settings?section=method")}>
        Change the plural policy
      </a>
    )
  );
  return (
    <Notice tone={off ? "plain" : tone} actions={action}>
      <strong>{verdict}</strong>{" "}
      {audited
        ? `Experts chose the same set for ${number(matched)} of ${count(audited, "united label")}.`
        : outdated
          ? "The labels that were audited are no longer settled by union."
          : "No united label has been audited yet."}{" "}
      Union counts as safe once audits show that at least {percent(audit.safe_share)} are right.{" "}
      {off
        ? "Union is switched off: experts settle every plural on which the answers differ."
        : alarm && "A stricter plural policy sends such mentions to an expert instead."}
    </Notice>
  );
}
