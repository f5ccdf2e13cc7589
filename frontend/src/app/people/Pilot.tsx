import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { ApiError } from "../../api/errors";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { count, sceneName } from "../../ui/words";
import { STATES } from "../corpus/words";
import { number } from "../format";
import { Await } from "../parts/Await";
import { Confirm } from "../parts/Confirm";
import { Check, Input } from "../parts/controls";
import { Form, type Values } from "../parts/Form";
import { Page, Section } from "../parts/Page";
import { PagedTable, useList } from "../parts/PagedTable";
import { RowCheckbox, useSelection } from "../parts/selection";
import { Table } from "../parts/Table";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";

export function Pilot() {
  const { client, archived } = useProject();
  const loaded = useGet("pilot/");
  const [ending, setEnding] = useState(false);
  return (
    <Page
      title="Pilot"
      lead="Try the guidelines on a few people and a few scenes before you pay a crowd. While it runs, they get only its scenes, and nobody else gets those."
      actions={
        !archived &&
        Boolean(loaded.data?.members.length) && (
          <Button kind="primary" onClick={() => setEnding(true)}>
            End the pilot
          </Button>
        )
      }
    >
      <Await loaded={loaded}>
        {(pilot) =>
          pilot.members.length ? (
            <Running pilot={pilot} />
          ) : (
            !archived && <Plan onStart={loaded.reload} />
          )
        }
      </Await>
      {ending && (
        <Confirm
          title="End the pilot?"
          action="End it"
          run={() => client.delete("pilot/").then(loaded.reload)}
          onClose={() => setEnding(false)}
        >
          <p>
            Its answers stay and count. Its people go on to the other scenes, and any pilot scene
            that lacks answers can go to anyone.
          </p>
        </Confirm>
      )}
    </Page>
  );
}

function Running({ pilot: { members, scenes, guidelines_version } }: { pilot: Schemas["Pilot"] }) {
  const { href } = useProject();
  return (
    <>
      <p>
        New answers are recorded under version {guidelines_version} of{" "}
        <a href={href("guidelines")}>the guidelines</a>. After revising them, run another pilot and
        compare <a href={href("dashboard/agreement")}>the agreement</a> under each version.
      </p>
      <div class="columns">
        <Section title="People">
          <Table
            label="People in the pilot"
            rows={members}
            columns={[
              { title: "Name", cell: ({ username }) => <bdi class="name">{username}</bdi> },
              { title: "Submitted", kind: "number", cell: ({ submitted }) => number(submitted) },
            ]}
          />
        </Section>
        <Section title="Scenes">
          <Table
            label="Scenes of the pilot"
            rows={scenes}
            columns={[
              { title: "Scene", cell: sceneName },
              { title: "State", cell: ({ state }) => STATES[state] },
              { title: "Answers", kind: "number", cell: (s) => `${s.answers} of ${s.wanted}` },
            ]}
          />
        </Section>
      </div>
    </>
  );
}

function Plan({ onStart }: { onStart: () => void }) {
  const { client, href } = useProject();
  const people = useLoad(() => client.all("members/"));
  const [search, setSearch] = useState("");
  const candidates = useList("pilot/candidates/", { search: search || undefined });
  // Not in the form's own fields, which turning a page would drop.
  const selection = useSelection<number>();
  const scenes = selection.selected;
  const start = async ({ data, checked }: Values) => {
    const members = data.getAll("member").map(Number);
    if (!members.length || !scenes.length) {
      throw new ApiError(400, "invalid", "Tick at least one person and one scene.");
    }
    await client.post("pilot/", { scenes, members, everyone: checked("everyone") });
    onStart();
  };
  if (candidates.data?.count === 0 && !search && !scenes.length) {
    const toImport = (
      <a class="button" href={href("import")}>
        Import files
      </a>
    );
    return (
      <Empty title="No scene can be reserved" actions={toImport}>
        A pilot needs scenes that nobody has started.
      </Empty>
    );
  }
  return (
    <Section title="Plan a pilot">
      <Form action="Start the pilot" submit={start}>
        <Await loaded={people}>
          {(members) => (
            <fieldset class="choices people-to-tick">
              <legend>People</legend>
              {members.map(({ id, username, paused }) => (
                <Check
                  key={id}
                  name="member"
                  value={id}
                  label={paused ? `${username} (paused)` : username}
                />
              ))}
            </fieldset>
          )}
        </Await>
        <Check
          name="everyone"
          label="Everyone labels every scene"
          hint="Best for comparing people. Otherwise they share the scenes out, as usual."
          defaultChecked
        />
        <Input
          name="search"
          label="Find a scene or episode"
          type="search"
          onInput={({ currentTarget }) => setSearch(currentTarget.value.trim())}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
        <PagedTable
          label="Scenes that nobody has started"
          list={candidates}
          empty={<p class="muted">No unstarted scene matches.</p>}
          columns={[
            {
              title: "Scene",
              cell: (scene) => (
                // biome-ignore lint/a11y/noLabelWithoutControl: RowCheckbox is its control
                <label class="tick">
                  <RowCheckbox selection={selection} value={scene.id} label={sceneName(scene)} />
                  <span class="scene-name">{sceneName(scene)}</span>
                </label>
              ),
            },
            {
              title: "It begins",
              cell: ({ opening }) => (
                <span class="opening" dir="auto">
                  {opening}
                </span>
              ),
            },
            { title: "Lines", kind: "number", cell: (scene) => number(scene.utterances) },
          ]}
        />
        <p class="muted" role="status">
          {count(scenes.length, "scene")} ticked.
        </p>
      </Form>
    </Section>
  );
}
