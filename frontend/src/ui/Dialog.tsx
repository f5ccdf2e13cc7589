import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  title: string;
  /** Left out where the user must choose one of the dialog's own buttons. */
  onClose?: () => void;
  wide?: boolean;
  children: ComponentChildren;
}

/** A modal, open for as long as it is rendered. Focus goes to its first control, then back. */
export function Dialog({ title, onClose, wide, children }: Props) {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={wide ? "dialog wide" : "dialog"}
      aria-labelledby={id}
      onCancel={(event) => {
        // A file input's own "cancel" bubbles up to here.
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose?.();
      }}
      // Browsers let a second Escape through, whatever the page says.
      onClose={() => ref.current && (onClose ? onClose() : ref.current.showModal())}
    >
      <h2 id={id}>{title}</h2>
      {children}
      {onClose && (
        <Button kind="quiet" class="dialog-close" aria-label="Close" onClick={onClose}>
          ✕
        </Button>
      )}
    </dialog>
  );
}
