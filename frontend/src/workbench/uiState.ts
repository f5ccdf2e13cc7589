import { createRef } from "preact";
import { Store } from "../scene/store";
import type { Sheet, UiActions } from "./commands";

// Guidelines that someone has opened stay open for the next scene.
const sheet = new Store<Sheet | null>(null);

/** The state of the page around the text, which is no part of anyone's work. */
export class UiState implements UiActions {
  readonly text = createRef<HTMLDivElement>();
  readonly searchBox = createRef<HTMLInputElement>();
  /** The search was opened for a group, so it offers those first. */
  readonly groupsFirst = new Store(false);
  readonly highlighted = new Store<number | null>(null);
  readonly helping = new Store(false);
  readonly sheet = sheet;

  readonly search = () => this.searchBox.current?.focus();
  readonly searchGroups = () => {
    this.search();
    this.groupsFirst.update(() => document.activeElement === this.searchBox.current);
  };
  readonly help = () => this.helping.update(() => true);
  readonly toggleSheet = (wanted: Sheet) => sheet.update((now) => (now === wanted ? null : wanted));
  readonly focusText = () => this.text.current?.focus({ preventScroll: true });
  readonly closeSheet = () => {
    sheet.update(() => null);
    this.focusText();
  };
}
