import type { ComponentChildren } from "preact";
import { Dialog } from "../../ui/Dialog";
import { Form, type Values } from "./Form";

interface Props {
  title: string;
  /** The button's words: say what it does, as in "Remove". */
  action: string;
  danger?: boolean;
  wide?: boolean;
  /** The dialog closes when this succeeds, and shows why when it fails. */
  run: (values: Values) => Promise<unknown>;
  onClose: () => void;
  /** What it will affect, and any controls that it needs. */
  children: ComponentChildren;
}

/** Asks before it acts. Open for as long as it is rendered. */
export function Confirm({ title, action, danger, wide = false, run, onClose, children }: Props) {
  return (
    <Dialog title={title} wide={wide} onClose={onClose}>
      <Form
        action={action}
        kind={danger ? "danger" : "primary"}
        submit={(values) => run(values).then(onClose)}
        onCancel={onClose}
      >
        {children}
      </Form>
    </Dialog>
  );
}
