import type { Schemas } from "../../api/client";
import { MODEL_CHOICE } from "../models/words";

export type Settings = Schemas["Settings"];

export type Setting = { name: keyof Settings; label: string; hint?: string } & (
  | { kind: "text"; required?: boolean }
  | { kind: "check" | "percent" }
  | { kind: "number"; min: number; max: number }
  | { kind: "choices"; options: Record<string, [label: string, hint: string]>; others?: string }
);

/** Shown only while a model checks. */
export const CHECKING: Setting[] = [
  {
    name: "model_audit",
    kind: "percent",
    label: "Labels resting on the model that experts audit (%)",
    hint: "One annotator and the model can make the same mistake. Only audits show how often.",
  },
  {
    name: "double_share",
    kind: "percent",
    label: "Scenes that get full answers from every annotator anyway (%)",
    hint: "This matters where the model is the second annotator. Agreement is measured on these and on the held-out scenes.",
  },
];

/** Every setting in plain words. docs/admins.md gives each one's name in the API. */
export const SECTIONS: Record<string, Setting[]> = {
  Project: [
    {
      name: "name",
      kind: "text",
      required: true,
      label: "Name",
      hint: "The project's address stays the same, so links keep working.",
    },
  ],
  "Handing out scenes": [
    {
      name: "overlap",
      kind: "number",
      min: 1,
      max: 10,
      label: "Annotators for each scene",
      hint: "Two let you measure agreement. With one, that answer becomes the labels. With three or more, a majority settles it.",
    },
    {
      name: "order",
      kind: "choices",
      label: "Order",
      others: "Other orders",
      options: {
        story: ["Story order", "Easiest to follow for annotators."],
        least_sure: [
          "Least sure first",
          "The scenes on which the model has least confidence. In our trials it saved no work.",
        ],
      },
    },
    {
      name: "lease_minutes",
      kind: "number",
      min: 1,
      max: 10_080,
      label: "Minutes that an idle annotator keeps a scene",
      hint: "After that it can go to someone else. Their draft is kept.",
    },
  ],
  Settling: [
    {
      name: "union_audit",
      kind: "percent",
      label: "United labels that experts audit (%)",
      hint: "These spot checks show whether uniting is safe for your text. They hold nothing up.",
    },
    {
      name: "agreed_audit",
      kind: "percent",
      label: "Agreed labels that experts audit (%)",
      hint: "Two people can confirm the same wrong suggestion.",
    },
    {
      name: "self_review",
      kind: "check",
      label: "One person may annotate and adjudicate the same scene",
      hint: "For a tiny team. They may then see others' answers before giving their own.",
    },
    {
      name: "feedback",
      kind: "check",
      label: "Show annotators where their answers differ from the labels",
      hint: "Once a scene is complete and their answer is locked, they can step through the differences, with the experts' notes. They see nobody else's answer. Study workers never get it.",
    },
  ],
  "Checking annotators": [
    {
      name: "newcomer_check_rate",
      kind: "percent",
      label: "Check scenes among an annotator's first ten (%)",
      hint: "Nothing is checked until an expert has chosen check scenes. An alert about an annotator takes at least two.",
    },
    { name: "check_rate", kind: "percent", label: "Check scenes after that (%)" },
    {
      name: "min_accuracy",
      kind: "percent",
      label: "Raise an alert if check accuracy is clearly below (%)",
    },
    {
      name: "auto_pause",
      kind: "check",
      label: "Pause anyone whose check scenes raise an alert",
      hint: "For low accuracy, for confirming wrong suggestions, or for always picking the speaker. Their answers count until you exclude them.",
    },
    {
      name: "qualification_scenes",
      kind: "number",
      min: 0,
      max: 20,
      label: "Check scenes that a newcomer must pass first",
      hint: "With 0 there is no qualification. Those who are already at work are spared it.",
    },
    { name: "pass_mark", kind: "percent", label: "Pass mark (% of mentions right)" },
  ],
  Suggestions: [
    {
      name: "suggest_to",
      kind: "choices",
      label: "Who sees suggested people",
      options: {
        all: ["Every annotator", "The fastest, but people tend to confirm what they are shown."],
        first: [
          "Only a scene's first annotator",
          "The second answer stays independent of the model.",
        ],
        none: ["Nobody", "The slowest, and free of the model's bias."],
      },
    },
    {
      name: "mark_spans",
      kind: "check",
      label: "Mark likely mentions for those who see no suggested people",
      hint: "This includes everyone in held-out scenes. If it is off, they mark every mention themselves.",
    },
    {
      name: "threshold",
      kind: "percent",
      label: "Least confidence for suggesting people (%)",
      hint: "Below it the words are marked, but nobody is suggested.",
    },
  ],
  Training: [
    {
      name: "retrain_after",
      kind: "number",
      min: 0,
      max: 100_000,
      label: "Retrain after this many newly completed scenes",
      hint: "With 0, training starts only when you ask for it.",
    },
    {
      ...MODEL_CHOICE,
      kind: "choices",
      hint: "What is trained, unless you choose another for one run.",
    },
    {
      name: "encoder",
      kind: "text",
      label: "Encoder",
      hint: "A Hugging Face model's name, or a folder on the server. It is downloaded when first needed. The default follows the project's language. Leave it empty to train without one. Only a site admin can change it.",
    },
    {
      name: "keep_versions",
      kind: "number",
      min: 1,
      max: 100,
      label: "Versions to keep",
      hint: "Older ones keep their scores, but can no longer be activated.",
    },
  ],
};
