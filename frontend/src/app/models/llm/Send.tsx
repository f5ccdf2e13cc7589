import { useState } from "preact/hooks";
import { Loading } from "../../../ui/States";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Await } from "../../parts/Await";
import { Confirm } from "../../parts/Confirm";
import { Choices, Input } from "../../parts/controls";
import type { Values } from "../../parts/Form";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";
import type { DialogProps } from "./LanguageModel";
import type { Scope, Status } from "./words";

/** A request only starts if the most that it could cost fits under the limit. */
const ROOM = { share: 1.25, tokens: 20_000 };

/** A limit under which `tokens` more can be sent. */
function enough(status: Status, tokens: number): number {
  return Math.ceil((status.tokens + tokens * ROOM.share + ROOM.tokens) / 1000) * 1000;
}

/** With no more digits than an estimate deserves. */
const roughly = (tokens: number) => +tokens.toPrecision(2);

function scopes({ scenes }: Status): Record<string, [string, string]> {
  const all: Record<Scope, [string, string] | false> = {
    new: ["Those not sent yet", "The next to be annotated go first, then the held-out ones."],
    held_out: scenes.held_out > 0 && [
      "Only the settled held-out scenes",
      "To see its scores before you pay for the rest.",
    ],
    failed: scenes.failed > 0 && ["Those that got no usable reply", "They are paid for again."],
    again: scenes.labelled > 1 && [
      "All of them again",
      "After a change of model, cast or guidelines. Each is paid for again.",
    ],
  };
  return Object.fromEntries(Object.entries(all).flatMap(([k, v]) => (v ? [[k, v]] : [])));
}

export function Send({ status, onDone, onClose }: DialogProps) {
  const { client } = useProject();
  const [scenes, choose] = useState<Scope>(
    !status.scenes.new && status.scenes.failed ? "failed" : "new",
  );
  const estimate = useGet("llm/send/", { scenes });
  const options = scopes(status);
  const isSpent = status.at_limit || status.token_limit <= status.tokens;
  const run = async (values: Values) => {
    const token_limit = values.number("token_limit");
    if (token_limit === null) throw new Error("Wait for the estimate, or choose other scenes.");
    onDone(await client.post("llm/send/", { scenes, token_limit }));
  };
  return (
    <Confirm title="Send scenes to the language model" action="Send" {...{ run, onClose }}>
      {Object.keys(options).length > 1 && (
        <Choices
          name="scenes"
          label="Which scenes"
          options={options}
          defaultValue={scenes}
          onChange={(value) => choose(value as Scope)}
        />
      )}
      <Await loaded={estimate}>
        {({ scenes: total, tokens }) =>
          total ? (
            <>
              <p class="llm-address" role="status">
                <strong>
                  {count(total, "scene")}, about {count(roughly(tokens), "token")}.
                </strong>{" "}
                Their text goes to {status.address}. Scenes that you import later are only sent when
                you ask again.
              </p>
              <LimitInput
                key={scenes}
                status={status}
                value={
                  isSpent
                    ? Math.max(status.token_limit, enough(status, tokens))
                    : status.token_limit
                }
              />
            </>
          ) : (
            <p role="status">There is no such scene to send.</p>
          )
        }
      </Await>
    </Confirm>
  );
}

export function Limit({ status, onDone, onClose }: DialogProps) {
  const { client } = useProject();
  const run = async (values: Values) => {
    const token_limit = values.number("token_limit");
    if (token_limit === null) throw new Error("Wait for the estimate.");
    await client.put("llm/limit/", { token_limit });
    onDone();
  };
  const resumes = status.at_limit && status.on;
  return (
    <Confirm
      title="The token limit"
      action={resumes ? "Save and go on" : "Save"}
      {...{ run, onClose }}
    >
      {resumes ? (
        <Raise status={status} />
      ) : (
        <LimitInput status={status} value={status.token_limit} />
      )}
    </Confirm>
  );
}

function Raise({ status }: { status: Status }) {
  const { data, error } = useGet("llm/send/");
  if (!data && !error) return <Loading />;
  const tokens = data?.tokens ?? 0;
  return (
    <>
      <p>
        Sending stopped at the limit, and goes on when you raise it.{" "}
        {tokens > 0 &&
          `The scenes not sent yet would take about ${count(roughly(tokens), "more token")}.`}
      </p>
      <LimitInput status={status} value={Math.max(status.token_limit, enough(status, tokens))} />
    </>
  );
}

function LimitInput({ status, value }: { status: Status; value: number }) {
  return (
    <Input
      name="token_limit"
      type="number"
      label="Token limit"
      hint={`Sending stops when this project has used so many in all. It has used ${number(status.tokens)} so far.`}
      min={0}
      defaultValue={value}
      required
    />
  );
}
