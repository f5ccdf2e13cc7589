import { api, ok, requestTimeout, type Schemas } from "../api/client";
import { allPages } from "../api/pages";
import type { Span } from "../scene/types";
import { type OfferedCast, projectReference } from "../workbench/reference";
import type { Backend, Followed, Moved, Review } from "./review";

const SCENE = "/api/v1/projects/{slug}/scenes/{scene_id}";
const SPANS_A_REQUEST = 1000;

// The schema cannot say that a span has four numbers.
const asReview = (review: Schemas["Review"]) => review as unknown as Review;

/** An expert's view of one project's scenes. */
export function reviewsOf(slug: string) {
  const { castOf, guidelines } = projectReference(slug);
  const about = (scene_id: number) => ({
    params: { path: { slug, scene_id } },
    signal: requestTimeout(),
  });
  const get = (scene: number) => ok(api.GET(`${SCENE}/review/`, about(scene))).then(asReview);
  const follow = async (
    scene: number,
    spans: readonly Span[],
    text_version: number,
  ): Promise<Followed> => {
    const asked = spans.slice(0, SPANS_A_REQUEST);
    const body = { text_version, spans: asked.map((span) => [...span]) };
    const reply = await ok(api.POST(`${SCENE}/spans/`, { ...about(scene), body }));
    const moved = reply.spans as unknown as Moved[];
    const moves = new Map(moved.map((now, index) => [String(asked[index]), now]));
    if (asked.length === spans.length) return { textVersion: reply.text_version, moves };
    const rest = await follow(scene, spans.slice(asked.length), text_version);
    if (rest.textVersion !== reply.text_version) return follow(scene, spans, text_version);
    return { ...rest, moves: new Map([...moves, ...rest.moves]) };
  };
  return {
    get,

    async next(after?: number) {
      const body = after ? { after } : {};
      const options = { params: { path: { slug } }, body, signal: requestTimeout() };
      const { review } = await ok(api.POST("/api/v1/projects/{slug}/queue/next/", options));
      return review ? asReview(review) : null;
    },

    backend(scene: number, offered?: OfferedCast): Backend {
      const { path } = about(scene).params;
      const episode = () =>
        allPages((query) => ok(api.GET(`${SCENE}/episode/`, { params: { path, query } })));
      return {
        reference: { cast: castOf(offered), guidelines, episode },
        get: () => get(scene),
        decide(decisions, revision) {
          const body = { decisions, revision } as unknown as Schemas["Decisions"];
          return ok(api.POST(`${SCENE}/decisions/`, { ...about(scene), body })).then(asReview);
        },
        follow: (spans, textVersion) => follow(scene, spans, textVersion),
        addPerson: (body) => ok(api.POST(`${SCENE}/people/`, { ...about(scene), body })),
        hold: () => ok(api.POST(`${SCENE}/hold/`, about(scene))).then(asReview),
        release: () => ok(api.DELETE(`${SCENE}/hold/`, { ...about(scene), keepalive: true })),
        reopen: () => ok(api.POST(`${SCENE}/reopen/`, about(scene))).then(asReview),
        close: () => ok(api.POST(`${SCENE}/close/`, about(scene))).then(asReview),
      };
    },
  };
}
