import type { Schemas } from "../../../api/client";
import { NONE, number, percent } from "../../format";

export type Annotator = Schemas["AnnotatorQuality"];
/** The API calls an annotator's alerts `flags`. */
type Alert = Annotator["flags"][number];

const ALERTS: Record<Alert, string> = {
  inaccurate: "Low accuracy",
  confirms: "Only confirms",
  speaker: "Always the speaker",
  fast: "Very fast",
};

export const STATUSES: Record<Annotator["status"], string> = {
  working: "",
  qualifying: "Yet to qualify",
  pilot: "In the pilot",
  done: "Done",
  paused: "Paused",
  failed: "Did not qualify",
  excluded: "Excluded",
  removed: "Removed",
  screened_out: "Screened out",
  no_work: "No work left",
};

/** Each measure: its name, what it counts, and the alert that it can raise. */
export const MEASURES = {
  checks: ["Check accuracy", "Mentions exactly right in check scenes.", "inaccurate"],
  peers: [
    "Agrees with peers",
    "The same people as another annotator, where both marked the words.",
  ],
  experts: ["Agrees with experts", "Mostly disputed mentions, so about half is ordinary."],
  confirmed_wrong: [
    "Confirms wrong suggestions",
    "Of the wrong suggestions in check scenes.",
    "confirms",
  ],
  changed: ["Changes suggestions", "Of all the suggestions that they were shown.", "confirms"],
  speaker: ["Picks the speaker", "Of mentions other than words for “I”.", "speaker"],
} as const satisfies Record<string, readonly [string, string, Alert?]>;

export type Measure = keyof typeof MEASURES;

export function nameOf({ participant, username }: Annotator): string {
  return participant ?? username;
}

export function hasAlert({ flags, status, scenes_in_common }: Annotator): boolean {
  return (flags.length > 0 || scenes_in_common > 0) && status !== "excluded";
}

interface FigureProps {
  shown: string;
  sample: number;
  alarming?: boolean;
}

/** A figure, with the size of its sample under it. */
function Figure({ shown, sample, alarming }: FigureProps) {
  if (!sample) return <>{NONE}</>;
  return (
    <>
      <span class={alarming ? "alarming" : undefined}>{shown}</span>{" "}
      <span class="subline">of {number(sample)}</span>
    </>
  );
}

export function Share({ of, alarming }: { of: Schemas["Measured"]; alarming?: boolean }) {
  return <Figure shown={percent(of.value)} sample={of.total} alarming={alarming} />;
}

export function MeasureOf({ person, measure }: { person: Annotator; measure: Measure }) {
  const alert = (MEASURES[measure] as readonly string[])[2];
  return <Share of={person[measure]} alarming={person.flags.some((one) => one === alert)} />;
}

export function Speed({ person }: { person: Annotator }) {
  return (
    <Figure
      shown={`${person.seconds_per_mention?.toFixed(1)} s`}
      sample={person.timed_mentions}
      alarming={person.flags.includes("fast")}
    />
  );
}

export function Badges({ person }: { person: Annotator }) {
  const { status, flags } = person;
  const stopped = ["paused", "failed", "excluded", "screened_out"].includes(status);
  const shared = person.scenes_in_common ? "badge bad" : "badge";
  return (
    <div class="badges">
      {STATUSES[status] && <span class={stopped ? "badge warn" : "badge"}>{STATUSES[status]}</span>}
      {flags.map((alert) => (
        <span key={alert} class="badge bad">
          {ALERTS[alert]}
        </span>
      ))}
      {person.same_browser.count > 0 && <span class={shared}>Shared browser</span>}
      {person.same_network.count > 0 && <span class={shared}>Shared network</span>}
    </div>
  );
}
