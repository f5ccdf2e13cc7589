import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { signedOut } from "../api/client";
import { ApiError, messageOf } from "../api/errors";
import { Button } from "../ui/Button";
import { Notice, SignedOut } from "../ui/States";
import type { Previewable } from "./server";

const TYPING_PAUSE_MS = 250;

interface Props {
  /** The request, or else a sentence on what is still missing. */
  call: Previewable | string;
  /** All that the request says. The preview is asked for again when this changes. */
  about: unknown;
  /** The button's words. */
  action: string;
  danger?: boolean;
  /** Someone else has corrected the scene. Must lead to another `about`. */
  onOutdated?: () => Promise<void>;
  onDone: () => void;
  onCancel: () => void;
  children: ComponentChildren;
}

interface Outcome {
  key: string;
  effects?: string[];
  error?: unknown;
}

/** Says what its request will affect, and sends it only while that is on the screen. */
export function PreviewedForm({ call, about, onOutdated, onDone, ...props }: Props) {
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([about, attempt]);
  const [outcome, setOutcome] = useState<Outcome>();
  const { effects, error } = outcome?.key === key ? outcome : ({} as Partial<Outcome>);
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);

  /** Returns the error that is left to show. */
  const recover = async (error: unknown) =>
    error instanceof ApiError && error.code === "corrected" && onOutdated
      ? onOutdated().catch((failure: unknown) => failure)
      : error;

  useLayoutEffect(() => {
    if (typeof call === "string") return;
    let current = true;
    const timer = setTimeout(async () => {
      const result = await call(true).then(
        ({ lines }) => ({ effects: lines }),
        async (error) => ({ error: current && (await recover(error)) }),
      );
      if (current) setOutcome({ key, ...result });
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [key]);

  const retry = () => setAttempt(attempt + 1);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (error) return retry();
    if (typeof call === "string" || !effects || sending.current) return;
    sending.current = true;
    setBusy(true);
    try {
      await call(false);
      onDone();
    } catch (error) {
      setOutcome({ key, error: await recover(error) });
    }
    sending.current = false;
    setBusy(false);
  };

  // Enter saves from every control. Shift+Enter breaks a line of verse.
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    // Safari reports the Enter that ends Chinese, Japanese or Korean input only by its key code.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.repeat) return event.preventDefault();
    if (!(event.target as Element).matches("input, select, textarea")) return;
    const form = event.currentTarget as HTMLFormElement;
    if (isInSight(form.querySelector(".previewed-effects") as Element)) return void submit(event);
    // That closes a phone's keyboard too.
    event.preventDefault();
    form.querySelector<HTMLElement>("[type=submit]")?.focus();
  };

  return (
    <form class="previewed" onSubmit={submit} onKeyDown={onKeyDown}>
      {props.children}
      <div class="previewed-effects" aria-live="polite">
        {typeof call === "string" ? (
          <p class="muted">{call}</p>
        ) : error ? (
          <Failure error={error} retry={retry} />
        ) : effects ? (
          <>
            <p class="eyebrow">Preview: not saved yet</p>
            <ul aria-label="What this affects">
              {effects.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </>
        ) : (
          <p class="muted">Working out what this affects…</p>
        )}
      </div>
      <div class="actions">
        <Button onClick={props.onCancel}>Cancel</Button>
        <Button
          type="submit"
          kind={props.danger ? "danger" : "primary"}
          aria-disabled={!effects || busy}
        >
          {props.action}
        </Button>
      </div>
    </form>
  );
}

function isInSight(element: Element): boolean {
  const screen = visualViewport ? visualViewport.offsetTop + visualViewport.height : innerHeight;
  const dialog = element.closest("dialog")?.getBoundingClientRect().bottom ?? screen;
  return element.getBoundingClientRect().bottom <= Math.min(screen, dialog);
}

function Failure({ error, retry }: { error: unknown; retry: () => void }) {
  const again = <Button onClick={retry}>Try again</Button>;
  if (signedOut(error)) return <SignedOut actions={again} />;
  const refused = error instanceof ApiError && !error.transient;
  return (
    <Notice tone={refused ? "warn" : "bad"} actions={!refused && again}>
      {messageOf(error)}
    </Notice>
  );
}
