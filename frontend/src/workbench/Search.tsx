import { useId, useLayoutEffect, useState } from "preact/hooks";
import { byId, groupInWords } from "../scene/groups";
import { isPerson, type Roster } from "../scene/roster";
import { findPeople, fold, NAME_LENGTH, namedBy, nameFor, tidyName } from "../scene/search";
import type { Entity } from "../scene/types";
import type { Loaded } from "../ui/useLoad";
import { KeyCap } from "./Keys";
import type { UiState } from "./uiState";

const SHOWN = 7;

/** A person or a group that the scene does not have yet. */
export interface Newcomer {
  name: string;
  group: boolean;
}

interface Props {
  label: string;
  roster: Roster;
  cast: Loaded<Entity[]>;
  /** The mention's own words, which are searched for until something is typed. */
  words: string;
  /** Given for the box that the keys lead to. */
  ui?: UiState;
  disabled?: boolean;
  onPick: (entity: Entity, adding: boolean) => void;
  /** Left out where nobody new can be added. */
  onAdd?: (newcomer: Newcomer, adding: boolean) => void;
}

type Option = Entity | Newcomer;

/** Matches come before newcomers, so nobody is added twice. */
function optionsFor({ roster, cast, words, ui, onAdd }: Props, typed: string): Option[] {
  const here = [...roster.values()].filter(isPerson);
  const people = [...here, ...(cast.data ?? [])];
  const name = tidyName(typed);
  const groupsFirst = <T extends Option>(options: T[]) =>
    ui?.groupsFirst.state ? options.toSorted((a, b) => +!a.group - +!b.group) : options;
  const matches = name ? findPeople(people, name) : namedBy(people, words);
  const found = groupsFirst(matches).slice(0, SHOWN);
  const taken = name && matches.some((one) => fold(one.name) === fold(name));
  if (!onAdd) return name || found.length ? found : here;
  if (taken) return found;
  const added = [false, true].map((group) => ({
    name: name || nameFor(people, words, group),
    group,
  }));
  return groupsFirst([...found, ...added]);
}

export function Search(props: Props) {
  const { label, roster, cast, ui, disabled, onPick, onAdd } = props;
  const id = useId();
  const [typed, setTyped] = useState("");
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  const options = open ? optionsFor(props, typed) : [];

  useLayoutEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);

  const take = (option: Option | undefined, adding: boolean) => {
    if (option === undefined) return;
    if ("id" in option) onPick(option, adding);
    else onAdd?.(option, adding);
    ui?.focusText();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // Ctrl+Enter means the scene, and never a person.
    if (event.ctrlKey || event.metaKey) return;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (direction) setActive((active + direction + options.length) % (options.length || 1));
    else if (event.key === "Enter") take(options[active], event.shiftKey);
    else if (event.key === "Escape" && ui) ui.focusText();
    else return;
    event.preventDefault();
  };
  const reset = (focused: boolean) => {
    setOpen(focused);
    setTyped("");
    setActive(0);
    if (!focused) ui?.groupsFirst.update(() => false);
    if (focused && cast.error) cast.reload();
  };

  return (
    <div class="search">
      <input
        {...(ui && { ref: ui.searchBox })}
        class="input"
        role="combobox"
        dir="auto"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={options[active] === undefined ? undefined : `${id}-${active}`}
        placeholder={label}
        autocomplete="off"
        spellcheck={false}
        maxLength={NAME_LENGTH}
        disabled={disabled}
        value={typed}
        onFocus={() => reset(true)}
        onBlur={() => reset(false)}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setActive(0);
        }}
      />
      {ui && !open && <KeyCap name="/" />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: only keeps the focus in the box */}
      <div class="search-results" hidden={!open} onMouseDown={(event) => event.preventDefault()}>
        <div id={id} role="listbox" aria-label="People" hidden={!options.length}>
          {options.map((option, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the box takes the keys
            <div
              key={"id" in option ? option.id : `new ${option.group}`}
              id={`${id}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={(event) =>
                take(option, event.shiftKey || (event.target as Element).matches(".choice-box"))
              }
            >
              <Found option={option} roster={roster} cast={cast} />
              {onAdd && (
                <span class="choice-box" title="Add to those already chosen" aria-hidden="true" />
              )}
            </div>
          ))}
        </div>
        <p class="search-hint" role="status">
          {hint(props, options.length)}
        </p>
      </div>
    </div>
  );
}

function hint({ cast, onAdd }: Props, found: number): string {
  if (cast.error) return "The cast did not load, so only this scene is searched.";
  if (!found) return "Nobody has that name.";
  return onAdd ? "Type a name. Shift+Enter adds to those already chosen." : "Type a name.";
}

function Found({ option, roster, cast }: Pick<Props, "roster" | "cast"> & { option: Option }) {
  if (!("id" in option)) {
    return (
      <div class="found">
        <span>
          Add {option.group && "a group called "}“<bdi>{option.name}</bdi>”
        </span>
        <small>{option.group ? "Several people" : "A new person"}, in this scene only</small>
      </div>
    );
  }
  const about = [
    option.group && groupInWords(option, byId([...(cast.data ?? []), ...roster.values()])),
    roster.has(option.id) && "In this scene",
    option.aliases.join(", "),
    option.description,
  ];
  return (
    <div class="found">
      <bdi>{option.name}</bdi>
      <small>{about.filter(Boolean).join(" · ")}</small>
    </div>
  );
}
