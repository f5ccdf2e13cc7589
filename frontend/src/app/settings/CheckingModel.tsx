import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { Await } from "../parts/Await";
import { Select } from "../parts/controls";
import { Problem, useAction } from "../parts/useAction";
import { useGet, usePoll } from "../parts/useGet";
import { useProject } from "../project";

type State = Schemas["CheckingModel"];

const capitalised = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

/** Which model checks, and where it has a say. `onChange` hears that a setting was changed. */
export function CheckingModel({ onChange }: { onChange?: () => void }) {
  const { client, href } = useProject();
  const loaded = useGet("models/checking/");
  usePoll(loaded, loaded.data?.working ? 2000 : undefined);
  const action = useAction();
  const choose = (value: string) =>
    action.run(async () => {
      await client.put("models/checking/", { number: value ? Number(value) : null });
      await loaded.reload();
    });
  const stopNaming = () =>
    action.run(async () => {
      await client.patch("settings/", { suggest_to: "none" });
      await loaded.reload();
      onChange?.();
    });
  return (
    <Await loaded={loaded}>
      {(state) => (
        <div class="stack checking-model">
          <Select
            name="checking_model"
            label="Checking model"
            hint="Annotators never see what it says. A scene keeps the check that it had when it was first opened."
            options={optionsOf(state)}
            value={String(state.number ?? "")}
            onChange={choose}
          />
          <Problem error={action.error} />
          {state.number === null ? (
            <Notice>
              Until you choose one, every scene gets all its annotators. To bring a stronger model,
              import its predictions or set up a language model under{" "}
              <a href={href("models")}>Models</a>.
            </Notice>
          ) : (
            <p class="muted" role="status">
              {inWords(state)}
            </p>
          )}
          {state.warning && (
            <Notice
              tone="warn"
              actions={state.related && <Button onClick={stopNaming}>Suggest without names</Button>}
            >
              {state.warning}
            </Notice>
          )}
          {state.number === null && (
            <p class="note">
              No model worth checking with yet? Start with two annotators, and switch once one
              scores well on the held-out scenes. A weak model saves less, and scenes that were
              opened before it checked them keep their two annotators.
            </p>
          )}
        </div>
      )}
    </Await>
  );
}

function optionsOf({ number, name, candidates }: State): [string, string][] {
  const isListed = number === null || candidates.some((each) => each.number === number);
  const all = isListed ? candidates : [{ number, name }, ...candidates];
  return [
    ["", "None"],
    ...all.map((each): [string, string] => [String(each.number), capitalised(each.name)]),
  ];
}

function inWords({ working, checked, unopened, has_say, no_say }: State): string {
  const reasons: [number, string][] = [
    [no_say.held_out, "held out"],
    [no_say.no_check, "opened before it had checked"],
    [no_say.shown, "where annotators saw its suggestions"],
  ];
  const without = reasons.filter(([scenes]) => scenes);
  const opened = without.reduce((sum, [scenes]) => sum + scenes, has_say);
  const soFar = working ? " so far" : "";
  return [
    unopened
      ? `It has checked ${checked.toLocaleString("en")} of ${count(unopened, "unopened training scene")}${soFar}.`
      : "No training scene is unopened.",
    !working && checked < unopened && "The others get all their annotators.",
    opened &&
      `It has a say in ${has_say.toLocaleString("en")} of ${count(opened, "opened scene")}.`,
    without.length && `It has none in ${without.map(([n, why]) => `${n} ${why}`).join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
