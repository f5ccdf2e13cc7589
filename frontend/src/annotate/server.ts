import { api, ok, patience, type Schemas } from "../api/client";
import { allPages } from "../api/pages";
import { projectLibrary } from "../workbench/library";
import type { Backend, Save, Work } from "./work";

/** Browsers let a request outlive its page only if it is under 64 kB. */
const KEEPALIVE_MENTIONS = 300;

// The schema cannot say that a span has four numbers, or that a draft is never written to.
const asWork = (work: Schemas["Work"]) => work as unknown as Work;
const asBody = (save: Save) => save as unknown as Schemas["Edit"];

/** An annotator's answers in one project. */
export function answersOf(slug: string) {
  const library = projectLibrary(slug);
  const get = async (answer_id: number) => {
    const options = { params: { path: { slug, answer_id } }, signal: patience() };
    return asWork(await ok(api.GET("/api/v1/projects/{slug}/answers/{answer_id}/", options)));
  };
  return {
    get,

    async next() {
      const options = { params: { path: { slug } }, signal: patience() };
      const { answer, reason } = await ok(
        api.POST("/api/v1/projects/{slug}/answers/next/", options),
      );
      return answer ? asWork(answer) : (reason ?? "no_work");
    },

    backend(answer_id: number): Backend {
      const params = { path: { slug, answer_id } };
      const episode = () =>
        allPages((query) =>
          ok(
            api.GET("/api/v1/projects/{slug}/answers/{answer_id}/episode/", {
              params: { ...params, query },
            }),
          ),
        );
      const draft = "/api/v1/projects/{slug}/answers/{answer_id}/draft/";
      return {
        library: { ...library, episode },
        reload: () => get(answer_id),
        save(save) {
          const keepalive = save.content.mentions.length < KEEPALIVE_MENTIONS;
          return ok(api.PUT(draft, { params, body: asBody(save), keepalive, signal: patience() }));
        },
        submit(save) {
          const options = { params, body: asBody(save), signal: patience() };
          return ok(api.POST("/api/v1/projects/{slug}/answers/{answer_id}/submit/", options));
        },
        async skip(reason) {
          const options = { params, body: { reason }, signal: patience() };
          await ok(api.POST("/api/v1/projects/{slug}/answers/{answer_id}/skip/", options));
        },
        discard: async () => asWork(await ok(api.DELETE(draft, { params, signal: patience() }))),
      };
    },
  };
}
