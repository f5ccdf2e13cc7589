import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Await } from "../parts/Await";
import { Check, Choices, Input } from "../parts/controls";
import { Form, type Values } from "../parts/Form";
import { Page, Section } from "../parts/Page";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { useUser } from "../session";
import { ArchiveOrDelete } from "./ArchiveOrDelete";
import { Language } from "./language/Language";
import { Method } from "./Method";
import { CHECKING, SECTIONS, type Setting, type Settings as Stored } from "./sections";
import { Tags } from "./Tags";
import { useConfirmMidway } from "./useConfirmMidway";

export function Settings() {
  const { archived } = useProject();
  const loaded = useGet("settings/");
  const [saves, setSaves] = useState(0);
  const countSave = () => setSaves((count) => count + 1);
  return (
    <Page
      title="Settings"
      lead="The defaults suit most projects. No setting deletes an answer or an expert's decision."
    >
      {archived && <ArchiveOrDelete />}
      <fieldset class="stack locked" disabled={archived}>
        <Await loaded={loaded}>
          {(stored) =>
            Object.entries(SECTIONS).map(([title, settings]) => (
              <Fragment key={title}>
                <SettingsSection
                  title={title}
                  settings={settings}
                  first={stored}
                  onSaved={countSave}
                />
                {title === "Project" && <Language onChange={loaded.reload} />}
                {title === "Project" && <Tags />}
                {title === "Project" && (
                  <Method stored={stored} saves={saves} onChange={loaded.reload} />
                )}
                {title === "Settling" && stored.checking !== "none" && (
                  <SettingsSection
                    title="Checking the model"
                    settings={CHECKING}
                    first={stored}
                    onSaved={countSave}
                  />
                )}
              </Fragment>
            ))
          }
        </Await>
      </fieldset>
      {!archived && loaded.data && <ArchiveOrDelete />}
    </Page>
  );
}

interface SectionProps {
  title: string;
  settings: Setting[];
  first: Stored;
  onSaved: () => void;
}

function SettingsSection({ title, settings, first, onSaved }: SectionProps) {
  const project = useProject();
  const [stored, setStored] = useState(first);
  const [edited, setEdited] = useState(false);
  // Another language brings another default encoder.
  useEffect(() => setStored((last) => ({ ...last, encoder: first.encoder })), [first.encoder]);
  // The checking model's warning has a button that changes this one.
  const { suggest_to } = first;
  useEffect(() => setStored((last) => ({ ...last, suggest_to })), [suggest_to]);
  const midway = useConfirmMidway();
  const save = async (values: Values) => {
    // Only what was changed here, so that another admin's change meanwhile stands.
    const changed = settings
      .map((setting) => [setting.name, entered(setting, values)] as const)
      .filter(([name, value]) => value !== stored[name]);
    const body = Object.fromEntries(changed);
    if (!(await midway.confirm(body))) return false;
    await project.client.patch("settings/", body);
    setStored({ ...stored, ...body });
    setEdited(false);
    project.reload();
    onSaved();
    return true;
  };
  return (
    <Section title={title}>
      <Form
        action="Save"
        kind={edited ? "primary" : "plain"}
        submit={save}
        done="Saved"
        actions={edited && <span class="badge warn">Not saved yet</span>}
      >
        <div onInput={() => setEdited(true)}>
          {settings.map((setting) => (
            <Control key={keyOf(setting, first)} setting={setting} value={first[setting.name]} />
          ))}
        </div>
      </Form>
      {midway.dialog}
    </Section>
  );
}

const keyOf = ({ name }: Setting, stored: Stored) =>
  name === "encoder" || name === "suggest_to" ? `${name} ${stored[name]}` : name;

/** 0.07 * 100 is not 7. */
const roundOff = (value: number) => +value.toPrecision(12);

function entered({ name, kind }: Setting, values: Values) {
  if (kind === "check") return values.checked(name);
  if (kind === "number") return values.number(name);
  if (kind === "percent") return roundOff((values.number(name) ?? 0) / 100);
  return values.text(name);
}

function Control({ setting, value }: { setting: Setting; value: unknown }) {
  const { site_admin } = useUser();
  const { name, label, hint } = setting;
  const named = { name, label, hint, defaultValue: String(value) };
  switch (setting.kind) {
    case "text":
      return (
        <Input
          {...named}
          required={setting.required}
          readOnly={name === "encoder" && !site_admin}
        />
      );
    case "number":
      return <Input {...named} type="number" min={setting.min} max={setting.max} required />;
    case "percent": {
      const defaultValue = String(roundOff(Number(value) * 100));
      return (
        <Input
          {...{ ...named, defaultValue }}
          type="number"
          min={0}
          max={100}
          step="any"
          required
        />
      );
    }
    case "check":
      return <Check name={name} label={label} hint={hint} defaultChecked={Boolean(value)} />;
    case "choices":
      return <Choices {...named} options={setting.options} others={setting.others} />;
  }
}
