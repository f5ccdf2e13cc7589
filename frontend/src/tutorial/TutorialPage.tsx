import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Draft } from "../annotate/draft";
import { Editor } from "../annotate/Editor";
import type { Backend, Save, Work } from "../annotate/work";
import { api, goSignIn, ok, signedOut } from "../api/client";
import { Button } from "../ui/Button";
import { Empty, Failed, Loading } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { projectLibrary } from "../workbench/library";
import { Outside } from "../workbench/Outside";
import { LESSONS, type Lesson } from "./lessons";
import { CAST, judge, prepare, solution, type Verdict, workOf } from "./practice";
import "./tutorial.css";

interface Progress {
  step: number;
  seconds: number;
}

/** Practice scenes in the real editor. Nothing of them is sent but the time that they took. */
export function TutorialPage({ slug }: { slug: string }) {
  const loaded = useLoad(() =>
    ok(api.GET("/api/v1/projects/{slug}/", { params: { path: { slug } } })),
  );
  // In the browser's history, so that a reload stays at the same step.
  const [progress, setProgress] = useState<Progress>(history.state ?? { step: 0, seconds: 0 });
  useLayoutEffect(() => {
    if (signedOut(loaded.error)) goSignIn();
  }, [loaded.error]);
  if (!loaded.data) {
    return (
      <Outside title="Tutorial">
        {loaded.error ? <Failed error={loaded.error} retry={loaded.reload} /> : <Loading />}
      </Outside>
    );
  }
  const { step, seconds } = progress;
  const lesson = LESSONS[step];
  if (!lesson) return <Done slug={slug} seconds={seconds} />;
  const advance = (more: number) => {
    const next = { step: step + 1, seconds: seconds + more };
    history.replaceState(next.step < LESSONS.length ? next : null, "");
    setProgress(next);
  };
  return (
    <Step key={step} number={step + 1} lesson={lesson} project={loaded.data} onSolved={advance} />
  );
}

interface StepProps {
  number: number;
  lesson: Lesson;
  project: Work["project"];
  onSolved: (seconds: number) => void;
}

function Step({ number, lesson, project, onSolved }: StepProps) {
  const practice = useMemo(() => prepare(lesson), []);
  const [{ tries, draft }, setAttempt] = useState({ tries: 0, draft: null as Draft | null });
  const restart = (draft: Draft) => setAttempt({ tries: tries + 1, draft });
  const sent = useRef({ draft: solution(practice), seconds: 0 }).current;
  const work = workOf(practice, `tutorial, step ${number} of ${LESSONS.length}`, project, draft);
  const take = ({ content, active_seconds }: Save) => {
    sent.draft = content;
    sent.seconds += active_seconds;
  };
  const backend = useMemo<Backend>(
    () => ({
      library: {
        guidelines: projectLibrary(project.slug).guidelines,
        cast: async () => CAST,
        episode: async () => [],
      },
      reload: async () => work,
      async save(save) {
        take(save);
        return { revision: 0, status: "open" };
      },
      async submit(save) {
        take(save);
        return { standing: "counted" };
      },
    }),
    [],
  );
  const onDone = () =>
    judge(practice, sent.draft, true).state === "solved"
      ? onSolved(sent.seconds)
      : restart(sent.draft);
  return (
    <Editor key={tries} work={work} backend={backend} onDone={onDone} news="">
      {(state) => (
        <Coach
          lesson={lesson}
          verdict={judge(practice, state.draft, tries > 0)}
          onShow={tries > 0 ? () => restart(solution(practice)) : undefined}
        />
      )}
    </Editor>
  );
}

interface CoachProps {
  lesson: Lesson;
  verdict: Verdict;
  /** Offered after a wrong submission, so that nobody is stuck. */
  onShow: (() => void) | undefined;
}

function Coach({ lesson, verdict: { state, message }, onShow }: CoachProps) {
  return (
    <section class="coach" aria-label="Tutorial">
      <h2>{lesson.title}</h2>
      <p>{lesson.task}</p>
      <div class={`coach-verdict ${state}`}>
        <p role="status">
          {state === "wrong" && (
            <>
              <b>Not yet.</b> {message} Click that word to change it.
            </>
          )}
          {(state === "going" || state === "solved") && (
            <>
              <b>✓ Right.</b> {message} {state === "solved" && <b>Submit to go on.</b>}
            </>
          )}
        </p>
        {onShow && state === "wrong" && <Button onClick={onShow}>Show me</Button>}
      </div>
    </section>
  );
}

function Done({ slug, seconds }: { slug: string; seconds: number }) {
  const options = { params: { path: { slug } }, body: { active_seconds: seconds } };
  const recorded = useLoad(async () => {
    await ok(api.POST("/api/v1/projects/{slug}/me/tutorial/", options));
    return true;
  });
  const start = (
    <a class={recorded.error ? "button" : "button primary"} href={`/projects/${slug}/annotate`}>
      Start annotating
    </a>
  );
  return (
    <Outside title="Tutorial">
      {recorded.error ? (
        <Failed
          title="The tutorial is done, but that was not recorded"
          error={recorded.error}
          retry={recorded.reload}
          actions={start}
        />
      ) : recorded.data ? (
        <Empty
          title="You are ready"
          actions={
            <>
              {start}
              <a class="button" href={`/projects/${slug}/guidelines`}>
                Read the guidelines
              </a>
            </>
          }
        >
          Real scenes are longer, and work the same way. Where this project's guidelines differ from
          the tutorial, follow them: H opens them beside any scene.
        </Empty>
      ) : (
        <Loading />
      )}
    </Outside>
  );
}
