import { useLoad } from "../../ui/useLoad";
import { Check, Select } from "../parts/controls";
import { ChoiceFilter, TextFilter, useChoice, useText } from "../parts/filters";
import { Page } from "../parts/Page";
import { useList } from "../parts/PagedTable";
import { Problem } from "../parts/useAction";
import { useProject } from "../project";
import { useQuery } from "../router";
import { SETTLED_BY, SearchResults } from "./SearchResults";
import { TagFilter, useTag } from "./TagFilter";
import { useWithWhom, WithWhom } from "./WithWhom";
import { STATES } from "./words";

const NUMBERS = { no: "Singular", yes: "Plural" };
const UNNAMED = { generic: "A GENERIC person", general: "GENERAL", other: "OTHER" };

export function Labels() {
  const { client } = useProject();
  const cast = useLoad(() => client.all("cast/"));
  const members = [...(cast.data ?? [])].sort((one, another) =>
    one.name.localeCompare(another.name),
  );
  const options = members.map(({ id, name, group }): [string, string] => [
    String(id),
    group ? `${name} (group)` : name,
  ]);
  const [entity, setEntity] = useQuery("entity");
  const [direct, setDirect] = useQuery("direct");
  const sought = Number(entity) || undefined;
  const others = useWithWhom();
  const plural = useChoice("plural", NUMBERS);
  const filter = {
    word: useText("word"),
    entity: others ? undefined : sought,
    direct: (sought && !others && direct === "yes") || undefined,
    exactly: sought && others ? [sought, ...others].join(",") : undefined,
    tag: useTag(),
    kind: useChoice("entity", UNNAMED),
    plural: plural && plural === "yes",
    state: useChoice("state", STATES),
    how: useChoice("how", SETTLED_BY),
  };
  const list = useList("labels/", filter);
  // A scene's own groups are not in the cast, and show only in the results.
  const inGroups =
    filter.direct ||
    members.some((each) => each.members.includes(sought ?? 0)) ||
    list.data?.results.some(({ through }) => through.length);
  return (
    <Page title="Labels" lead="Search the settled mentions. To correct one, open its scene.">
      <search class="filters">
        <TextFilter name="word" label="Word" placeholder="we, or you*" />
        <Select
          name="entity"
          label="Refers to"
          options={[["", "Anyone"], ...Object.entries(UNNAMED), ...options]}
          value={entity}
          onChange={setEntity}
        />
        {sought && <WithWhom cast={options.filter(([id]) => id !== entity)} />}
        <ChoiceFilter name="plural" label="Number" options={NUMBERS} />
        <TagFilter />
        <ChoiceFilter name="how" label="Settled" options={SETTLED_BY} />
        <ChoiceFilter name="state" label="Scene's state" options={STATES} />
        {sought && !others && inGroups && (
          <Check
            name="direct"
            label="Leave out their groups"
            checked={Boolean(filter.direct)}
            onChange={() => setDirect(filter.direct ? "" : "yes")}
          />
        )}
      </search>
      <Problem error={cast.error} />
      <SearchResults
        list={list}
        noun="label"
        sought={members.find(({ id }) => id === sought)?.name}
        filtered={Object.values(filter).some((value) => value !== undefined)}
        hint="A scene's labels are settled once it has all its answers."
      />
    </Page>
  );
}
