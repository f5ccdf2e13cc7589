import { useLoad } from "../../ui/useLoad";
import { useProject } from "../project";

/** The whole cast by name, as [id, name], for a list to choose from; or only its groups, or people. */
export function useCast(groups?: boolean) {
  const { client } = useProject();
  return useLoad(async () => {
    const cast = await client.all("cast/");
    return cast
      .filter(({ group }) => groups === undefined || group === groups)
      .sort((one, another) => one.name.localeCompare(another.name))
      .map(({ id, name }): [string, string] => [String(id), name]);
  });
}
