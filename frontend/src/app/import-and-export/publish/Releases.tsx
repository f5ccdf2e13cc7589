import { useState } from "preact/hooks";
import { api, ok, type Schemas } from "../../../api/client";
import { Empty } from "../../../ui/States";
import { type Loaded, useLoad } from "../../../ui/useLoad";
import { count } from "../../../ui/words";
import { when } from "../../format";
import { Await } from "../../parts/Await";
import { Copyable } from "../../parts/Copyable";
import { Section } from "../../parts/Page";
import { useProject } from "../../project";
import { Bundle } from "./Bundle";

type Release = Schemas["ReleaseSummary"];

export function Releases({ loaded }: { loaded: Loaded<Release[]> }) {
  const { archived } = useProject();
  return (
    <div id="releases" tabIndex={-1}>
      <Section
        title="Releases"
        lead="Download a release, and upload it where you publish, such as Zenodo or the Hugging Face Hub. Its answers are under pseudonyms, and it holds no notes or threads."
      >
        <Await loaded={loaded}>
          {(releases) =>
            releases.length ? (
              releases.map((release, index) => (
                <OneRelease key={release.name} release={release} newest={!index} />
              ))
            ) : (
              <Empty title="No releases yet">
                {archived
                  ? "To freeze one, unarchive the project first."
                  : "The first one appears here once you have frozen it."}
              </Empty>
            )
          }
        </Await>
      </Section>
    </div>
  );
}

function OneRelease({ release, newest }: { release: Release; newest: boolean }) {
  const bundles = [...release.bundles].sort((a, b) => +b.with_text - +a.with_text);
  const [open, setOpen] = useState(newest);
  return (
    <article class="release" aria-label={`Release ${release.name}`}>
      <header>
        <h3 class="name">{release.name}</h3>
        <span class="muted">
          {count(release.scenes, "scene")} and {count(release.mentions, "mention")}, frozen on{" "}
          {when(release.created_at)}
        </span>
      </header>
      <ul class="downloads">
        {bundles.map((bundle) => (
          <Bundle key={bundle.file} name={release.name} bundle={bundle} />
        ))}
      </ul>
      <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Load and cite</summary>
        {open && <LoadAndCite name={release.name} />}
      </details>
    </article>
  );
}

function LoadAndCite({ name }: { name: string }) {
  const { slug } = useProject();
  const params = { path: { slug, name } };
  const loaded = useLoad(() => ok(api.GET("/api/v1/projects/{slug}/releases/{name}/", { params })));
  return (
    <Await loaded={loaded}>
      {({ citation }) => (
        <>
          <Copyable
            label="Load it in Python"
            value={`import datasets; corpus = datasets.load_dataset("./${slug}-${name}")`}
            hint="The path is that of the unpacked zip file."
          />
          <Copyable
            label="Cite it (BibTeX)"
            value={citation.trim()}
            rows={Math.min(citation.split("\n").length, 12)}
          />
        </>
      )}
    </Await>
  );
}
