import type { Schemas } from "../../api/client";
import { entityNames, percent } from "../format";
import { Quote } from "../parts/Quote";
import { SceneLink } from "../parts/SceneLink";
import type { Column } from "../parts/Table";

type Example = Schemas["Example"];

function people(names: string[]): string {
  return entityNames(names) || "Nobody";
}

/** A mention in its sentence, with its label beside what a model made of it. */
export const EXAMPLE_COLUMNS: Column<Example>[] = [
  {
    title: "Mention",
    cell: ({ scene, span, speakers, before, words, after }) => (
      <>
        <Quote {...{ speakers, before, words, after }} />
        <SceneLink scene={scene} span={span} />
      </>
    ),
  },
  { title: "Label", cell: ({ label }) => people(label) },
  { title: "The model says", cell: ({ predicted }) => people(predicted) },
  { title: "Confidence", kind: "number", cell: ({ confidence }) => percent(confidence) },
];
