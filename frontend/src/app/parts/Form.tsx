import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/errors";
import { Button, type ButtonKind } from "../../ui/Button";
import { Problem, useAction } from "./useAction";

/** What was entered, by the controls' names. Name them as the API names its fields. */
export interface Values {
  text: <T extends string = string>(name: string) => T;
  /** Null if the control is empty. */
  number: (name: string) => number | null;
  checked: (name: string) => boolean;
  data: FormData;
}

interface Props {
  /** The button's words. */
  action: string;
  kind?: ButtonKind;
  /** Whatever it throws is shown: beside the control that the API names, or else at the end. */
  submit: (values: Values, form: HTMLFormElement) => Promise<unknown>;
  /** Said after a success, until the next edit, unless `submit` returned false. */
  done?: string;
  disabled?: boolean;
  onCancel?: () => void;
  /** More buttons. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

const FieldErrors = createContext<Record<string, string[]>>({});

export function useFieldError(name: string): string | undefined {
  return useContext(FieldErrors)[name]?.join(" ");
}

export function Form({ action, kind = "primary", submit, done, onCancel, ...rest }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const { busy, error, run } = useAction();
  const [succeeded, setSucceeded] = useState(false);
  const fields = error instanceof ApiError ? error.fields : {};
  const controls = [...(form.current?.elements ?? [])] as HTMLInputElement[];
  const refused = controls.find(({ name }) => name && name in fields);
  useEffect(() => refused?.focus(), [error]);
  return (
    <form
      ref={form}
      class="form"
      onInput={() => setSucceeded(false)}
      onSubmit={(event) => {
        event.preventDefault();
        const element = event.currentTarget;
        run(async () => {
          setSucceeded(false);
          setSucceeded((await submit(valuesOf(element), element)) !== false);
        });
      }}
    >
      <FieldErrors.Provider value={fields}>{rest.children}</FieldErrors.Provider>
      {!refused && <Problem error={error} />}
      <div class="actions form-actions">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" kind={kind} aria-busy={busy} disabled={rest.disabled}>
          {action}
        </Button>
        {rest.actions}
        {done && (
          <span class="form-done" role="status">
            {succeeded && `✓ ${done}`}
          </span>
        )}
      </div>
    </form>
  );
}

function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  const text = <T extends string>(name: string) => String(data.get(name) ?? "") as T;
  return {
    text,
    number: (name) => (text(name) ? Number(text(name)) : null),
    checked: (name) => data.has(name),
    data,
  };
}
