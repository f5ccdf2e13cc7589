import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { count } from "../../ui/words";
import { Await } from "../parts/Await";
import { Confirm } from "../parts/Confirm";
import { Input } from "../parts/controls";
import type { Values } from "../parts/Form";
import { Section } from "../parts/Page";
import { RowButton, Table } from "../parts/Table";
import { Problem, useAction } from "../parts/useAction";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";

type Tag = Schemas["Tag"];

const EXAMPLES = [
  { name: "quoted", help: "The speaker repeats someone's words, or reads them out." },
  { name: "royal “we”", key: "R", help: "One person says “we” of themselves alone." },
  { name: "in disguise", key: "D", help: "The speaker takes this person for someone else." },
  { name: "ambiguous", help: "The text allows more than one reading." },
];

export function Tags() {
  const loaded = useGet("tags/");
  return (
    <Section
      title="Tags"
      lead="A tag says more about a mention, such as that it is quoted. A label carries the tags that at least half of the answers gave. Tags never cause a dispute."
    >
      <Await loaded={loaded}>{(found) => <TagList {...found} reload={loaded.reload} />}</Await>
    </Section>
  );
}

function TagList({ tags, removed, limit, reload }: Schemas["ProjectTags"] & { reload(): void }) {
  const { client } = useProject();
  const [dialog, setDialog] = useState<{ tag?: Tag; removing?: boolean }>();
  const action = useAction();
  const write = (call: () => Promise<unknown>) => action.run(() => call().finally(reload));
  const close = () => {
    setDialog(undefined);
    reload();
  };
  const full = tags.length >= limit;
  const all = [...tags, ...removed];
  // They are offered until the project has a tag of its own.
  const examples = all.every((tag) => EXAMPLES.some(({ name }) => name === tag.name))
    ? EXAMPLES.filter(({ name }) => !all.some((tag) => tag.name === name))
    : [];
  return (
    <div class="stack tag-list">
      {tags.length > 0 && (
        <Table
          label="Tags"
          rows={tags}
          columns={[
            { title: "Tag", cell: ({ name }) => <bdi>{name}</bdi> },
            { title: "Key", cell: ({ key }) => <kbd>{key}</kbd> },
            { title: "Help", cell: ({ help }) => <bdi>{help}</bdi> },
            {
              title: "Actions",
              kind: "actions",
              cell: (tag) => (
                <>
                  <RowButton verb="Edit" of={tag.name} onClick={() => setDialog({ tag })} />
                  <RowButton
                    verb="Remove"
                    of={tag.name}
                    onClick={() => setDialog({ tag, removing: true })}
                  />
                </>
              ),
            },
          ]}
        />
      )}
      <div class="actions">
        <Button disabled={full} onClick={() => setDialog({})}>
          Add a tag
        </Button>
        {full && (
          <span class="muted">A project can have {limit} tags. Remove one to add another.</span>
        )}
        {examples.length > 0 && <span class="muted">or one of these:</span>}
        {examples.map((example) => (
          <Button
            key={example.name}
            kind="quiet"
            aria-label={`Add the tag ${example.name}`}
            title={example.help}
            onClick={() => {
              const taken = tags.some(({ key }) => key === example.key);
              write(() => client.post("tags/", taken ? { ...example, key: "" } : example));
            }}
          >
            + {example.name}
          </Button>
        ))}
      </div>
      {removed.length > 0 && (
        <details>
          <summary>{count(removed.length, "removed tag")}</summary>
          <ul>
            {removed.map(({ id, name }) => (
              <li key={id}>
                <bdi>{name}</bdi>{" "}
                <RowButton
                  verb="Bring back"
                  of={name}
                  onClick={() => write(() => client.patch(`tags/${id}/`, { removed: false }))}
                />
              </li>
            ))}
          </ul>
        </details>
      )}
      <Problem error={action.error} />
      {dialog?.tag && dialog.removing ? (
        <Remove tag={dialog.tag} onClose={close} />
      ) : (
        dialog && <Edit tag={dialog.tag} tags={tags} onClose={close} />
      )}
    </div>
  );
}

function Edit({ tag, tags, onClose }: { tag: Tag | undefined; tags: Tag[]; onClose(): void }) {
  const { client } = useProject();
  const position = tags.findIndex(({ id }) => id === tag?.id);
  const save = ({ text, number }: Values) => {
    const entered = { name: text("name"), key: text("key"), help: text("help") };
    if (!tag) return client.post("tags/", entered);
    const before: Record<string, unknown> = { ...tag, position };
    // Only what was changed here, so that another admin's change meanwhile stands.
    const changed = Object.entries({ ...entered, position: (number("position") ?? 1) - 1 }).filter(
      ([name, value]) => value !== before[name],
    );
    return client.patch(`tags/${tag.id}/`, Object.fromEntries(changed));
  };
  return (
    <Confirm
      title={tag ? `Edit the tag “${tag.name}”` : "Add a tag"}
      action={tag ? "Save" : "Add"}
      run={save}
      onClose={onClose}
    >
      <Input
        name="name"
        label="Name"
        hint={`Up to 40 characters, without a semicolon.${tag ? " Every mention that has the tag takes the new name." : ""}`}
        defaultValue={tag?.name}
        maxLength={40}
        dir="auto"
        autocomplete="off"
        required
      />
      <Input
        name="key"
        label="Key"
        hint="A letter from A to Z, or a digit. Annotators press the full stop, then this key. Leave it empty for a free one."
        defaultValue={tag?.key}
        maxLength={1}
        autocomplete="off"
      />
      <Input
        name="help"
        label="Help"
        hint="One line that tells annotators when to use it."
        defaultValue={tag?.help}
        maxLength={200}
        dir="auto"
        autocomplete="off"
      />
      {tag && tags.length > 1 && (
        <Input
          name="position"
          label="Place in the list"
          type="number"
          min={1}
          max={tags.length}
          defaultValue={String(position + 1)}
          required
        />
      )}
    </Confirm>
  );
}

function Remove({ tag, onClose }: { tag: Tag; onClose(): void }) {
  const { client } = useProject();
  const use = useGet(`tags/${tag.id}/use/`);
  return (
    <Confirm
      title={`Remove the tag “${tag.name}”?`}
      action="Remove"
      run={() => client.patch(`tags/${tag.id}/`, { removed: true })}
      onClose={onClose}
    >
      <Await loaded={use}>
        {({ labels }) => (
          <p>
            {labels ? count(labels, "label carries", "labels carry") : "No label carries"} it, not
            counting those that wait for an audit, or scenes that still take answers.
          </p>
        )}
      </Await>
      <p>
        It leaves the editors, the search and the exported labels. Nothing is lost: bring it back
        here, and every mention has it again.
      </p>
    </Confirm>
  );
}
