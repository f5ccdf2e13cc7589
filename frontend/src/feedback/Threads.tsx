import type { Ref } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../api/errors";
import { projectClient } from "../api/projectClient";
import { Button } from "../ui/Button";
import { MessageBox, Messages } from "./Conversation";
import { asksAgain, type ReviewThread } from "./types";

interface Props {
  slug: string;
  flags: readonly { answer: string; note: string }[];
  threads: readonly ReviewThread[];
  canReply: boolean;
  /** Gets the reply box of the first thread that waits, or else of the first. */
  box: Ref<HTMLTextAreaElement>;
  /** Gets the thread as it is now. */
  onReplied: (thread: ReviewThread) => void;
  /** Gives the focus back to the text. */
  onLeave: () => void;
}

/** Replies that were begun, by thread, so that moving to another mention loses none. */
const unsent = new Map<number, string>();

/** The flags on the mention under an expert's cursor, each with its thread. */
export function Threads({ flags, threads, box, ...rest }: Props) {
  const open = threads.filter(({ full }) => !full);
  const first = open.find(({ waiting }) => waiting) ?? open[0];
  return (
    <>
      {flags
        .filter(({ answer }) => !threads.some((thread) => thread.answer === answer))
        .map(({ answer, note }, index) => (
          <Flag key={index} asker={answer} note={note} />
        ))}
      {threads
        .toSorted((a, b) => Number(b.waiting) - Number(a.waiting))
        .map((thread) => (
          <Thread key={thread.id} thread={thread} box={thread === first ? box : null} {...rest} />
        ))}
      {rest.canReply && threads.length > 0 && (
        <p class="thread-hint">Whoever flagged this also gets your decision, with its note.</p>
      )}
    </>
  );
}

function Flag({ asker, note }: { asker: string; note: string }) {
  return (
    <p class="flag">
      <b>
        ⚑ {asker} was unsure{note && ": "}
      </b>
      <bdi>{note}</bdi>
    </p>
  );
}

type ThreadProps = Omit<Props, "flags" | "threads"> & { thread: ReviewThread };

function Thread({ slug, thread, canReply, box, onReplied, onLeave }: ThreadProps) {
  const [failure, setFailure] = useState("");
  const { id, answer, messages } = thread;
  const send = async (text: string) => {
    onReplied(await projectClient(slug).post(`threads/${id}/reply/`, { text }));
    onLeave();
  };
  const dismiss = asksAgain(thread) && (
    <Button onClick={() => send("").catch((error) => setFailure(messageOf(error)))}>
      No reply needed
    </Button>
  );
  return (
    <div class="thread">
      <Flag asker={answer || "A further annotator"} note={thread.question} />
      <Messages
        messages={messages}
        names={{ annotator: answer || "They", expert: "Expert", decision: "Decided" }}
      />
      {canReply &&
        (thread.full ? (
          <div class="actions">This thread is full. {dismiss}</div>
        ) : (
          <MessageBox
            label={`Reply to ${answer || "them"}`}
            send={send}
            box={box}
            unsent={{ get: () => unsent.get(id) ?? "", set: (text) => unsent.set(id, text) }}
            onEscape={onLeave}
            rows={1}
          >
            {dismiss}
          </MessageBox>
        ))}
      {failure && (
        <p class="field-error" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}
