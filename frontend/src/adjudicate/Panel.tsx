import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { moveTo } from "../scene/cursor";
import type { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import type { Entity } from "../scene/types";
import { Button } from "../ui/Button";
import type { Loaded } from "../ui/useLoad";
import { type Chooser, NamedSet, People } from "../workbench/Choices";
import { CommandButton } from "../workbench/Keys";
import { Resize } from "../workbench/Resize";
import { Search } from "../workbench/Search";
import { NOTE_LENGTH } from "../workbench/TextDialog";
import type { UiState } from "../workbench/uiState";
import type { Commands } from "./commands";
import { choose, saveNote, setNote } from "./decisions";
import { OptionList } from "./OptionList";
import { waits } from "./review";
import {
  building,
  chosen,
  current,
  currentGroup,
  noteOf,
  type State,
  waitingItems,
  withEntities,
} from "./state";
import { decisionsInWords, RECHECKS, statusLine } from "./words";

interface Props {
  store: Store<State>;
  commands: Commands;
  ui: UiState;
  cast: Loaded<Entity[]>;
  noteBox: RefObject<HTMLInputElement>;
  onAdd: (name: string, adding: boolean) => void;
}

export function Panel({ store, commands, ui, cast, noteBox, onAdd }: Props) {
  const { state, update } = store;
  const { roster, text, cursor } = state;
  const item = current(state);
  const group = currentGroup(state);
  const set = chosen(state);
  const words = cursor ? wordsOf(text, cursor) : "";
  const disabled = !cursor || Boolean(state.locked);
  const chooser: Chooser = {
    roster,
    chosen: set,
    disabled,
    choose: (members, adding) => update((now) => choose(now, members, adding)),
  };
  const isBuilding = building(state) !== undefined;
  // A button moves the cursor without taking the focus from the note.
  useLayoutEffect(
    () => () => update((now) => (now.text === text ? saveNote(now, cursor) : now)),
    [String(cursor), text],
  );

  return (
    <>
      <div class="panel-list review-list">
        <section class="item" aria-label="Current mention">
          <Resize commands={commands} state={state} disabled={disabled} />
          <p class={state.message ? "message" : "muted"}>{state.message || statusLine(state)}</p>
          <div class="item-label">
            {set.length > 0 ? (
              <NamedSet roster={roster} set={set} />
            ) : item?.audit === "pending" ? (
              <p>Who is this? Give your own answer, and then you will see the annotators'.</p>
            ) : group.length > 1 ? (
              <div class="actions">
                {group.map(({ span }) => (
                  <Button
                    key={String(span)}
                    aria-pressed={span === item?.span}
                    onClick={() => update((now) => moveTo(now, span))}
                  >
                    <bdi>{wordsOf(text, span)}</bdi>
                  </Button>
                ))}
              </div>
            ) : (
              item &&
              !isBuilding &&
              (item.entities ? (
                <p>Not a mention</p>
              ) : (
                !disabled && (
                  <p>
                    {item.answers.length
                      ? "Take an answer, or build a set below."
                      : "Choose who it is, or that it is not a mention."}
                  </p>
                )
              ))
            )}
            {!disabled && (isBuilding ? set.length > 0 : item?.entities && waits(item)) && (
              <CommandButton command={commands.confirm} kind="primary" keyed>
                {isBuilding ? "Settle" : "Keep"}
              </CommandButton>
            )}
            {item && !waits(item) && !isBuilding && waitingItems(state).length > 0 && (
              <CommandButton command={commands.next} kind="plain" keyed>
                Next
              </CommandButton>
            )}
          </div>
          {item?.recheck && <Remark lead="Another look: " text={RECHECKS[item.recheck]} />}
          {group
            .flatMap(({ flags }) => flags)
            .map(({ answer, note }, index) => (
              <Remark key={index} lead={`⚑ ${answer} was unsure${note && ": "}`} text={note} />
            ))}
          {item?.replaced && (
            <Remark
              lead="You had decided: "
              text={decisionsInWords(state, [{ span: item.span, ...item.replaced }])}
            />
          )}
          {disabled && item?.note && <Remark lead="Note: " text={item.note} />}
        </section>
        <OptionList store={store} commands={commands} />
        {!state.locked && (
          <Search
            label="Find a character, or add a person"
            roster={roster}
            cast={cast}
            words={words}
            box={ui.searchBox}
            disabled={disabled}
            onPick={(entity, adding) =>
              update((now) => choose(withEntities(now, [entity]), [entity.id], adding))
            }
            onAdd={onAdd}
            onLeave={ui.focusText}
          />
        )}
        <People chooser={chooser} speakers={text.speakers} />
      </div>
      {!disabled && (
        <div class="note">
          <input
            ref={noteBox}
            class="input"
            dir="auto"
            aria-label="Note on this decision"
            placeholder="Note on this decision (optional)"
            maxLength={NOTE_LENGTH}
            value={noteOf(state)}
            onInput={({ currentTarget: { value } }) => update((now) => setNote(now, value))}
            onBlur={() => update((now) => saveNote(now, now.cursor))}
            onKeyDown={(event) => {
              if (event.key !== "Enter" && event.key !== "Escape") return;
              event.preventDefault();
              ui.focusText();
            }}
          />
        </div>
      )}
    </>
  );
}

function Remark({ lead, text }: { lead: string; text: string }) {
  return (
    <p class="flag">
      <b>{lead}</b>
      <bdi>{text}</bdi>
    </p>
  );
}
