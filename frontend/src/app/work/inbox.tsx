import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { useGet } from "../parts/useGet";

type Inbox = Schemas["Inbox"] & { reload: () => void };

const EMPTY: Inbox = {
  replies: 0,
  messages: 0,
  answered: [],
  has_messages: false,
  feedback: false,
  reload: () => {},
};

const CurrentInbox = createContext(EMPTY);

/** What the user has yet to read. Empty while it loads, and if it cannot be loaded. */
export function useInbox(): Inbox {
  return useContext(CurrentInbox);
}

interface Props {
  /** The current page. The counts are read again on each. */
  at: string | undefined;
  children: ComponentChildren;
}

export function InboxProvider({ at, children }: Props) {
  const { data, reload } = useGet("inbox/");
  const loadedAt = useRef(at);
  useEffect(() => {
    if (loadedAt.current !== at) reload();
    loadedAt.current = at;
  }, [at]);
  return (
    <CurrentInbox.Provider value={{ ...EMPTY, ...data, reload }}>{children}</CurrentInbox.Provider>
  );
}
