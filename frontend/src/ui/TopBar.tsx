import type { ComponentChildren } from "preact";

interface Props {
  /** Where the user is: a project's name, a scene, or navigation. */
  place?: ComponentChildren;
  /** Actions, at the far end. */
  children?: ComponentChildren;
}

export function TopBar({ place, children }: Props) {
  return (
    <header class="top-bar">
      <a class="brand" href="/">
        Dramatis
      </a>
      <div class="top-bar-place">{place}</div>
      <div class="actions">{children}</div>
    </header>
  );
}
