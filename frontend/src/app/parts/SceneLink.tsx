import type { Schemas } from "../../api/client";
import { sceneName } from "../../ui/words";
import { sceneHref, useProject } from "../project";

type Heading = Schemas["SceneHeading"];

/** Opens the scene with its labels, at the mention if a span is given. */
export function SceneLink({ scene, span }: { scene: Heading; span?: readonly number[] }) {
  return (
    <a class="scene-link" href={sceneHref(useProject(), scene.id, span)}>
      {sceneName(scene)}
    </a>
  );
}
