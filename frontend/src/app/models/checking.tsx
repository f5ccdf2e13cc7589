import type { Schemas } from "../../api/client";
import { Notice } from "../../ui/States";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { type Choice, RULES, rank } from "./words";

type State = Schemas["CheckingModel"];

export function checks(choice: Choice, state: State | undefined): boolean {
  return Boolean(state?.in_use) && rank(choice) === state?.number;
}

/** Trained versions and the starter count as one model, as in adjudication/model_say.py. */
function isRelated(choice: Choice, { number, candidates }: State): boolean {
  const source = candidates.find((each) => each.number === number)?.source ?? "";
  return rank(choice) !== rank(RULES) && (choice.source ?? "") === source;
}

/** Why the checking model has no say, or may lose it. */
export function NoSay({ state }: { state: State | undefined }) {
  const { href, canChange } = useProject();
  if (!state?.in_use || !state.warning) return null;
  const action = canChange("admin") && (
    <a class="button" href={href("settings?section=method")}>
      Change how scenes are labelled
    </a>
  );
  return (
    <Notice tone="warn" actions={action}>
      <strong>About the checking model:</strong> {state.warning}
    </Notice>
  );
}

export function CheckingWarning() {
  return <NoSay state={useGet("models/checking/").data} />;
}

/** What activating `choice` would do to the checking model. */
export function BeforeActivating({ choice }: { choice: Choice }) {
  const state = useGet("models/checking/").data;
  if (state?.in_use && isRelated(choice, state)) {
    const what = checks(choice, state) ? "the checking model" : "a relative of the checking model";
    return (
      <Notice tone="warn">
        <strong>This is {what}. Activating it ends that model's say</strong> in every scene where an
        annotator sees the names that it suggests, so people do all the work there. To keep the
        saving, leave it inactive, or let suggestions name nobody.
      </Notice>
    );
  }
  if (!choice.source || state?.in_use) return null;
  return (
    <p>
      If it is to be the checking model, leave it inactive: it has no say in a scene where an
      annotator saw its suggestions.
    </p>
  );
}
