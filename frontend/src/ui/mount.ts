import { type ComponentChild, render } from "preact";
import "./tokens.css";
import "./base.css";
import "./components.css";

/** Starts a page, with the styles that every page shares. */
export function mount(page: ComponentChild): void {
  render(page, document.getElementById("root") as HTMLElement);
}
