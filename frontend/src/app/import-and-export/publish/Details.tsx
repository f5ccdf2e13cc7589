import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Await } from "../../parts/Await";
import { Input, TextArea } from "../../parts/controls";
import { Form } from "../../parts/Form";
import { Section } from "../../parts/Page";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";

type Stored = Schemas["CorpusDetails"];
/** Only what was changed here, so that another admin's change meanwhile stands. */
type Unsaved = Schemas["PatchedDetailsChange"];

/** They outlast a reload, or a visit to the page where a finding is mended. */
export function useUnsavedDetails(): [Unsaved, (unsaved: Unsaved) => void] {
  const key = `details:${useProject().slug}`;
  const [unsaved, set] = useState<Unsaved>(() => JSON.parse(sessionStorage.getItem(key) ?? "{}"));
  const keep = (next: Unsaved) => {
    set(next);
    sessionStorage.setItem(key, JSON.stringify(next));
  };
  return [unsaved, keep];
}

interface Props {
  unsaved: Unsaved;
  setUnsaved: (unsaved: Unsaved) => void;
  /** While a release is being frozen, a change might or might not get into it. */
  locked: boolean;
  onSaved: () => void;
}

export function Details(props: Props) {
  const loaded = useGet("publishing/details/");
  return (
    <div id="details" tabIndex={-1}>
      <Section
        title="1. Describe the corpus"
        lead="You record this once. It goes into the data card and the citation of each release from now on."
      >
        <Await loaded={loaded}>{(first) => <DetailsForm first={first} {...props} />}</Await>
      </Section>
    </div>
  );
}

function DetailsForm({ first, unsaved, setUnsaved, locked, onSaved }: Props & { first: Stored }) {
  const { client, href, name: title } = useProject();
  const [stored, setStored] = useState(first);
  const [saving, setSaving] = useState(false);
  const edited = Object.keys(unsaved).length > 0;
  const control = (name: keyof Unsaved) => ({
    name,
    value: unsaved[name] ?? stored[name],
    // The reply replaces the values, and with them whatever was typed meanwhile.
    readOnly: saving,
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
      const { [name]: _, ...others } = unsaved;
      setUnsaved(value === stored[name] ? others : { ...others, [name]: value });
    },
  });
  const save = async () => {
    setSaving(true);
    setStored(await client.patch("publishing/details/", unsaved).finally(() => setSaving(false)));
    setUnsaved({});
    onSaved();
  };
  const actions = edited && (
    <>
      <Button kind="quiet" onClick={() => setUnsaved({})}>
        Discard the changes
      </Button>
      <span class="badge warn">Not saved yet</span>
    </>
  );
  return (
    <fieldset class="locked" disabled={locked}>
      <Form
        action="Save"
        kind={edited ? "primary" : "plain"}
        submit={save}
        done="Saved"
        actions={actions}
      >
        <TextArea
          {...control("description")}
          label="Description"
          rows={4}
          hint="What the corpus is, in a few sentences."
        />
        <div class="columns details-columns">
          <TextArea
            {...control("authors")}
            label="Authors"
            rows={3}
            hint="One on each line, as “Family name, given names”. Put an organisation in {braces} if its name has a comma."
          />
          <TextArea
            {...control("sources")}
            label="Sources"
            rows={3}
            hint="Where the text is from, and in which edition, so that a reader can find the same copy."
          />
          <Input
            {...control("licence")}
            label="Licence"
            list="licences"
            hint="Choose one from the list. Anything else is published as terms of your own."
          />
          <Input
            {...control("url")}
            label="Address (optional)"
            inputMode="url"
            hint="Where it will be published: a web address, or a DOI that you have reserved."
          />
        </div>
        <datalist id="licences">
          {stored.common_licences.map((licence) => (
            <option key={licence} value={licence} />
          ))}
        </datalist>
        <FamilyNames authors={unsaved.authors ?? stored.authors} />
        <p class="note details-settings">
          The title is “<bdi>{title}</bdi>”, and the language is{" "}
          {stored.language ? `“${stored.language}”` : "not set"}. Both are changed in{" "}
          <a href={href("settings")}>the settings</a>.
        </p>
      </Form>
    </fieldset>
  );
}

/** A citation cannot be mended once it is frozen, so this shows how its authors will be read. */
function FamilyNames({ authors }: { authors: string }) {
  const names = authors
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) => line.match(/^\{(.*)\}$/)?.[1] ?? line.replace(/\s*,.*/, ""));
  if (!names.length) return null;
  return (
    <p class="note details-settings">
      A paper will cite it as <bdi>{names.join("; ")}</bdi>.
    </p>
  );
}
