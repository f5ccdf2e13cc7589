import type { Schemas } from "../../../api/client";
import { number } from "../../format";
import { Figures, Section } from "../../parts/Page";
import { useProject } from "../../project";
import { AsOf } from "../Report";
import { Shares } from "./Shares";

type Route = Exclude<keyof Schemas["Resolution"], "disputed">;

export const SETTLING_ROUTES: Record<Route, [name: string, colour: string]> = {
  agreed: ["The annotators agreed", "hue-2"],
  union: ["Plural answers were united", "hue-0"],
  model: ["An annotator and the checking model agreed", "hue-1"],
  majority: ["A majority agreed", "hue-5"],
  single: ["Only one annotator", "hue-6"],
  expert: ["An expert decided", "hue-3"],
  imported: ["Imported with the text", "hue-none"],
};

interface Props {
  agreement: Schemas["Agreement"];
  progress: Schemas["Progress"];
}

export function Settled({ agreement, progress }: Props) {
  const { href } = useProject();
  const parts = Object.entries(SETTLING_ROUTES)
    .map(([how, [name, colour]]) => ({
      name,
      colour,
      count: agreement.resolution[how as Route] ?? 0,
    }))
    .filter(({ count }) => count > 0);
  return (
    <Section title="How labels were settled" actions={<a href={href("dashboard/audit")}>Audit</a>}>
      <Figures
        items={[
          ["Labels", number(progress.labels)],
          ["Plurals among them", number(progress.plural_labels)],
          ["Open disputes", number(progress.open_disputes)],
        ]}
      />
      <AsOf {...agreement} />
      {parts.length ? (
        <Shares parts={parts} />
      ) : (
        <p class="note">A scene's labels are settled once it has all its answers.</p>
      )}
    </Section>
  );
}
