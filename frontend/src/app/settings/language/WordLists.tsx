import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Confirm } from "../../parts/Confirm";
import { TextArea } from "../../parts/controls";
import { Form } from "../../parts/Form";
import { useProject } from "../../project";
import { asEntries, asText } from "./wordText";

type List = Schemas["WordList"];

interface Props {
  stored: Schemas["ProjectLanguage"];
  onSaved: (saved: Schemas["ProjectLanguage"]) => void;
}

/** On a phone, where a box that is too low would hide words. */
const LETTERS_IN_A_ROW = 30;
const MOST_ROWS = 6;

export function WordLists({ stored, onSaved }: Props) {
  const { client } = useProject();
  // Only what was typed here is sent, so that another admin's edit meanwhile stands.
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [resetting, setResetting] = useState(false);
  const send = async (lists: [name: string, words: string[] | null][]) => {
    onSaved(await client.patch("language/", { word_lists: Object.fromEntries(lists) }));
    setTyped({});
    setResetting(false);
  };
  const unsaved = Object.keys(typed).length > 0;
  const edited = stored.word_lists.filter((list) => list.edited);
  const back = stored.ships ? "Back to the shipped lists" : "Empty the lists";
  const hintOf = ({ help, phrases, max_words }: List) => {
    if (phrases) return `${help} One to a line, of up to ${stored.max_phrase_length} characters.`;
    return max_words < stored.max_words ? `${help} At most ${max_words}.` : help;
  };
  const save = () =>
    send(
      stored.word_lists
        .filter(({ name }) => name in typed)
        .map(({ name, phrases }) => [name, asEntries(typed[name] ?? "", phrases)]),
    );
  const field = (list: List) => {
    const text = typed[list.name] ?? asText(list.words, list.phrases);
    return (
      <TextArea
        key={list.name}
        name={`list-${list.name}`}
        label={list.edited ? `${list.title} (edited)` : list.title}
        hint={hintOf(list)}
        rows={
          list.phrases
            ? MOST_ROWS
            : Math.min(Math.ceil(text.length / LETTERS_IN_A_ROW) || 1, MOST_ROWS)
        }
        lang={stored.language || undefined}
        spellcheck={false}
        autoCapitalize="none"
        value={text}
        onInput={({ currentTarget: { value } }) => setTyped({ ...typed, [list.name]: value })}
      />
    );
  };
  return (
    <details class="word-lists">
      <summary>Word lists{edited.length > 0 && ` (${edited.length} edited)`}</summary>
      <Form
        action="Save the lists"
        kind={unsaved ? "primary" : "plain"}
        submit={save}
        done="Saved"
        actions={
          <>
            {edited.length > 0 && <Button onClick={() => setResetting(true)}>{back}</Button>}
            {unsaved && <span class="badge warn">Not saved yet</span>}
          </>
        }
      >
        <p class="note">
          Put spaces or commas between words. A word may be in several lists. A list takes{" "}
          {number(stored.max_words)} words of up to {stored.max_word_length} characters. Scenes that
          nobody has opened get new suggestions.
        </p>
        <div>
          {stored.word_lists.filter((list) => list.pronouns).map(field)}
          <details>
            <summary>Words for people, titles and more</summary>
            {stored.word_lists.filter((list) => !list.pronouns).map(field)}
          </details>
        </div>
      </Form>
      {resetting && (
        <Confirm
          title={`${back}?`}
          action="Discard the edits"
          run={() => send(edited.map(({ name }) => [name, null]))}
          onClose={() => setResetting(false)}
        >
          <p>
            The edits of {count(edited.length, "list")} will be lost:{" "}
            {edited.map(({ title }) => title).join("; ")}.
          </p>
        </Confirm>
      )}
    </details>
  );
}
