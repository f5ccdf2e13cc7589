import { useLayoutEffect, useRef } from "preact/hooks";
import { byId, groupInWords } from "../scene/groups";
import type { SceneText } from "../scene/types";
import { Button } from "../ui/Button";
import { Empty, Failed, Loading } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { nameInEpisode } from "../ui/words";
import type { Sheet } from "./commands";
import type { Reference } from "./reference";
import type { UiState } from "./uiState";

const TITLES: Record<Sheet, string> = {
  guidelines: "Guidelines",
  episode: "Episode",
  cast: "Cast",
};

interface Props {
  reference: Reference;
  scene: SceneText;
}

/** What one may look up, beside the text. Labelling goes on while it is open. */
export function SideSheet({ sheet, ui, ...props }: Props & { sheet: Sheet; ui: UiState }) {
  const Content = { guidelines: Guidelines, episode: Episode, cast: Cast }[sheet];
  return (
    <aside class="sheet" aria-label="Reference">
      <div class="sheet-tabs">
        {(Object.keys(TITLES) as Sheet[]).map((one) => (
          <Button
            key={one}
            kind="quiet"
            aria-pressed={one === sheet}
            onClick={() => ui.sheet.update(() => one)}
          >
            {TITLES[one]}
          </Button>
        ))}
        <Button kind="quiet" class="symbol" aria-label="Close" onClick={ui.closeSheet}>
          ✕
        </Button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section key={sheet} class="sheet-body" aria-label={TITLES[sheet]} tabIndex={0}>
        <Content {...props} />
      </section>
    </aside>
  );
}

function Guidelines({ reference }: Props) {
  const { data, error, reload } = useLoad(reference.guidelines);
  if (error) return <Failed error={error} retry={reload} />;
  if (data === undefined) return <Loading />;
  if (!data.trim()) return <Empty title="No guidelines yet">Ask the project's admin.</Empty>;
  return <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: data }} />;
}

function Episode({ reference, scene }: Props) {
  const { data, error, reload } = useLoad(reference.episode);
  const marker = useRef<HTMLParagraphElement>(null);
  // The end of the scene before is what one most often wants.
  useLayoutEffect(() => marker.current?.scrollIntoView({ block: "end" }), [data]);
  if (error) return <Failed error={error} retry={reload} />;
  if (!data) return <Loading />;
  if (data.length < 2) return <Empty title="This is the episode's only scene" />;
  const index = data.findIndex(({ id }) => id === scene.id);
  return data.map(({ id, lines, ...heading }, position) =>
    id === scene.id ? (
      <p key={id} ref={marker} class="sheet-here">
        <bdi>{nameInEpisode(heading)}</bdi> is the one you have open
      </p>
    ) : (
      <details key={id} open={position === index - 1}>
        <summary>
          <bdi>{nameInEpisode(heading)}</bdi>
        </summary>
        {lines.map(({ speakers, text }, line) => (
          <p key={line} dir="auto">
            {speakers.length > 0 && <b>{speakers.join(", ")}: </b>}
            {text}
          </p>
        ))}
      </details>
    ),
  );
}

function Cast({ reference }: Props) {
  const { data, error, reload } = useLoad(reference.cast);
  if (error) return <Failed error={error} retry={reload} />;
  if (!data) return <Loading />;
  if (!data.length) return <Empty title="No cast yet">Add people as you meet them.</Empty>;
  const primaryFirst = data.toSorted((a, b) => +(b.kind === "primary") - +(a.kind === "primary"));
  const known = byId(data);
  return (
    <ul class="cast">
      {primaryFirst.map((one) => (
        <li key={one.id} dir="auto">
          <b>{one.name}</b>
          {one.aliases.length > 0 && <span class="muted"> · {one.aliases.join(", ")}</span>}
          {groupInWords(one, known) && <span class="muted"> · {groupInWords(one, known)}</span>}
          {one.description && <div class="muted">{one.description}</div>}
        </li>
      ))}
    </ul>
  );
}
