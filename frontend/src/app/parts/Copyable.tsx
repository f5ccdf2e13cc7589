import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";

interface Props {
  label: string;
  hint?: string;
}

export function Copyable({ label, hint, value }: Props & { value: string }) {
  const [outcome, setOutcome] = useState<{ value: string; words: string }>();
  const copy = async (id: string) => {
    (document.getElementById(id) as HTMLInputElement).select();
    try {
      await navigator.clipboard.writeText(value);
      setOutcome({ value, words: "Copied" });
    } catch {
      // Browsers offer no clipboard to a site on plain HTTP, such as a lab's own server.
      setOutcome({ value, words: document.execCommand("copy") ? "Copied" : "Press Ctrl+C" });
    }
  };
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div class="copyable">
          <input {...control} readOnly value={value} onFocus={(e) => e.currentTarget.select()} />
          <Button aria-live="polite" onClick={() => copy(control.id)}>
            {outcome?.value === value ? outcome.words : "Copy"}
          </Button>
        </div>
      )}
    </Field>
  );
}

const LOCAL = `This address opens on this computer only. People elsewhere need Dramatis on a
  server that they can reach: see “Deployment and settings” in the manual.`;

/** A path on this site, as a whole address to send to someone. */
export function CopyableLink({ path, ...rest }: Props & { path: string }) {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const hint = local ? `${rest.hint ?? ""} ${LOCAL}` : rest.hint;
  return <Copyable {...rest} hint={hint} value={new URL(path, location.origin).href} />;
}
