import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Loading } from "../../ui/States";
import { type Loaded, useLoad } from "../../ui/useLoad";
import { when } from "../format";
import { Await } from "../parts/Await";

const POLL_MS = 2000;
/** With a crowd at work a report is never current, and each look has a worker redo it. */
const REFRESH_MS = 10_000;

interface Stored<T> {
  report: T | null;
  computed_at: string | null;
  updating: boolean;
}

/** A large project's reports are computed by a worker, so this asks until they are current. */
export function useReport<T>(load: () => Promise<Stored<T>>, key = ""): Loaded<Stored<T>> {
  const loaded = useLoad(load, key);
  const { data, reload } = loaded;
  useEffect(() => {
    if (!data?.updating) return;
    const timer = setTimeout(reload, data.report ? REFRESH_MS : POLL_MS);
    return () => clearTimeout(timer);
  }, [data]);
  return loaded;
}

interface Props<T> {
  loaded: Loaded<Stored<T>>;
  children: (report: T) => ComponentChildren;
}

export function Report<T>({ loaded, children }: Props<T>) {
  return (
    <Await loaded={loaded}>
      {({ report, computed_at, updating }) =>
        report === null ? (
          <Loading>Working out the figures. They appear here by themselves.</Loading>
        ) : (
          <>
            {updating && (
              <p class="note">As of {when(computed_at)}. Newer figures are on their way.</p>
            )}
            {children(report)}
          </>
        )
      }
    </Await>
  );
}
