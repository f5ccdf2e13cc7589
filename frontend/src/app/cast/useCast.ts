import { api, ok } from "../../api/client";
import { allPages } from "../../api/pages";
import { useLoad } from "../../ui/useLoad";
import { useProject } from "../project";

/** The whole cast by name, as [id, name], for a list to choose from. */
export function useCast() {
  const { path } = useProject();
  return useLoad(async () => {
    const cast = await allPages((query) =>
      ok(api.GET("/api/v1/projects/{slug}/cast/", { params: { path, query } })),
    );
    return cast
      .sort((one, another) => one.name.localeCompare(another.name))
      .map(({ id, name }): [string, string] => [String(id), name]);
  });
}
