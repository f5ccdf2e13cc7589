import type { ButtonHTMLAttributes } from "preact";

export type ButtonKind = "plain" | "primary" | "quiet" | "danger";

type Props = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class"> & {
  kind?: ButtonKind;
  class?: string;
};

/** A link that should look the same takes `class="button primary"`. */
export function Button({ kind = "plain", class: extra = "", ...rest }: Props) {
  return <button type="button" class={`button ${kind} ${extra}`} {...rest} />;
}
