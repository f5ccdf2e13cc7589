import type { ComponentChildren } from "preact";
import type { Schemas } from "../../../api/client";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Figures, Section } from "../../parts/Page";
import { useProject } from "../../project";
import { Shares } from "./Shares";

interface Props {
  progress: Schemas["Progress"];
  actions?: ComponentChildren;
}

export function Progress({ progress, actions }: Props) {
  const { href, canChange } = useProject();
  const finished = progress.complete === progress.scenes && !progress.settling;
  return (
    <Section title="Progress" actions={actions}>
      <Figures
        items={[
          ["Scenes", number(progress.scenes)],
          ["Answers", number(progress.answers)],
        ]}
      />
      <Shares
        parts={[
          { name: "Complete", count: progress.complete, colour: "hue-2" },
          { name: "Disputed", count: progress.disputed, colour: "hue-1" },
          { name: "Partly answered", count: progress.partly_answered, colour: "hue-0" },
          { name: "No answers yet", count: progress.unanswered, colour: "line" },
        ]}
      />
      {finished && canChange("admin") && (
        <p class="note">
          Every scene is complete. <a href={href("publish")}>Publish the corpus</a> as a release
          that others can load and cite.
        </p>
      )}
      {progress.settling > 0 && (
        <p class="note">
          {count(progress.settling, "scene")} still to be settled again after a change, so these
          figures will move.
        </p>
      )}
    </Section>
  );
}
