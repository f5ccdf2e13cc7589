import { useState } from "preact/hooks";
import { Confirm } from "../parts/Confirm";
import { Effects } from "../parts/ConfirmWithPreview";
import { useProject } from "../project";
import type { Settings } from "./sections";

const PREVIEWED = [
  "overlap",
  "plural_policy",
  "checking",
  "double_share",
  "union_audit",
  "agreed_audit",
  "model_audit",
] satisfies (keyof Settings)[];

/** Some settings reach back into the work so far, so the admin hears how before they change. */
export function useConfirmMidway() {
  const { client } = useProject();
  const [question, setQuestion] = useState<{ lines: string[]; answer: (yes: boolean) => void }>();
  /** Whether to go ahead. It asks only if the changes would affect something. */
  const confirm = async (changes: Partial<Settings>) => {
    const previewed = PREVIEWED.filter((name) => name in changes);
    if (!previewed.length) return true;
    const query = Object.fromEntries(previewed.map((name) => [name, changes[name]]));
    const { lines } = await client.get("settings/preview/", query);
    if (!lines.length) return true;
    const yes = await new Promise<boolean>((answer) => setQuestion({ lines, answer }));
    setQuestion(undefined);
    return yes;
  };
  const dialog = question && (
    <Confirm
      title="Change this midway?"
      action="Change it"
      run={async () => question.answer(true)}
      onClose={() => question.answer(false)}
    >
      <Effects lines={question.lines} />
    </Confirm>
  );
  return { confirm, dialog };
}
