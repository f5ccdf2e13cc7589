import type { ComponentChildren } from "preact";
import { Button, type ButtonKind } from "../ui/Button";
import { capsOf } from "./chords";
import type { Command } from "./commands";

export function Chord({ chord, rightToLeft }: { chord: string; rightToLeft?: boolean }) {
  return (
    <span class="chord">
      {capsOf(chord, rightToLeft).map((cap) => (
        <kbd key={cap} data-key={cap}>
          {cap}
        </kbd>
      ))}
    </span>
  );
}

/** The key of a row, or the room for one. The row itself tells a screen reader its key. */
export function KeyCap({ name }: { name: string | undefined }) {
  return (
    <span class={name ? "cap" : "cap no-key"} aria-hidden="true">
      <kbd data-text={name} data-key={name} />
    </span>
  );
}

interface Props {
  command: Command;
  kind?: ButtonKind;
  /** Prints the key on the button. */
  keyed?: boolean;
  /** The children are a symbol, so the command's label names the button. */
  symbol?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  children?: ComponentChildren;
}

export function CommandButton(props: Props) {
  const { command, kind = "quiet", keyed, symbol, disabled, pressed, children } = props;
  const chord = command.keys[0] ?? "";
  return (
    <Button
      kind={kind}
      class={symbol ? "symbol" : ""}
      title={`${command.label} (${capsOf(chord).join("+")})`}
      aria-label={symbol ? command.label : undefined}
      aria-keyshortcuts={chord.replace("Ctrl", "Control")}
      aria-pressed={pressed}
      disabled={disabled}
      data-double-clicks={command.repeats || command.doubleClicks}
      onClick={() => command.run(chord)}
    >
      {children ?? command.label}
      {keyed && (
        <span aria-hidden="true">
          <Chord chord={chord} />
        </span>
      )}
    </Button>
  );
}
