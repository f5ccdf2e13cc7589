import { useRef, useState } from "preact/hooks";
import type { Outbox } from "../adjudicate/outbox";
import { decisionOf } from "../adjudicate/review";
import type { State } from "../adjudicate/state";
import { messageOf } from "../api/errors";
import { projectClient } from "../api/projectClient";
import { at } from "../scene/spans";
import type { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import type { Span } from "../scene/types";
import { Button } from "../ui/Button";
import { Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import type { Command } from "../workbench/commands";
import { CommandButton } from "../workbench/Keys";
import { forgetGuidelines } from "../workbench/reference";
import "./guidelines.css";

interface Outcome {
  tone: "good" | "warn";
  words: string;
  /** The example that was just added. */
  added?: number;
}

/** Makes the decision under the cursor an example in the guidelines, and takes it back. */
export function useExamples(store: Store<State>, outbox: Outbox) {
  const { review, items, cursor } = store.state;
  const client = projectClient(review.project.slug);
  const route = `scenes/${review.scene.id}/examples/` as const;
  const anyDecided = items.some(decisionOf);
  const inScene = useLoad(
    async () => (anyDecided ? client.get(route) : null),
    `${anyDecided} ${review.state === "open"} ${review.scene.text_version}`,
  );
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const busy = useRef(false);
  const exampleAt = (span: Span | null) =>
    inScene.data?.examples.find((example) => String(example.span) === String(span))?.id;
  const refuse = (words: string) => setOutcome({ tone: "warn", words });

  /** Once every decision is saved, so that the server quotes what the page shows. */
  const change = async (request: () => Promise<Outcome>) => {
    if (busy.current) return;
    busy.current = true;
    try {
      const done = await outbox.afterwards(async () => setOutcome(await request()));
      if (!done) refuse("Your last decisions are not saved yet. Try again when they are.");
    } catch (error) {
      refuse(messageOf(error));
    }
    busy.current = false;
    forgetGuidelines();
    inScene.reload();
  };

  const addExample = () => {
    const { cursor, text } = store.state;
    if (!cursor) return refuse("Move to a decision first.");
    void change(async () => {
      if (store.state.text !== text) throw new Error("The text was corrected. Try again.");
      const body = { span: [...cursor], revision: store.state.review.revision };
      const { id, version } = await client.post(route, body);
      const words = `“\u2068${wordsOf(text, cursor)}\u2069” is now an example in the guidelines (version ${version}).`;
      return { tone: "good", words, added: id };
    });
  };
  const takeBack = (id: number | undefined) => {
    if (!id) return refuse("This mention is not an example in the guidelines.");
    void change(async () => {
      await client.delete(`examples/${id}/`);
      return { tone: "good", words: "The example is taken out of the guidelines." };
    });
  };
  const takeBackExample = () => takeBack(exampleAt(store.state.cursor) ?? outcome?.added);

  const button = (commands: Record<"addExample" | "takeBackExample", Command>) => {
    const isExample = Boolean(exampleAt(cursor));
    const quotable = inScene.data?.reason === "" && decisionOf(at(items, cursor));
    if (!isExample && !quotable) return null;
    return (
      <div class="example-action">
        <CommandButton command={isExample ? commands.takeBackExample : commands.addExample} keyed>
          {isExample ? "Take out of the guidelines" : "Add to the guidelines"}
        </CommandButton>
      </div>
    );
  };
  const notice = outcome && (
    <Notice
      tone={outcome.tone}
      actions={
        <>
          {outcome.added && <Button onClick={() => takeBack(outcome.added)}>Take it back</Button>}
          <Button onClick={() => setOutcome(null)}>OK</Button>
        </>
      }
    >
      {outcome.words}
    </Notice>
  );
  return { commands: { addExample, takeBackExample }, button, notice };
}
