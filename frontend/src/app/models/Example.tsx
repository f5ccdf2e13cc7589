import type { Schemas } from "../../api/client";
import { list } from "../../ui/words";
import { entityName, percent } from "../format";
import { SceneLink } from "../parts/SceneLink";
import type { Column } from "../parts/Table";

type Example = Schemas["Example"];

function people(names: string[]): string {
  return list(names.map(entityName)) || "Nobody";
}

/** A mention in its sentence, with its label beside what a model made of it. */
export const EXAMPLE_COLUMNS: Column<Example>[] = [
  {
    title: "Mention",
    cell: ({ scene, span, speakers, before, words, after }) => (
      <>
        <p class="quote" dir="auto">
          {speakers.length > 0 && <span class="muted">{people(speakers)}: </span>}
          {before} <mark>{words}</mark> {after}
        </p>
        <SceneLink scene={scene} span={span} />
      </>
    ),
  },
  { title: "Label", cell: ({ label }) => people(label) },
  { title: "The model says", cell: ({ predicted }) => people(predicted) },
  { title: "Confidence", kind: "number", cell: ({ confidence }) => percent(confidence) },
];
