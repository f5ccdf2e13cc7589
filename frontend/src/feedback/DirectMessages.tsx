import type { Ref } from "preact";
import { useState } from "preact/hooks";
import { MessageBox, Messages } from "./Conversation";
import type { Message } from "./types";

interface Props {
  initial: Message[];
  names: { admin: string; annotator: string };
  label: string;
  box?: Ref<HTMLTextAreaElement>;
  /** Left out where nothing can be sent. */
  send: ((text: string) => Promise<{ messages: Message[] }>) | undefined;
}

/** Between one member and the admins, from either side. */
export function DirectMessages({ initial, names, label, box, send }: Props) {
  const [messages, setMessages] = useState(initial);
  return (
    <div class="thread">
      <Messages messages={messages} names={names} />
      {send && (
        <MessageBox
          label={label}
          box={box}
          send={async (text) => setMessages((await send(text)).messages)}
        />
      )}
    </div>
  );
}
