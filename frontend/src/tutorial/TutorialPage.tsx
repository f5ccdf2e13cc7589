import { useLayoutEffect, useMemo } from "preact/hooks";
import { Editor } from "../annotate/Editor";
import type { Backend, Save, Work } from "../annotate/work";
import { api, goSignIn, ok, signedOut } from "../api/client";
import { Button } from "../ui/Button";
import { Empty, Failed, Loading } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { PlainPage } from "../workbench/PlainPage";
import { projectReference } from "../workbench/reference";
import { useStore } from "../workbench/useStore";
import { CAST, judge, prepare, solution, type Verdict, workOf } from "./practice";
import { Progress } from "./progress";
import { STEPS, type Step } from "./steps";
import "./tutorial.css";

/** Practice scenes in the real editor. Nothing of them is sent but the time that they took. */
export function TutorialPage({ slug }: { slug: string }) {
  const loaded = useLoad(async () => {
    const [project, { user }] = await Promise.all([
      ok(api.GET("/api/v1/projects/{slug}/", { params: { path: { slug } } })),
      ok(api.GET("/api/v1/session/")),
    ]);
    return { project, progress: new Progress(slug, user?.id) };
  });
  useLayoutEffect(() => {
    if (signedOut(loaded.error)) goSignIn();
  }, [loaded.error]);
  if (loaded.data) return <Tutorial {...loaded.data} />;
  return (
    <PlainPage title="Tutorial">
      {loaded.error ? <Failed error={loaded.error} retry={loaded.reload} /> : <Loading />}
    </PlainPage>
  );
}

interface Props {
  project: Work["project"];
  progress: Progress;
}

function Tutorial({ project, progress }: Props) {
  const { index, tries } = useStore(progress);
  const step = STEPS[index];
  if (!step) return <Done slug={project.slug} progress={progress} />;
  return <Attempt key={`${index} ${tries}`} project={project} progress={progress} step={step} />;
}

/** One try at one step. */
function Attempt({ project, progress, step }: Props & { step: Step }) {
  const { index, tries } = progress.state;
  const { practice, work, backend } = useMemo(() => {
    const practice = prepare(step);
    const name = `tutorial, step ${index + 1} of ${STEPS.length}`;
    // "Show me" ends a try that may have unsaved changes. They must not reach the next try.
    const work = { ...workOf(practice, name, project, progress.state.draft), id: tries };
    const keep = ({ content, active_seconds }: Save) => {
      const now = progress.state;
      const draft = now.index === index && now.tries === tries ? content : now.draft;
      return progress.keep({ draft, seconds: now.seconds + active_seconds });
    };
    const backend: Backend = {
      reference: {
        guidelines: projectReference(project.slug).guidelines,
        cast: async () => CAST,
        episode: async () => [],
      },
      reload: async () => work,
      async save(save) {
        if (!keep(save)) throw new Error("This browser's storage is full or switched off.");
        return { revision: 0, status: "open", newest_text_version: 0 };
      },
      async submit(save) {
        keep(save);
        return { standing: "counted" };
      },
    };
    return { practice, work, backend };
  }, []);
  const onDone = () => {
    const { draft } = progress.state;
    const solved = draft && judge(practice, draft, { submitted: true }).state === "solved";
    progress.keep(solved ? { index: index + 1, tries: 0, draft: null } : { tries: tries + 1 });
  };
  const showSolution = () => progress.keep({ tries: tries + 1, draft: solution(practice) });
  return (
    <Editor work={work} backend={backend} onDone={onDone} news="">
      {({ draft, cursor, history }) => (
        <Instructions
          step={step}
          verdict={judge(practice, draft, {
            submitted: tries > 0,
            // What was just submitted is judged whole, wherever the cursor starts.
            editing: tries === 0 || history.done.length > 0 ? cursor : null,
          })}
          onShow={tries > 0 ? showSolution : undefined}
        />
      )}
    </Editor>
  );
}

interface InstructionsProps {
  step: Step;
  verdict: Verdict;
  /** Offered after a wrong submission, so that nobody is stuck. */
  onShow: (() => void) | undefined;
}

function Instructions({ step, verdict: { state, message }, onShow }: InstructionsProps) {
  return (
    <section class="instructions" aria-label="Tutorial">
      <h2>{step.title}</h2>
      <p>{step.task}</p>
      <div class={`verdict ${state}`}>
        <p role="status">
          {state === "wrong" && (
            <>
              <b>Not yet.</b> {message} Click that word to change it.
            </>
          )}
          {state === "partial" && (
            <>
              <b>Right so far.</b> {message}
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

function Done({ slug, progress }: { slug: string; progress: Progress }) {
  const options = { params: { path: { slug } }, body: { active_seconds: progress.state.seconds } };
  const recorded = useLoad(async () => {
    await ok(api.POST("/api/v1/projects/{slug}/me/tutorial/", options));
    progress.forget();
    return true;
  });
  const start = (
    <a class={recorded.error ? "button" : "button primary"} href={`/projects/${slug}/annotate`}>
      Start annotating
    </a>
  );
  return (
    <PlainPage title="Tutorial">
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
    </PlainPage>
  );
}
