import type { ComponentChildren } from "preact";
import { ApiError } from "../../api/errors";
import { Failed, Loading } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { retryOf } from "../parts/Await";
import { useAddress } from "../router";

interface Props<T> {
  /** What the link is for, or null if it has led elsewhere already. */
  check: (secret: string) => Promise<T | null>;
  /** The title over a refusal, and the words of the link to the sign-in page under it. */
  refused: string;
  signIn: string;
  children: (link: T, secret: string) => ComponentChildren;
}

/** Checks the secret after the "#" of a link that was sent to someone. */
export function AwaitLink<T>({ check, refused, signIn, children }: Props<T>) {
  const secret = useAddress().hash.slice(1);
  const loaded = useLoad(async () => {
    if (!secret) throw new ApiError(400, "invalid", "The link is cut short. Copy all of it.");
    return check(secret);
  }, secret);
  if (!loaded.error) return loaded.data ? children(loaded.data, secret) : <Loading />;
  const action = (
    <a class="button" href="/sign-in">
      {signIn}
    </a>
  );
  return <Failed title={refused} error={loaded.error} retry={retryOf(loaded)} actions={action} />;
}
