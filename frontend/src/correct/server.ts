import type { Schemas } from "../api/client";
import { projectClient, type Reply, type Row } from "../api/projectClient";
import type { Correction } from "./draft";

export type EditableText = Reply<`scenes/${number}/text/`>;
export type StoredCorrection = Row<`scenes/${number}/corrections/`>;
export type FaultReport = Row<"faults/">;

/** A request that only says what it would affect if `preview` is true. */
export type Previewable = (preview: boolean) => Promise<Schemas["Effects"]>;

/** One scene's text and corrections. None of it shows a label. */
export function correctionsOf(slug: string, scene: number) {
  const client = projectClient(slug);
  return {
    text: () => client.get(`scenes/${scene}/text/`),
    list: () => client.all(`scenes/${scene}/corrections/`),

    correct(correction: Correction, text_version: number, fault?: number): Previewable {
      const body = { ...correction, text_version, ...(fault && { fault }) };
      return (preview) => client.post(`scenes/${scene}/corrections/`, { ...body, preview });
    },

    undo(correction: number): Previewable {
      return (preview) => client.post(`corrections/${correction}/undo/`, { preview });
    },

    /** Where a line of an older version is now, to judge by its first word. */
    async lineNow(line: number, text_version: number): Promise<number> {
      const reply = await client
        .post(`scenes/${scene}/spans/`, { text_version, spans: [[line, 0, 0, 1]] })
        .catch(() => null);
      return reply?.spans[0]?.span?.[0] ?? line;
    },
  };
}
