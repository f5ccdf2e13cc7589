import { useState } from "preact/hooks";
import type { CursorState } from "../scene/cursor";
import { sameSpan } from "../scene/spans";
import type { Tag, TagIds } from "../scene/tags";
import { wordsOf } from "../scene/text";
import type { Span } from "../scene/types";
import { Dialog } from "../ui/Dialog";
import { keyName } from "./chords";
import { TAG_KEY } from "./commands";
import { KeyCap } from "./Keys";
import "./tags.css";

interface Props {
  state: CursorState & { tags: readonly Tag[] };
  /** The mention just labelled, which the cursor has left unless it was the last one open. */
  last: Span | undefined;
  tagsAt: (span: Span) => TagIds;
  onToggle: (span: Span, tag: Tag) => void;
  onClose: () => void;
}

/** Takes the key that follows the key for tags. Being modal, it lets no key label anything. */
export function TagMenu({ state, last, tagsAt, onToggle, onClose }: Props) {
  const { text, cursor, tags } = state;
  const [onLast, setOnLast] = useState(false);
  const left = last && !sameSpan(last, cursor) ? last : undefined;
  const [span, other] = onLast ? [left, cursor] : [cursor, left];
  const toggle = (tag: Tag) => {
    if (span) onToggle(span, tag);
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = keyName(event);
    const tag = tags.find((one) => one.key === key);
    const direction = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!tag && !direction && key !== TAG_KEY) return;
    event.preventDefault();
    if (direction) moveFocus(event.currentTarget as HTMLElement, direction);
    else if (event.repeat) return;
    else if (tag) toggle(tag);
    else if (other) setOnLast(!onLast);
  };
  return (
    <Dialog title={`Tag “${span ? wordsOf(text, span) : ""}”`} onClose={onClose}>
      {/* It takes the focus itself, so that a Space meant for the text tags nothing. */}
      <div
        class="tag-menu"
        role="menu"
        aria-label="Tags"
        tabIndex={-1}
        autofocus
        onKeyDown={onKeyDown}
      >
        {tags.map((tag) => (
          <button
            key={tag.id}
            type="button"
            role="menuitemcheckbox"
            aria-checked={Boolean(span && tagsAt(span).includes(tag.id))}
            aria-keyshortcuts={tag.key}
            onClick={() => toggle(tag)}
          >
            <KeyCap name={tag.key} />
            <span>
              <bdi>{tag.name}</bdi>
              <small dir="auto">{tag.help}</small>
            </span>
          </button>
        ))}
        {other && (
          <button
            type="button"
            role="menuitem"
            aria-keyshortcuts={TAG_KEY}
            onClick={() => setOnLast(!onLast)}
          >
            <KeyCap name={TAG_KEY} />
            <span aria-live="polite">
              Tag “<bdi>{wordsOf(text, other)}</bdi>” instead,{" "}
              {onLast ? "at the cursor" : "which you just labelled"}
            </span>
          </button>
        )}
      </div>
    </Dialog>
  );
}

function moveFocus(menu: HTMLElement, direction: number): void {
  const rows = [...menu.querySelectorAll("button")];
  const now = rows.findIndex((row) => row.matches(":focus"));
  rows.at((now < 0 ? Math.min(direction, 0) : now + direction) % rows.length)?.focus();
}
