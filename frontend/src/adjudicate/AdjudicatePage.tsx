import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { goSignIn, signedOut } from "../api/client";
import type { Span } from "../scene/types";
import { Failed, Loading } from "../ui/States";
import { PlainPage } from "../workbench/PlainPage";
import { Adjudicator } from "./Adjudicator";
import * as localDecisions from "./localDecisions";
import { NothingNext } from "./NothingNext";
import type { Review } from "./review";
import { reviewsOf } from "./server";
import { UnsentNotices, unsentIn } from "./Unsent";

interface Props {
  slug: string;
  /** Null takes the next scene that waits. */
  sceneId: number | null;
  span: Span | null;
}

interface View {
  loadCount: number;
  review?: Review | null;
  /** What this browser kept for an older text of the scene, moved to the review's. */
  moved?: localDecisions.Entry[];
  held?: boolean;
  /** The scene just left. */
  left?: number | undefined;
  error?: unknown;
}

export function AdjudicatePage({ slug, sceneId, span }: Props) {
  const reviews = useMemo(() => reviewsOf(slug), [slug]);
  const [{ loadCount, review, moved = [], held = false, left, error }, setView] = useState<View>({
    loadCount: 0,
  });
  const home = `/projects/${slug}`;

  const opened = async (review: Review | null) =>
    review ? localDecisions.follow(review, reviews.backend(review.scene.id)) : { review };
  /** A scene that has become free for decisions that this browser still keeps. */
  const resume = async (except?: number) => {
    for (const { scene } of await unsentIn(slug, except)) {
      const review = await reviews.get(scene.id).catch(() => null);
      if (review?.can_decide) return review;
    }
    return null;
  };
  const next = async (left?: number) => {
    const resumed = await resume(left);
    const found = await opened(resumed ?? (await reviews.next(left)));
    const { review } = found;
    history.replaceState(
      null,
      "",
      review ? `${home}/scenes/${review.scene.id}` : `${home}/adjudicate`,
    );
    setView((view) => ({ loadCount: view.loadCount + 1, ...found, held: !resumed, left }));
  };
  const load = async () => {
    try {
      if (sceneId === null || loadCount > 0) await next();
      else setView({ loadCount, ...(await opened(await reviews.get(sceneId))) });
    } catch (error) {
      if (signedOut(error)) goSignIn();
      else setView({ loadCount, error });
    }
  };
  useLayoutEffect(() => void load(), []);

  if (review) {
    const backend = reviews.backend(review.scene.id, review.cast);
    const onNext = async () => {
      await backend.release();
      await next(review.scene.id);
    };
    return (
      <Adjudicator
        key={loadCount}
        review={review}
        moved={moved}
        backend={backend}
        span={loadCount ? null : span}
        held={held}
        onNext={onNext}
      >
        <UnsentNotices slug={slug} except={review.scene.id} />
      </Adjudicator>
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
    <PlainPage title="Adjudicate">
      {review !== undefined && <UnsentNotices key={`unsent ${loadCount}`} slug={slug} />}
      {error ? (
        <Failed error={error} title="The scene did not load" retry={load} actions={links} />
      ) : review === null ? (
        <NothingNext key={loadCount} slug={slug} left={left} onLookAgain={load} links={links} />
      ) : (
        <Loading />
      )}
    </PlainPage>
  );
}
