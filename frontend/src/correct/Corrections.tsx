import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { when } from "../app/format";
import { changedParts } from "../scene/excerpts";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Empty, Failed, Loading, Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import type { Line } from "./draft";
import { PreviewedForm } from "./PreviewedForm";
import { QuotedLine } from "./QuotedLine";
import { correctionsOf, type StoredCorrection } from "./server";
import "./correct.css";

interface Props {
  slug: string;
  scene: number;
  onClose: () => void;
  /** Called after each undo. The dialog stays open. */
  onCorrected: () => void;
  /** More buttons. */
  children?: ComponentChildren;
}

/** A scene's corrections, newest first. Each can be undone. */
export function CorrectionsDialog({ slug, scene, onClose, onCorrected, children }: Props) {
  const server = correctionsOf(slug, scene);
  const { data, error, reload } = useLoad(server.list);
  const [undoing, setUndoing] = useState<StoredCorrection | null>(null);
  const [undone, setUndone] = useState(false);
  const body = useRef<HTMLDivElement>(null);
  // The button that had the focus has gone.
  useLayoutEffect(() => {
    (body.current?.querySelector<HTMLElement>("[type=submit]") ?? body.current)?.focus();
  }, [undoing]);

  const undo = (correction: StoredCorrection) => {
    setUndone(false);
    setUndoing(correction);
  };
  const onDone = () => {
    setUndoing(null);
    setUndone(true);
    reload();
    onCorrected();
  };
  return (
    <Dialog title={undoing ? "Undo this correction?" : "Corrections"} onClose={onClose}>
      <div ref={body} class="correcting" tabIndex={-1}>
        {undoing ? (
          <PreviewedForm
            call={server.undo(undoing.id)}
            about={undoing.id}
            action="Undo it"
            onDone={onDone}
            onCancel={() => setUndoing(null)}
          >
            <Entry correction={undoing} />
          </PreviewedForm>
        ) : (
          <>
            {undone && <Notice tone="good">The correction is undone.</Notice>}
            {error ? (
              <Failed error={error} title="The corrections did not load" retry={reload} />
            ) : !data ? (
              <Loading />
            ) : data.length ? (
              <ol class="corrections" aria-label="Corrections, newest first">
                {data.map((correction) => (
                  <li key={correction.id}>
                    <Entry correction={correction} onUndo={() => undo(correction)} />
                  </li>
                ))}
              </ol>
            ) : (
              <Empty title="Nothing has been corrected in this scene">
                Corrections of its lines and its title are listed here, and can be undone.
              </Empty>
            )}
            {children && <div class="actions">{children}</div>}
          </>
        )}
      </div>
    </Dialog>
  );
}

function Entry({ correction, onUndo }: { correction: StoredCorrection; onUndo?: () => void }) {
  const { description, username, created_at, undone } = correction;
  const [before, after] = quoted(correction);
  return (
    <div class="correction">
      <p>
        <bdi>{description}</bdi>
        <span class="muted">
          <bdi>{username ?? "Dramatis"}</bdi> · {when(created_at)}
        </span>
      </p>
      {undone ? (
        <span class="badge">Undone</span>
      ) : (
        onUndo && (
          <Button aria-label={`Undo: ${description}`} onClick={onUndo}>
            Undo…
          </Button>
        )
      )}
      {before.length + after.length > 0 && (
        <dl>
          <Lines label="Before" lines={before} />
          <Lines label="After" lines={after} />
        </dl>
      )}
    </div>
  );
}

function quoted({ before, after }: StoredCorrection): [Line[], Line[]] {
  if (before.length !== 1 || after.length !== 1) return [before, after];
  const [old, now] = changedParts(before[0] as Line, after[0] as Line);
  return [[old], [now]];
}

function Lines({ label, lines }: { label: string; lines: readonly Line[] }) {
  return (
    <>
      <dt>{label}</dt>
      <dd>
        {lines.map((line, index) => (
          <QuotedLine key={index} line={line} />
        ))}
        {!lines.length && <span class="muted">No line</span>}
      </dd>
    </>
  );
}
