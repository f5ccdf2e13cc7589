import { api, ok, requestTimeout, type Schemas } from "../api/client";
import { allPages } from "../api/pages";
import { type OfferedCast, projectReference } from "../workbench/reference";
import type { Backend, Save, Work } from "./work";

const ANSWER = "/api/v1/projects/{slug}/answers/{answer_id}";
/** Browsers let a request outlive its page only if it is under 64 kB. */
const KEEPALIVE_BYTES = 60_000;

// The schema cannot say that a span has four numbers, or that a draft is never written to.
const asWork = (work: Schemas["Work"]) => work as unknown as Work;

function sending(save: Save) {
  const keepalive = new Blob([JSON.stringify(save)]).size < KEEPALIVE_BYTES;
  return { body: save as unknown as Schemas["Edit"], keepalive, signal: requestTimeout() };
}

/** An annotator's answers in one project. */
export function answersOf(slug: string) {
  const { castOf, guidelines } = projectReference(slug);
  /** As of a version of the text, or of the newest. */
  const get = async (answer_id: number, text_version?: number) => {
    const params = { path: { slug, answer_id }, query: { text_version } };
    const options = { params, signal: requestTimeout() };
    return asWork(await ok(api.GET(`${ANSWER}/`, options)));
  };
  return {
    get,

    async next() {
      const params = { path: { slug }, query: { wait: true } };
      const options = { params, signal: requestTimeout() };
      const { answer, reason, archived } = await ok(
        api.POST("/api/v1/projects/{slug}/answers/next/", options),
      );
      if (answer) return asWork(answer);
      return archived ? "archived" : (reason ?? "no_work");
    },

    backend(answer_id: number, offered?: OfferedCast): Backend {
      const path = { slug, answer_id };
      const params = { path };
      const episode = () =>
        allPages((query) => ok(api.GET(`${ANSWER}/episode/`, { params: { path, query } })));
      return {
        reference: { cast: castOf(offered), guidelines, episode },
        reload: (textVersion) => get(answer_id, textVersion),
        save: (save) => ok(api.PUT(`${ANSWER}/draft/`, { params, ...sending(save) })),
        submit: (save) => ok(api.POST(`${ANSWER}/submit/`, { params, ...sending(save) })),
        reportTime(time, at_work) {
          const body = { ...time, at_work };
          const options = { params, body, keepalive: true, signal: requestTimeout() };
          return ok(api.POST(`${ANSWER}/time/`, options));
        },
        async skip(reason, request) {
          const options = { params, body: { reason, ...request }, signal: requestTimeout() };
          await ok(api.POST(`${ANSWER}/skip/`, options));
        },
        async discard({ tab, sequence }) {
          const options = { params: { path, query: { tab, sequence } }, signal: requestTimeout() };
          return asWork(await ok(api.DELETE(`${ANSWER}/draft/`, options)));
        },
        async reportFault(body) {
          const options = { params, body, keepalive: true, signal: requestTimeout() };
          await ok(api.POST(`${ANSWER}/faults/`, options));
        },
      };
    },
  };
}
