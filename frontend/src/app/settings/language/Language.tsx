import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { Await } from "../../parts/Await";
import { Form } from "../../parts/Form";
import { LanguageSelect } from "../../parts/LanguageSelect";
import { Section } from "../../parts/Page";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";
import { WordLists } from "./WordLists";

type Stored = Schemas["ProjectLanguage"];

/** `onChange`: the language has changed, and the default encoder with it. */
export function Language({ onChange }: { onChange: () => void }) {
  const loaded = useGet("language/");
  return (
    <Section
      title="Language"
      lead="Its word lists tell which words are marked as likely mentions. Changing it moves no label."
    >
      <Await loaded={loaded}>{(first) => <Loaded first={first} onChange={onChange} />}</Await>
    </Section>
  );
}

function Loaded({ first, onChange }: { first: Stored; onChange: () => void }) {
  const { client } = useProject();
  const [stored, setStored] = useState(first);
  const [code, setCode] = useState(first.language);
  const [kept, setKept] = useState(0);
  const edited = code !== stored.language;
  const save = async () => {
    if (!edited) return;
    const saved = await client.patch("language/", { language: code });
    setStored(saved);
    setCode(saved.language);
    setKept(saved.word_lists.filter((list) => list.edited).length);
    onChange();
  };
  const guessed = stored.shipped.find((each) => each.code === stored.guessed);
  const isBlank = stored.word_lists.every((list) => !(list.pronouns && list.words.length));
  return (
    <div class="stack">
      {guessed && (
        <Notice tone="warn">
          The scenes seem to be in {guessed.name}. The English word lists are used until you choose
          it here.
        </Notice>
      )}
      <Form
        action="Save"
        kind={edited ? "primary" : "plain"}
        submit={save}
        done="Saved"
        actions={edited && <span class="badge warn">Not saved yet</span>}
      >
        <div>
          <LanguageSelect
            shipped={stored.shipped}
            value={code}
            none={stored.language ? undefined : "Not set: English is used"}
            onChange={(chosen) => setCode(chosen ?? "")}
          />
        </div>
      </Form>
      {isBlank && (
        <Notice tone="warn">
          There are no pronouns for {stored.name} yet, so none is marked. Fill them in under “Word
          lists”.
        </Notice>
      )}
      {kept > 0 && (
        <Notice>
          {count(kept, "edited word list")} stayed. If that was for the language before, go back to
          the shipped lists below.
        </Notice>
      )}
      <WordLists
        stored={stored}
        onSaved={(saved) => {
          setStored(saved);
          setKept(0);
        }}
      />
    </div>
  );
}
