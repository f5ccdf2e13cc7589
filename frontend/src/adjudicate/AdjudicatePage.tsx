import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { goSignIn, signedOut } from "../api/client";
import type { Span } from "../scene/types";
import { Button } from "../ui/Button";
import { Empty, Failed, Loading } from "../ui/States";
import { Outside } from "../workbench/Outside";
import { Adjudicator } from "./Adjudicator";
import type { Review } from "./review";
import { reviewsOf } from "./server";

interface Props {
  slug: string;
  /** Null takes the next scene that waits. */
  sceneId: number | null;
  span: Span | null;
}

type View = { turn: number; review?: Review | null; held?: boolean; error?: unknown };

export function AdjudicatePage({ slug, sceneId, span }: Props) {
  const reviews = useMemo(() => reviewsOf(slug), [slug]);
  const [{ turn, review, held = false, error }, setView] = useState<View>({ turn: 0 });
  const home = `/projects/${slug}`;

  const next = async (after?: number) => {
    const review = await reviews.next(after);
    history.replaceState(
      null,
      "",
      review ? `${home}/scenes/${review.scene.id}` : `${home}/adjudicate`,
    );
    setView((view) => ({ turn: view.turn + 1, review, held: true }));
  };
  const load = async () => {
    try {
      if (sceneId === null || turn > 0) await next();
      else setView({ turn, review: await reviews.get(sceneId) });
    } catch (error) {
      if (signedOut(error)) goSignIn();
      else setView({ turn, error });
    }
  };
  useLayoutEffect(() => void load(), []);

  if (review) {
    const backend = reviews.backend(review.scene.id);
    const onNext = async () => {
      await backend.release();
      await next(review.scene.id);
    };
    return (
      <Adjudicator
        key={turn}
        review={review}
        backend={backend}
        span={turn ? null : span}
        held={held}
        onNext={onNext}
      />
    );
  }

  const links = (
    <>
      <a class="button" href={`${home}/queue`}>
        The queue
      </a>
      <a class="button" href={home}>
        The project
      </a>
    </>
  );
  return (
    <Outside title="Adjudicate">
      {error ? (
        <Failed error={error} title="The scene did not load" retry={load} actions={links} />
      ) : review === null ? (
        <Empty
          title="Nothing is waiting for you"
          actions={
            <>
              <Button kind="primary" onClick={load}>
                Look again
              </Button>
              {links}
            </>
          }
        >
          Scenes come here when annotators disagree, flag a mention, or a label is drawn for an
          audit.
        </Empty>
      ) : (
        <Loading />
      )}
    </Outside>
  );
}
