import type { Schemas } from "../../api/client";
import { episodeName } from "../../ui/words";
import { sceneHref, useProject } from "../project";

type Heading = Schemas["SceneHeading"];

export function sceneTitle({ episode, number }: Heading): string {
  return `${episodeName(episode)}, scene ${number}`;
}

/** Opens the scene with its labels, at the mention if a span is given. */
export function SceneLink({ scene, span }: { scene: Heading; span?: readonly number[] }) {
  return (
    <a class="scene-link" href={sceneHref(useProject(), scene.id, span)}>
      {sceneTitle(scene)}
    </a>
  );
}
