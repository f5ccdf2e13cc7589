import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";

export const NOTE_LENGTH = 500;

interface Props {
  title: string;
  label: string;
  hint: string;
  initial?: string;
  required?: boolean;
  action: string;
  onSubmit: (text: string) => void;
  onClose: () => void;
  /** More buttons. */
  children?: ComponentChildren;
}

/** Asks for one line of text. */
export function TextDialog(props: Props) {
  const [text, setText] = useState(props.initial ?? "");
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          props.onSubmit(text.trim());
        }}
      >
        <Field label={props.label} hint={props.hint}>
          {(control) => (
            <input
              {...control}
              dir="auto"
              required={props.required}
              pattern={props.required ? ".*\\S.*" : undefined}
              maxLength={NOTE_LENGTH}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          )}
        </Field>
        <div class="actions">
          {props.children}
          <Button kind="primary" type="submit">
            {props.action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
