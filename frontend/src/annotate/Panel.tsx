import { isPerson } from "../scene/roster";
import { at } from "../scene/spans";
import type { Store } from "../scene/store";
import { tagsInWords } from "../scene/tags";
import { wordsOf } from "../scene/text";
import type { Entity } from "../scene/types";
import type { Loaded } from "../ui/useLoad";
import {
  Choice,
  type Chooser,
  NamedSet,
  namesOf,
  People,
  Section,
  SetNames,
} from "../workbench/Choices";
import { CommandButton } from "../workbench/Keys";
import { Resize } from "../workbench/Resize";
import { type Newcomer, Search } from "../workbench/Search";
import type { UiState } from "../workbench/uiState";
import { type Commands, setFor } from "./commands";
import { isOpen } from "./draft";
import { choose, chooseEntity } from "./edits";
import { mayLabel, NOT_ASKED, REJECTED, rivalWords } from "./partial";
import { severalSpeak } from "./speakers";
import { confidence, current, SET_KEYS, type State } from "./state";
import type { Work } from "./work";

/** Below this, a suggestion is more likely wrong than right. */
const WEAK = 0.5;

interface Props {
  editor: Store<State>;
  work: Work;
  commands: Commands;
  ui: UiState;
  cast: Loaded<Entity[]>;
  onAdd: (newcomer: Newcomer, adding: boolean) => void;
  onEditPerson: (id: number) => void;
}

/** The words under the cursor, who they are, and how far along that is. */
export function describeCurrent(state: State, work: Work) {
  const fixed = at(state.given, state.cursor);
  const mention = current(state);
  const words = state.cursor ? wordsOf(state.text, state.cursor) : "";
  const set = (fixed ?? mention)?.entities ?? [];
  let status = "Confirmed";
  if (!state.cursor && state.asked) status = "Nothing is left to label.";
  else if (!state.cursor) status = "Nothing is marked yet. Click a word that refers to someone.";
  else if (fixed) status = "Fixed label. It cannot be changed.";
  else if (!mayLabel(state, state.cursor)) status = NOT_ASKED;
  else if (!mention && state.asked) status = state.locked ? "Not a mention" : REJECTED;
  else if (!mention) status = "Not marked. Choose who this is to mark it.";
  else if (!set.length) status = "Who is this?";
  else if (!mention.confirmed) {
    const weak = (confidence(state, work) ?? 1) < WEAK;
    status = weak ? "A weak suggestion: look twice" : "Suggested, not yet confirmed";
  }
  const rival = mention && isOpen(mention) && rivalWords(state);
  if (rival) status += ` · Overlaps “${rival}”`;
  const tags = tagsInWords(state.tags, mention?.tags);
  if (tags) status += ` · ${tags}`;
  if (mention?.unsure) status += mention.note ? ` · Unsure: ${mention.note}` : " · Unsure";
  return { words, set, status, fixed: Boolean(fixed) };
}

export function Panel({ editor, work, commands, ui, cast, onAdd, onEditPerson }: Props) {
  const { state, update } = editor;
  const { roster } = state;
  const { words, set, status, fixed } = describeCurrent(state, work);
  const mention = current(state);
  const disabled = fixed || !state.cursor || !mayLabel(state, state.cursor) || !!state.locked;
  const chooser: Chooser = {
    roster,
    chosen: set,
    disabled,
    choose: (members, adding) => update((now) => choose(now, members, adding)),
  };
  const counts = new Map<number, number>();
  for (const { entities, confirmed } of state.draft.mentions) {
    if (confirmed) for (const id of entities) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  const done =
    !state.locked && state.draft.mentions.length > 0 && !state.draft.mentions.some(isOpen);

  return (
    <>
      <div class="panel-top">
        <section class="current-card" aria-label="Current mention">
          <Resize commands={commands} state={state} disabled={disabled || !!state.asked} />
          <div class="current-label">
            {set.length > 0 && <NamedSet roster={roster} set={set} />}
            <p class={state.message ? "message" : "muted"}>{state.message || status}</p>
          </div>
          <div class="card-actions">
            <CommandButton
              command={commands.confirm}
              kind="plain"
              disabled={disabled || !set.length || (done && mention?.confirmed === true)}
            >
              {mention?.confirmed ? "Next" : "Confirm"}
            </CommandButton>
            <CommandButton command={commands.remove} kind="plain" disabled={disabled || !mention} />
            <CommandButton
              command={commands.flag}
              kind="plain"
              disabled={disabled || !mention}
              pressed={mention?.unsure ?? false}
            >
              Unsure
            </CommandButton>
            {commands.tag && (
              <CommandButton command={commands.tag} kind="plain" disabled={disabled}>
                Tags
              </CommandButton>
            )}
          </div>
        </section>
        <Search
          label="Find or add a person or group"
          roster={roster}
          cast={cast}
          words={words}
          ui={ui}
          disabled={disabled}
          onPick={(entity, adding) => update((now) => chooseEntity(now, entity, adding))}
          onAdd={onAdd}
        />
      </div>
      <div class="panel-list">
        <People
          chooser={chooser}
          speakers={state.text.speakers}
          cast={cast.data}
          extra={(member) => (
            <>
              {member.id < 0 && !state.locked && (
                <button
                  type="button"
                  class="choice-edit"
                  aria-label={`Edit ${member.name}`}
                  onClick={() => onEditPerson(member.id)}
                >
                  Edit
                </button>
              )}
              {isPerson(member) && <span class="choice-count">{counts.get(member.id)}</span>}
            </>
          )}
        >
          <Sets state={state} chooser={chooser} commands={commands} />
        </People>
        {!state.locked && (
          <div class="add-buttons">
            <CommandButton command={commands.newPerson} disabled={disabled} keyed>
              New person
            </CommandButton>
            <CommandButton command={commands.newGroup} disabled={disabled} keyed>
              New group
            </CommandButton>
          </div>
        )}
      </div>
    </>
  );
}

type SetsProps = Pick<Props, "commands"> & { state: State; chooser: Chooser };

function Sets({ state, chooser, commands }: SetsProps) {
  const { speaker, everyone, listeners } = commands;
  const relative = { Speaker: speaker, Everyone: everyone, "The rest": listeners };
  const several = severalSpeak(state);
  if (!several && !state.sets.some(Boolean)) return null;
  return (
    <Section title="Sets" chips>
      {several &&
        Object.entries(relative).map(([short, { label, keys }]) => (
          <Choice
            key={short}
            chooser={chooser}
            set={setFor(state, keys[0] ?? "")}
            shortcut={keys[0]}
            name={label}
            content={short}
          />
        ))}
      {state.sets.map((set, index) => {
        if (!set) return null;
        const name = namesOf(state.roster, set);
        const content = (
          <>
            <SetNames roster={state.roster} set={set} />
            <span class="visually-hidden">{name}</span>
          </>
        );
        return (
          <Choice
            key={String(set)}
            chooser={chooser}
            set={set}
            shortcut={SET_KEYS[index]}
            name={name}
            content={content}
          />
        );
      })}
    </Section>
  );
}
