import type { ComponentChildren, Ref } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../api/errors";
import { Button } from "../ui/Button";
import type { Message } from "./types";
import "./feedback.css";

const MESSAGE_LENGTH = 1000;

interface MessagesProps {
  messages: readonly Message[];
  /** What to call the writer of each kind. */
  names: Partial<Record<Message["kind"], string>>;
}

export function Messages({ messages, names }: MessagesProps) {
  if (!messages.length) return null;
  return (
    <ol class="thread-messages">
      {messages.map(({ kind, text, created_at }, index) => (
        <li key={index} class={`from-${kind}`} title={new Date(created_at).toLocaleString()}>
          <b>
            <bdi>{names[kind]}</bdi>
            {text && ": "}
          </b>
          <bdi>{text}</bdi>
          {kind === "decision" && !text && " on this mention, and left no note."}
        </li>
      ))}
    </ol>
  );
}

interface BoxProps {
  label: string;
  send: (text: string) => Promise<unknown>;
  box?: Ref<HTMLTextAreaElement>;
  /** What was typed and not sent, for a box that comes and goes. */
  unsent?: { get: () => string; set: (text: string) => void };
  onEscape?: () => void;
  rows?: number;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Enter sends, and Shift+Enter starts a line. The text stays until the server has it. */
export function MessageBox({ label, send, box, unsent, onEscape, rows = 2, children }: BoxProps) {
  const [text, setText] = useState(unsent?.get() ?? "");
  const [state, setState] = useState<{ busy?: true; error?: unknown }>({});
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => fitToText(form.current?.querySelector("textarea")), [text]);
  const type = (typed: string) => {
    setText(typed);
    unsent?.set(typed);
  };
  const submit = async (event: Event) => {
    event.preventDefault();
    if (state.busy || !text.trim()) return;
    setState({ busy: true });
    try {
      await send(text);
      type("");
      setState({});
    } catch (error) {
      setState({ error });
    }
  };
  return (
    <form ref={form} class="message-box" onSubmit={submit}>
      <textarea
        ref={box}
        class="input"
        dir="auto"
        rows={rows}
        aria-label={label}
        placeholder={label}
        maxLength={MESSAGE_LENGTH}
        readOnly={state.busy}
        value={text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void submit(event);
          if (event.key === "Escape" && onEscape) {
            event.preventDefault();
            onEscape();
          }
        }}
      />
      <div class="actions">
        <Button type="submit">Send</Button>
        {children}
      </div>
      {Boolean(state.error) && (
        <p class="field-error" role="alert">
          It was not sent. {messageOf(state.error)}
        </p>
      )}
    </form>
  );
}

/** `field-sizing` would do this, but not every browser has it. */
function fitToText(box: HTMLTextAreaElement | null | undefined): void {
  if (!box) return;
  if (!box.value) box.style.height = "";
  // It shrinks only once it is empty, so that the page does not jump while someone types.
  else if (box.scrollHeight > box.clientHeight) {
    box.style.height = `${box.offsetHeight + box.scrollHeight - box.clientHeight}px`;
    if (box.matches(":focus")) box.scrollIntoView({ block: "nearest" });
  }
}
