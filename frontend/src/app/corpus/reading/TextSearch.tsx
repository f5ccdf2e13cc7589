import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Empty } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { count, episodeName, sceneName } from "../../../ui/words";
import { useCast } from "../../cast/useCast";
import { entityNames } from "../../format";
import { Await } from "../../parts/Await";
import { Select } from "../../parts/controls";
import { TextFilter, useText } from "../../parts/filters";
import { Page } from "../../parts/Page";
import { Pager, useList } from "../../parts/PagedTable";
import { Problem } from "../../parts/useAction";
import { useProject } from "../../project";
import { useQuery } from "../../router";
import { readHref, whole } from "./address";

const TYPING_PAUSE_MS = 250;

export function TextSearch() {
  const { client } = useProject();
  const cast = useCast();
  const episodes = useLoad(() => client.all("episodes/"));
  const [speaker, setSpeaker] = useQuery("speaker");
  const [episode, setEpisode] = useQuery("episode");
  const filter = {
    words: useAfterPause(useText("words")),
    speaker: whole(speaker) || undefined,
    episode: episode || undefined,
  };
  const names = episodes.data?.map((each) => each.episode) ?? [];
  return (
    <Page
      title="Search the text"
      lead="Find words in speeches and stage directions. This shows no labels, so you can still annotate what you find."
    >
      <search class="filters">
        <TextFilter name="words" label="Words" placeholder="you guys, or marr*" />
        <Select
          name="speaker"
          label="Speaker"
          options={[["", "Anyone"], ...(cast.data ?? [])]}
          value={speaker}
          onChange={setSpeaker}
        />
        <Select
          name="episode"
          label="Episode"
          options={[
            ["", "Any"],
            ...names.map((each): [string, string] => [each, episodeName(each)]),
          ]}
          value={episode}
          onChange={setEpisode}
        />
      </search>
      <Problem error={cast.error ?? episodes.error} />
      {filter.words || filter.speaker ? (
        <Hits {...filter} />
      ) : (
        <Empty title="Type some words, or choose a speaker">
          Each place that is found opens its line in the episode.
        </Empty>
      )}
    </Page>
  );
}

/** A search reads the whole corpus, so it does not run for every key. */
function useAfterPause<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

function Hits(filter: { words?: string; speaker?: number; episode?: string }) {
  const list = useList("concordance/", filter);
  return (
    <Await loaded={list}>
      {({ count: found, results }) =>
        found ? (
          <div class="stack results">
            <p class="muted" role="status">
              {count(found, results[0]?.words ? "place" : "line")}
            </p>
            <ol class="concordance" aria-label="Results">
              {results.map((hit, index) => (
                <Hit key={index} {...hit} />
              ))}
            </ol>
            <Pager list={list} />
          </div>
        ) : (
          <Empty title="Nothing matches">
            Only whole words are found. End a word with * to find all that start with it.
          </Empty>
        )
      }
    </Await>
  );
}

function Hit({ scene, utterance, speakers, before, words, after }: Schemas["Hit"]) {
  return (
    <li>
      <a href={readHref(useProject(), scene.id, utterance)}>
        <span class="hit-place">
          <bdi>{entityNames(speakers)}</bdi> <bdi class="muted">{sceneName(scene)}</bdi>
        </span>{" "}
        <span class={words ? "quote hit-words" : "quote"} dir="auto">
          <span>
            <span>{before}</span>
          </span>
          <span>
            {words && <mark>{words}</mark>}
            {after}
          </span>
        </span>
      </a>
    </li>
  );
}
