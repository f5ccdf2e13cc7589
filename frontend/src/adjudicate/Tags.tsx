import type { Command } from "../workbench/commands";
import { CommandButton } from "../workbench/Keys";
import { current, type State } from "./state";
import { answersTagsInWords, currentTagsInWords } from "./words";

/** The current label's tags, and those of each answer. */
export function Tags({ state, command }: { state: State; command: Command }) {
  const answers = answersTagsInWords(state);
  const none = current(state)?.audit === "pending" ? "Any tags are hidden too" : "No tags";
  return (
    <div class="item-tags">
      <p>
        <bdi>{currentTagsInWords(state) || <span class="muted">{none}</span>}</bdi>
        {answers && <small dir="auto">{answers}</small>}
      </p>
      {!state.locked && (
        <CommandButton command={command} kind="plain" keyed>
          Tags
        </CommandButton>
      )}
    </div>
  );
}
