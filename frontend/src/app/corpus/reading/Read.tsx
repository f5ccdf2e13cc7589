import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { Failed, Loading } from "../../../ui/States";
import { episodeName } from "../../../ui/words";
import { retryOf } from "../../parts/Await";
import { Page } from "../../parts/Page";
import { useProject } from "../../project";
import { navigate, useAddress, useQuery } from "../../router";
import { NoScenes } from "../NoScenes";
import { episodeHref, readHref, whole } from "./address";
import { Fault } from "./Fault";
import { lineId } from "./Lines";
import { SceneSection, sceneId } from "./SceneSection";
import { Toolbar } from "./Toolbar";
import { type ReadingPage, useReading } from "./useReading";

export function Read() {
  const { href, canChange } = useProject();
  const query = useAddress().searchParams;
  const scene = whole(query.get("scene")) || undefined;
  const line = whole(query.get("line"));
  const episode = (!scene && query.get("episode")) || undefined;
  const [fault, setFault] = useQuery("fault");
  // Not in the address, so that following a link never costs anyone a scene.
  const [labelled, setLabelled] = useState<string>();
  const reading = useReading({ scene, episode }, labelled);
  const { data: page, error, busy, reload } = reading;
  const arrived = scene ? page?.scenes.some(({ id }) => id === scene) : page?.episode;
  useLayoutEffect(() => {
    if (arrived) goTo(scene, line);
  }, [arrived, scene, line]);

  if (error) {
    const start = (
      <a class="button" href={href("read")}>
        Read from the start
      </a>
    );
    return <Failed error={error} retry={retryOf(reading)} actions={query.toString() && start} />;
  }
  if (!page) return <Loading />;
  if (!page.episodes.length) {
    return (
      <Page title="Read">
        <NoScenes />
      </Page>
    );
  }
  return (
    <Page title={<bdi class="name">{episodeName(page.episode)}</bdi>} actions={<SearchBox />}>
      <div class="read">
        <Toolbar
          page={page}
          scene={scene}
          episode={episode}
          labels={reading.labels}
          onLabels={(on) => setLabelled(on ? page.episode : undefined)}
        />
        <div aria-busy={busy}>
          {page.scenes.map((each) => (
            <SceneSection
              key={each.id}
              scene={each}
              marked={each.id === scene ? line : undefined}
              onChanged={reload}
            />
          ))}
        </div>
        <Turn {...page} />
        {canChange("expert") && (
          <p class="note">
            To correct a line, point at it or tap it. By keyboard, Tab to a scene's first line, then
            use <kbd>↑</kbd> <kbd>↓</kbd> and <kbd>Enter</kbd>.
          </p>
        )}
      </div>
      {scene && arrived && fault && canChange("expert") && (
        <Fault
          scene={scene}
          fault={Number(fault)}
          onClose={() => setFault("")}
          onCorrected={reload}
        />
      )}
    </Page>
  );
}

function goTo(scene: number | undefined, line: number | undefined) {
  const section = scene ? document.getElementById(sceneId(scene)) : null;
  const row = scene && line !== undefined ? document.getElementById(lineId(scene, line)) : null;
  if (row) row.scrollIntoView({ block: row.offsetHeight > innerHeight / 2 ? "start" : "center" });
  else if (section) section.scrollIntoView();
  else scrollTo(0, 0);
  // Someone who steps through a list by keyboard keeps their place in it.
  if (document.activeElement?.closest(".read-toolbar")) return;
  const heading = (section ?? document).querySelector<HTMLElement>(".read-scene h2");
  if (section || document.activeElement?.closest(".read-turn")) {
    (row ?? heading)?.focus({ preventScroll: true });
  }
}

function SearchBox() {
  const { href } = useProject();
  return (
    <form
      class="read-search"
      onSubmit={(event) => {
        event.preventDefault();
        const words = String(new FormData(event.currentTarget).get("words"));
        navigate(href(`read/search?${new URLSearchParams({ words })}`));
      }}
    >
      <input
        class="input"
        type="search"
        name="words"
        dir="auto"
        aria-label="Words to find"
        placeholder="Words in any episode"
      />
      <Button type="submit">Search</Button>
    </form>
  );
}

/** To the pages on either side, which may be other episodes. */
function Turn({ episode, episodes, earlier, later }: ReadingPage) {
  const project = useProject();
  const link = (scene: number | null, step: number, scenes: string, word: string) => {
    const other = episodes[episodes.indexOf(episode) + step];
    if (!scene && other === undefined) return <span />;
    return (
      <a class="button" href={scene ? readHref(project, scene) : episodeHref(project, other ?? "")}>
        {scene ? scenes : `${word} episode`}
      </a>
    );
  };
  return (
    <div class="actions read-turn">
      {link(earlier, -1, "Earlier scenes", "Previous")}
      {link(later, 1, "Later scenes", "Next")}
    </div>
  );
}
