import type { ComponentChildren } from "preact";
import { intersection, union } from "../scene/sets";
import type { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import { namesOf, SetNames } from "../workbench/Choices";
import { capsOf } from "../workbench/chords";
import type { Command } from "../workbench/commands";
import { KeyCap } from "../workbench/Keys";
import type { Commands } from "./commands";
import { decide } from "./decisions";
import { displaced, type Option, optionsFor } from "./options";
import { waits } from "./review";
import { current, lastPlural, type State } from "./state";
import { optionInWords } from "./words";

export function OptionList({ store, commands }: { store: Store<State>; commands: Commands }) {
  const { state } = store;
  const item = current(state);
  const options = optionsFor(state);
  const last = lastPlural(state);
  const locked = Boolean(state.locked);
  if (!item || (locked && !options.length)) return null;
  return (
    <ul class="options" aria-label="Ways to settle it">
      {options.map((option) => (
        <li key={option.label}>
          <button
            type="button"
            class={!option.rulings.length ? "unavailable" : option.caution ? "seldom" : ""}
            title={optionInWords(state, option)}
            aria-keyshortcuts={option.keys.join(" ")}
            disabled={locked || !option.rulings.length}
            onClick={() => store.update((now) => decide(now, option.rulings))}
          >
            {!locked && <KeyCap name={option.keys[0]} />}
            <span class="option-label">
              {option.label}
              {option.caution && <small>, {option.caution}</small>}
            </span>
            <span class="visually-hidden">: {optionInWords(state, option)}</span>
            <span class="option-sets" aria-hidden="true">
              <Sets state={state} option={option} all={options} />
            </span>
          </button>
          {!locked && option.advice && <p class="option-advice">{option.advice}</p>}
        </li>
      ))}
      {!locked && displaced(state).length > 0 && <CommandRow command={commands.keepBoth} />}
      {!locked && last && waits(item) && (
        <CommandRow command={commands.repeat}>
          <span class="option-label">As before</span>
          <span class="visually-hidden">: {namesOf(state.roster, last)}</span>
          <span class="option-sets">
            <span class="option-set">
              <SetNames roster={state.roster} set={last} />
            </span>
          </span>
        </CommandRow>
      )}
      {!locked && <CommandRow command={commands.reject} />}
    </ul>
  );
}

function CommandRow({ command, children }: { command: Command; children?: ComponentChildren }) {
  const [key = ""] = command.keys;
  return (
    <li>
      <button type="button" aria-keyshortcuts={key} onClick={() => command.run(key)}>
        <KeyCap name={capsOf(key)[0]} />
        {children ?? command.label}
      </button>
    </li>
  );
}

/** Those whom every answer names recede, so that the difference stands out. */
function Sets({ state, option, all }: { state: State; option: Option; all: Option[] }) {
  const { roster, text } = state;
  const marked = option.rulings.filter(({ entities }) => entities.length);
  const sets = all.flatMap(({ rulings }) => rulings.map(({ entities }) => entities));
  const named = sets.filter((set) => set.length);
  if (!marked.length) return <span class="muted">{optionInWords(state, option)}</span>;
  const everyone = union(named);
  const common = intersection(named);
  const shared = common.length < everyone.length ? common : [];
  return marked.map(({ span, entities }) => (
    <span key={String(span)} class="option-set">
      {option.rulings.length > 1 && <bdi class="option-words">“{wordsOf(text, span)}”</bdi>}
      <SetNames roster={roster} set={entities} whole={everyone.length < 4} shared={shared} />
    </span>
  ));
}
