import { Select } from "../parts/controls";
import { Problem } from "../parts/useAction";
import { useGet } from "../parts/useGet";
import { useQuery } from "../router";
import { whole } from "./reading/address";

/** It does not wait for the list of tags, since a search without it would show other scenes. */
export function useTag(): number | undefined {
  return whole(useQuery("tag")[0]) || undefined;
}

/** Nothing, in a project without tags. */
export function TagFilter() {
  const { data, error } = useGet("tags/");
  const [tag, setTag] = useQuery("tag");
  if (!data?.tags.length) return <Problem error={error} />;
  const options = data.tags.map(({ id, name }): [string, string] => [String(id), name]);
  return (
    <Select
      name="tag"
      label="Tag"
      options={[["", "Any"], ...options]}
      value={tag}
      onChange={setTag}
    />
  );
}
