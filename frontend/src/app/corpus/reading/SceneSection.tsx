import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { CorrectionDialog } from "../../../correct/CorrectionDialog";
import { CorrectionsDialog } from "../../../correct/Corrections";
import { Button } from "../../../ui/Button";
import { count, nameInEpisode } from "../../../ui/words";
import { Problem, useAction } from "../../parts/useAction";
import { sceneHref, useProject } from "../../project";
import { Lines } from "./Lines";

type Scene = Schemas["ReadingScene"];

const ANNOTATE = { start: "Annotate this scene", resume: "Go on annotating" };
const WITHHELD = {
  open: "Its labels are left out while it still takes answers, so that you stay free to annotate it.",
  settling: "Its labels are being brought up to date. They appear here in a moment.",
};

interface Props {
  scene: Scene;
  marked: number | undefined;
  onChanged: () => void;
}

export const sceneId = (scene: number) => `scene-${scene}`;

export function SceneSection({ scene, marked, onChanged }: Props) {
  const project = useProject();
  const { slug, client, href, canChange } = project;
  // With the version that the line was counted in, since the page may load again meanwhile.
  const [correcting, setCorrecting] = useState<{ line: number | null; textVersion: number }>();
  const [listing, setListing] = useState(false);
  const taking = useAction();
  const correct = (line: number | null) => setCorrecting({ line, textVersion: scene.text_version });
  const annotate = async () => {
    const answer = await client.post(`scenes/${scene.id}/answer/`).catch((error) => {
      onChanged();
      throw error;
    });
    location.assign(href(`annotate/${answer.id}`));
  };
  const editing = canChange("expert");
  return (
    <article
      class="read-scene"
      id={sceneId(scene.id)}
      aria-labelledby={`${sceneId(scene.id)}-name`}
    >
      <header>
        <h2 id={`${sceneId(scene.id)}-name`} dir="auto" tabIndex={-1}>
          {nameInEpisode(scene)}
        </h2>
        <div class="actions">
          {!scene.withheld &&
            !scene.annotate &&
            scene.lines.some(({ labels }) => labels.length) && (
              <a class="button quiet" href={sceneHref(project, scene.id)}>
                Review the labels
              </a>
            )}
          {editing && scene.text_version > 0 && (
            <Button kind="quiet" onClick={() => setListing(true)}>
              Corrections
            </Button>
          )}
          {editing && (
            <Button kind="quiet" onClick={() => correct(null)}>
              Correct the title
            </Button>
          )}
          {scene.annotate && (
            <Button aria-busy={taking.busy} onClick={() => taking.run(annotate)}>
              {ANNOTATE[scene.annotate]}
            </Button>
          )}
        </div>
      </header>
      <Problem error={taking.error} />
      {scene.withheld && <p class="note">{WITHHELD[scene.withheld]}</p>}
      {scene.rechecks > 0 && (
        <p class="note">
          Since a correction, {count(scene.rechecks, "mention here waits", "mentions here wait")} in
          the queue for another look.
        </p>
      )}
      <Lines scene={scene} marked={marked} onCorrect={editing ? correct : undefined} />
      {correcting && (
        <CorrectionDialog
          slug={slug}
          scene={scene.id}
          {...correcting}
          onClose={() => setCorrecting(undefined)}
          onCorrected={onChanged}
        />
      )}
      {listing && (
        <CorrectionsDialog
          slug={slug}
          scene={scene.id}
          onClose={() => setListing(false)}
          onCorrected={onChanged}
        />
      )}
    </article>
  );
}
