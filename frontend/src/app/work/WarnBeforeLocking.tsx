import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { ApiError } from "../../api/errors";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { Await } from "../parts/Await";

interface Props<T> {
  /** Fails with the code "would_lock" unless `lock` is set, or the answer is locked already. */
  open: (lock: boolean) => Promise<T>;
  /** The words of the button that accepts this. */
  action: string;
  back: string;
  children: (opened: T) => ComponentChildren;
}

/** Opens a reply or feedback, and asks first if that ends the right to revise the scene. */
export function WarnBeforeLocking<T>({ open, action, back, children }: Props<T>) {
  const [lock, setLock] = useState(false);
  const loaded = useLoad(() => open(lock), String(lock));
  const { error } = loaded;
  if (!(error instanceof ApiError && error.code === "would_lock")) {
    return <Await loaded={loaded}>{children}</Await>;
  }
  return (
    <Empty
      title="This makes your answer final"
      actions={
        <>
          <Button kind="primary" onClick={() => setLock(true)}>
            {action}
          </Button>
          <a class="button" href={back}>
            Not now
          </a>
        </>
      }
    >
      {error.message}
    </Empty>
  );
}
