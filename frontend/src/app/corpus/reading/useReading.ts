import { useRef } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { useGet, usePoll } from "../../parts/useGet";

export type ReadingPage = Schemas["ReadingPage"];

interface Place {
  scene?: number | undefined;
  episode?: string | undefined;
}

const SETTLING_POLL_MS = 3000;

/** The page that holds a place. It has labels only if it is of the episode `labelled`. */
export function useReading(wanted: Place, labelled: string | undefined) {
  const last = useRef<{ page: ReadingPage; place: Place } | undefined>(undefined);
  const isWanted = ({ id }: { id: number }) => id === wanted.scene;
  const before = last.current?.page;
  // Going to a scene that is on show loads nothing.
  const place = (before?.scenes.some(isWanted) && last.current?.place) || wanted;
  const episode = wanted.scene
    ? before?.contents.some(isWanted) && before.episode
    : (wanted.episode ?? before?.episodes[0]);
  const labels = labelled !== undefined && labelled === episode;
  const loaded = useGet("reading/", { ...place, labels });
  if (loaded.data) last.current = { page: loaded.data, place };
  const settling = loaded.data?.scenes.some(({ withheld }) => withheld === "settling");
  usePoll(loaded, settling ? SETTLING_POLL_MS : undefined);
  // The old page stays until the new one comes, so that the controls keep the focus.
  return { ...loaded, data: last.current?.page, busy: !loaded.data, labels };
}
