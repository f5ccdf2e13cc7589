import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { episodeName, nameInEpisode } from "../../../ui/words";
import { Confirm } from "../../parts/Confirm";
import { Check, Select } from "../../parts/controls";
import { useProject } from "../../project";
import { navigate } from "../../router";
import { episodeHref, readHref } from "./address";
import { sceneId } from "./SceneSection";
import type { ReadingPage } from "./useReading";

interface Props {
  page: ReadingPage;
  /** The place that the address names. */
  scene: number | undefined;
  episode: string | undefined;
  labels: boolean;
  onLabels: (on: boolean) => void;
}

export function Toolbar({ page, scene, episode, labels, onLabels }: Props) {
  const project = useProject();
  const inView = useSceneInView(page, scene);
  const [warning, setWarning] = useState<"due" | "open" | "accepted">("due");
  return (
    <div class="filters read-toolbar">
      {page.episodes.length > 1 && (
        <Select
          name="episode"
          label="Episode"
          options={page.episodes.map((each): [string, string] => [each, episodeName(each)])}
          value={episode ?? page.episode}
          onChange={(chosen) => navigate(episodeHref(project, chosen))}
        />
      )}
      <Select
        name="scene"
        label="Scene"
        options={page.contents.map((each): [string, string] => [
          String(each.id),
          nameInEpisode(each),
        ])}
        value={String(inView)}
        onChange={(chosen) => navigate(readHref(project, Number(chosen)), { replace: true })}
      />
      <Check
        name="labels"
        label="Show labels"
        checked={labels}
        onChange={() => (warning === "accepted" ? onLabels(!labels) : setWarning("open"))}
      />
      {warning === "open" && (
        <Confirm
          title="Show this episode's labels?"
          action="Show labels"
          run={async () => {
            setWarning("accepted");
            onLabels(true);
          }}
          onClose={() => setWarning((now) => (now === "open" ? "due" : now))}
        >
          <p>
            Once a scene's labels have been on your page, you are no longer given it to annotate,
            even if it is reopened, and an answer of yours to it can no longer change.
          </p>
          <p>
            Scenes that still take answers stay without labels, so you lose none of those. Labels
            that wait for an audit stay hidden too.
          </p>
        </Confirm>
      )}
    </div>
  );
}

/** The scene that was asked for, until the reader scrolls it out of sight. */
function useSceneInView({ scenes, contents }: ReadingPage, asked: number | undefined) {
  const [scene, setScene] = useState(asked);
  useLayoutEffect(() => setScene(asked), [asked]);
  useEffect(() => {
    const visible = (id: number | undefined) => {
      const box = id && document.getElementById(sceneId(id))?.getBoundingClientRect();
      return box && box.bottom > innerHeight / 4 && box.top < innerHeight;
    };
    const follow = () =>
      setScene((now) => (visible(now) ? now : (scenes.find(({ id }) => visible(id))?.id ?? now)));
    addEventListener("scroll", follow);
    return () => removeEventListener("scroll", follow);
  }, [scenes]);
  return contents.some(({ id }) => id === scene) ? scene : scenes[0]?.id;
}
