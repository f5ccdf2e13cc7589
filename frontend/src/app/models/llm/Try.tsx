import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/States";
import { count, sceneName } from "../../../ui/words";
import { entityNames } from "../../format";
import { Await } from "../../parts/Await";
import { Confirm } from "../../parts/Confirm";
import { Quote } from "../../parts/Quote";
import { type Column, Table } from "../../parts/Table";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";
import type { DialogProps } from "./LanguageModel";
import { SENT } from "./words";

const COST = "Once you have seen the result, you cannot annotate or audit that scene.";

const COLUMNS: Column<Schemas["LlmMention"]>[] = [
  {
    title: "Mention",
    cell: ({ speakers, before, words, after }) => <Quote {...{ speakers, before, words, after }} />,
  },
  { title: "The model says", cell: ({ entities }) => entityNames(entities) },
  { title: "How sure", cell: ({ sure }) => (sure ? "Sure" : <strong>Not sure</strong>) },
];

export function Try({ status, onDone, onClose }: DialogProps) {
  const { client } = useProject();
  const run = () => client.post("llm/try/").then(onDone);
  return (
    <Confirm title="Try it on one scene" action="Send one scene" {...{ run, onClose }}>
      {status.try_on ? (
        <>
          <p class="llm-address">
            This sends <strong>{sceneName(status.try_on)}</strong> to {status.address}. A request
            holds {SENT}.
          </p>
          <Notice tone="warn">{COST}</Notice>
        </>
      ) : (
        <p>This project has no scene to try it on yet.</p>
      )}
    </Confirm>
  );
}

export function ShowTrial({ status, onDone, onClose }: DialogProps) {
  const run = async () => onDone();
  return (
    <Confirm title="Show the scene that was tried" action="Show it" {...{ run, onClose }}>
      <p>
        The model was tried on {status.tried_on && sceneName(status.tried_on)}. {COST}
      </p>
    </Confirm>
  );
}

export function Trial({ onHide }: { onHide: () => void }) {
  return (
    <Await loaded={useGet("llm/try/")}>
      {({ scene, tokens, mentions }) => (
        <div>
          <div class="offer">
            <p>
              <strong>{sceneName(scene)}</strong>: {count(mentions.length, "mention")}, for{" "}
              {count(tokens, "token")}.
            </p>
            <Button kind="quiet" onClick={onHide}>
              Hide the result
            </Button>
          </div>
          {mentions.length > 0 && (
            <Table label="The scene that was tried" columns={COLUMNS} rows={mentions} />
          )}
        </div>
      )}
    </Await>
  );
}
