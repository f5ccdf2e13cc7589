import { useCallback, useLayoutEffect, useState } from "preact/hooks";

export interface Loaded<T> {
  /** Undefined until the first reply; kept while `reload` runs. */
  data: T | undefined;
  error: unknown;
  reload: () => void;
}

/** Loads again whenever `key` changes, and ignores replies that come too late. */
export function useLoad<T>(load: () => Promise<T>, key = ""): Loaded<T> {
  const [result, setResult] = useState<{ key: string; data?: T; error?: unknown }>({ key });
  const [attempt, setAttempt] = useState(0);
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setResult({ key, data }),
      (error) => wanted && setResult({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key, attempt]);
  const reload = useCallback(() => setAttempt((count) => count + 1), []);
  const { data, error } = result.key === key ? result : { data: undefined, error: undefined };
  return { data, error, reload };
}
