/** Decisions that are still in this browser, in scenes other than the one on the page. */
import { useState } from "preact/hooks";
import { api, ok } from "../api/client";
import { Button } from "../ui/Button";
import { Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { count, sceneName } from "../ui/words";
import { ConfirmDialog } from "../workbench/ConfirmDialog";
import { discard, type Entry, withDecisions } from "./localDecisions";

/** Those of whoever is signed in: experts may share a browser. */
export async function unsentIn(slug: string, except?: number): Promise<Entry[]> {
  const entries = withDecisions(slug).filter(({ scene }) => scene.id !== except);
  if (!entries.length) return [];
  const { user } = await ok(api.GET("/api/v1/session/"));
  return entries.filter(({ expert }) => expert === user?.username);
}

export function UnsentNotices({ slug, except }: { slug: string; except?: number }) {
  const { data = [], reload } = useLoad(() => unsentIn(slug, except), slug);
  return (
    <>
      {data.map((entry) => (
        <Notice
          key={entry.key}
          tone="warn"
          actions={
            <>
              <a class="button" href={`/projects/${slug}/scenes/${entry.scene.id}`}>
                Open the scene
              </a>
              <DiscardButton
                onDiscard={() => {
                  discard(entry);
                  reload();
                }}
              />
            </>
          }
        >
          This browser keeps {count(entry.unsaved.length + entry.conflicts.length, "decision")} of
          yours on <bdi>{sceneName(entry.scene, "episode")}</bdi>, not saved yet.
        </Notice>
      ))}
    </>
  );
}

export function DiscardButton({ onDiscard }: { onDiscard: () => void }) {
  const [asking, ask] = useState(false);
  return (
    <>
      <Button onClick={() => ask(true)}>Discard…</Button>
      {asking && (
        <ConfirmDialog
          title="Discard the decisions that are not saved?"
          action="Discard them"
          onConfirm={onDiscard}
          onClose={() => ask(false)}
        >
          They exist only in this browser, and cannot be brought back.
        </ConfirmDialog>
      )}
    </>
  );
}
