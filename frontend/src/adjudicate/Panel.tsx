import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Threads } from "../feedback/Threads";
import { moveTo } from "../scene/cursor";
import type { Store } from "../scene/store";
import { wordsOf } from "../scene/text";
import type { Entity } from "../scene/types";
import { Button } from "../ui/Button";
import type { Loaded } from "../ui/useLoad";
import { type Chooser, NamedSet, People } from "../workbench/Choices";
import { CommandButton } from "../workbench/Keys";
import { Resize } from "../workbench/Resize";
import { type Newcomer, Search } from "../workbench/Search";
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
  currentItems,
  noteOf,
  type State,
  waitingItems,
  withEntities,
  withThread,
} from "./state";
import { Tags } from "./Tags";
import { decisionsInWords, RECHECKS, statusLine } from "./words";

interface Props {
  store: Store<State>;
  commands: Commands;
  ui: UiState;
  cast: Loaded<Entity[]>;
  noteBox: RefObject<HTMLInputElement>;
  replyBox: RefObject<HTMLTextAreaElement>;
  underNote: ComponentChildren;
  onAdd: (newcomer: Newcomer, adding: boolean) => void;
}

export function Panel({ store, commands, ui, cast, noteBox, replyBox, underNote, onAdd }: Props) {
  const { state, update } = store;
  const { roster, text, cursor } = state;
  const item = current(state);
  const together = currentItems(state);
  const flags = together.flatMap((one) => one.flags);
  const threads = together.flatMap((one) => one.threads ?? []);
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
  // A reply or a name far down the panel must not leave the next mention's answers out of sight.
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => void card.current?.scrollIntoView({ block: "nearest" }), [String(cursor)]);

  return (
    <>
      <div class="panel-list review-list">
        <section ref={card} class="item" aria-label="Current mention">
          <Resize commands={commands} state={state} disabled={disabled} />
          <p class={state.message ? "message" : "muted"}>{state.message || statusLine(state)}</p>
          <div class="item-label">
            {set.length > 0 ? (
              <NamedSet roster={roster} set={set} />
            ) : item?.audit === "pending" ? (
              <p>Who is this? Give your own answer, and then you will see the annotators'.</p>
            ) : together.length > 1 ? (
              <div class="actions">
                {together.map(({ span }) => (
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
          {commands.tag && cursor && <Tags state={state} command={commands.tag} />}
          {item?.recheck && <Remark lead="Another look: " text={RECHECKS[item.recheck]} />}
          {item?.replaced && (
            <Remark
              lead="You had decided: "
              text={decisionsInWords(state, [{ span: item.span, ...item.replaced }])}
            />
          )}
          {disabled && item?.note && <Remark lead="Note: " text={item.note} />}
        </section>
        <OptionList store={store} commands={commands} />
        {/* After the ways to settle, which a long thread would push out of sight. */}
        {flags.length + threads.length > 0 && (
          <section class="item" aria-label="Flags">
            <Threads
              slug={state.review.project.slug}
              flags={flags}
              threads={threads}
              canReply={!disabled}
              box={replyBox}
              onReplied={(thread) => update((now) => withThread(now, thread))}
              onLeave={ui.focusText}
            />
          </section>
        )}
        {!state.locked && (
          <Search
            label="Find or add a person or group"
            roster={roster}
            cast={cast}
            words={words}
            ui={ui}
            disabled={disabled}
            onPick={(entity, adding) =>
              update((now) => choose(withEntities(now, [entity]), [entity.id], adding))
            }
            onAdd={onAdd}
          />
        )}
        <People chooser={chooser} speakers={text.speakers} cast={cast.data} />
      </div>
      {!disabled && (
        <div class="decision-note">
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
          {underNote}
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
