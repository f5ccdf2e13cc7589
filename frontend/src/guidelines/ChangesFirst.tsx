import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { projectClient } from "../api/projectClient";
import { Button } from "../ui/Button";
import { Failed, Loading } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { Chord } from "../workbench/Keys";
import { PlainPage } from "../workbench/PlainPage";
import { forgetGuidelines } from "../workbench/reference";
import { useListener } from "../workbench/useStore";
import { type Compared, Comparison } from "./Comparison";

interface Props {
  slug: string;
  changed: boolean | undefined;
  /** The editor. It is not there until the changes are read, so no key can reach it. */
  children: ComponentChildren;
}

/** Shows what is new in the guidelines before a scene. Give it a new `key` with each scene. */
export function ChangesFirst({ slug, changed, children }: Props) {
  const [read, setRead] = useState(!changed);
  return read ? children : <Changes slug={slug} onDone={() => setRead(true)} />;
}

function Changes({ slug, onDone }: { slug: string; onDone: () => void }) {
  const client = projectClient(slug);
  const { data, error, reload } = useLoad(() => client.get("guidelines/comparison/"));
  const goOn = () => {
    forgetGuidelines();
    // If this is lost, the changes are shown once more.
    if (data?.new) client.post("guidelines/read/", { version: data.new }).catch(() => {});
    onDone();
  };
  const sameWords = data && !data.passages.length && data.whole_html === null;
  useLayoutEffect(() => {
    if (sameWords) goOn();
  }, [sameWords]);
  return (
    <PlainPage title="Annotate">
      {error ? (
        <Failed error={error} title="The changes to the guidelines did not load" retry={reload} />
      ) : data && !sameWords ? (
        <Shown slug={slug} compared={data} goOn={goOn} />
      ) : (
        <Loading />
      )}
    </PlainPage>
  );
}

function Shown({ slug, compared, goOn }: { slug: string; compared: Compared; goOn: () => void }) {
  const region = useRef<HTMLElement>(null);
  useLayoutEffect(() => region.current?.focus({ preventScroll: true }), []);
  // Neither a key that is still held from the last scene, nor the Ctrl+Enter that submitted it.
  useListener("keydown", (event) => {
    if (event.key !== "Enter" || (event.target as Element).closest?.("a, button")) return;
    event.preventDefault();
    if (!(event.repeat || event.ctrlKey || event.metaKey)) goOn();
  });
  return (
    <section ref={region} class="changes-first" aria-labelledby="changes-first" tabIndex={-1}>
      <header>
        <h2 id="changes-first">The guidelines have changed</h2>
        <p class="muted">
          You last read version {compared.old}, and this is version {compared.new}. Follow it from
          your next scene on.
        </p>
      </header>
      <Comparison compared={compared} />
      <div class="actions">
        <Button kind="primary" aria-keyshortcuts="Enter" onClick={goOn}>
          Go on to the scene
          <span aria-hidden="true">
            <Chord chord="Enter" />
          </span>
        </Button>
        <a href={`/projects/${slug}/guidelines`} target="_blank" rel="noopener">
          Read the whole text in a new tab
        </a>
      </div>
    </section>
  );
}
