import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { goSignIn, signedOut } from "../api/client";
import { InboxLink } from "../feedback/InboxLink";
import { ChangesFirst } from "../guidelines/ChangesFirst";
import { Button } from "../ui/Button";
import { Empty, Failed, Loading, Notice } from "../ui/States";
import { PlainPage } from "../workbench/PlainPage";
import { openSceneName } from "../workbench/Workbench";
import { workToOpen } from "./corrections";
import { Editor, type Outcome } from "./Editor";
import { answersOf } from "./server";
import { useStudyProgress } from "./studyProgress";
import type { Work } from "./work";

const NO_WORK = {
  no_work: [
    "No scene is waiting for you",
    "Thank you. More may come when others stop or new scenes are added.",
  ],
  paused: ["Your work here is paused", "Ask the project's admin. All that you submitted is kept."],
  archived: [
    "This project is archived",
    "Nothing in it can change. You can still read your scenes.",
  ],
  quota: ["You have done all your scenes", "Thank you. You can still look at them."],
  revised: ["Your changes are submitted", "The earlier version is kept too."],
} as const;

const EXPLAIN_AFTER_MS = 2000;

type Shown = Work | keyof typeof NO_WORK;
type View = {
  loadCount: number;
  shown?: Shown;
  error?: unknown;
  retry?: () => void;
  news?: ComponentChildren;
};

/** Gives the annotator one scene after another. */
export function AnnotatePage({ slug, answerId }: { slug: string; answerId: number | null }) {
  const answers = useMemo(() => answersOf(slug), [slug]);
  const [{ loadCount, shown, error, retry, news }, setView] = useState<View>({ loadCount: 0 });
  const home = `/projects/${slug}`;
  const progress = useStudyProgress(
    slug,
    loadCount,
    typeof shown === "string" && shown !== "revised",
  );

  const show = async (load: () => Promise<Shown>, news?: ComponentChildren) => {
    try {
      const found = await load();
      const shown =
        typeof found === "string"
          ? found
          : await workToOpen(found, (textVersion) => answers.get(found.id, textVersion));
      history.replaceState(
        null,
        "",
        `${home}/annotate${typeof shown === "string" ? "" : `/${shown.id}`}`,
      );
      setView((view) => ({ loadCount: view.loadCount + 1, shown, news }));
    } catch (error) {
      if (signedOut(error)) goSignIn();
      else setView(({ loadCount }) => ({ loadCount, error, retry: () => show(load, news), news }));
    }
  };
  useLayoutEffect(() => {
    void show(answerId === null ? answers.next : () => answers.get(answerId));
  }, []);

  if (typeof shown === "object") {
    const onDone = (outcome: Outcome) => {
      const name = openSceneName(shown.scene);
      if (outcome.kind === "discarded") return show(async () => outcome.work);
      if (outcome.kind === "skipped") return show(answers.next, `Skipped ${name}.`);
      // Someone who came to correct an old answer has not asked for a new scene.
      if (shown.status === "submitted" || shown.status === "revising")
        return show(async () => "revised");
      const extra =
        outcome.standing === "extra" &&
        " Others had finished it, so it is kept as an extra answer.";
      return show(
        answers.next,
        <>
          ✓ Submitted <a href={`${home}/annotate/${shown.id}`}>{name}</a>.{extra}
        </>,
      );
    };
    return (
      <ChangesFirst key={loadCount} slug={slug} changed={shown.guidelines_changed}>
        <Editor
          work={shown}
          backend={answers.backend(shown.id, shown.cast)}
          onDone={onDone}
          news={progress ? [news, " ", progress] : news}
          inbox={<InboxLink slug={slug} />}
        >
          {() =>
            isUnassisted(shown) && (
              <Notice>
                This scene comes without suggested people. That is normal: choose each one yourself.
              </Notice>
            )
          }
        </Editor>
      </ChangesFirst>
    );
  }

  const links = (
    <>
      <a class="button" href={`${home}/my-scenes`}>
        My scenes
      </a>
      <a class="button" href={home}>
        The project
      </a>
    </>
  );
  return (
    <PlainPage title="Annotate">
      {(news || shown) && (
        <p class="last-scene" role="status">
          {news}
          {shown && <InboxLink key={loadCount} slug={slug} />}
        </p>
      )}
      {retry ? (
        <Failed error={error} title="The scene did not load" retry={retry} actions={links} />
      ) : shown ? (
        <Empty
          title={NO_WORK[shown][0]}
          actions={
            <>
              <Button kind="primary" onClick={() => show(answers.next)}>
                {shown === "revised" ? "Label a new scene" : "Look again"}
              </Button>
              {links}
            </>
          }
        >
          {NO_WORK[shown][1]}
        </Empty>
      ) : (
        <Waiting forNext={answerId === null} />
      )}
    </PlainPage>
  );
}

/** The server holds a new scene back while its suggestions are being made. */
function Waiting({ forNext }: { forNext: boolean }) {
  const [long, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), EXPLAIN_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <Loading>
      {long && forNext
        ? "Still loading. Just after an import, the first suggestions take up to 15 seconds."
        : undefined}
    </Loading>
  );
}

/** It goes by what the annotator can see anyway, so it tells no check scene from another. */
function isUnassisted({ status, suggested, asked }: Work): boolean {
  return status === "open" && !asked && !suggested.mentions.some(({ entities }) => entities.length);
}
