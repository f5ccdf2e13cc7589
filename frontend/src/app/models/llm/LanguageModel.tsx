import { useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Await } from "../../parts/Await";
import { type Job, JobProgress, POLL_MS, unfinished } from "../../parts/JobProgress";
import { Figures, Section } from "../../parts/Page";
import { jobName } from "../../parts/RunningJobs";
import { usePoll } from "../../parts/useGet";
import { type Project, useProject } from "../../project";
import { useUser } from "../../session";
import { Limit, Send } from "./Send";
import { Server, TurnOff } from "./Server";
import { ShowTrial, Trial, Try } from "./Try";
import { rate, type Status } from "./words";

/** This section shows them itself, beside the buttons that start them. */
export const LLM_JOBS = ["llm_try", "llm_send"];

export interface DialogProps {
  status: Status;
  onDone: (job?: Job) => void;
  onClose: () => void;
}

async function load({ client, can }: Project) {
  const status = await client.get("llm/");
  const kinds = can("admin") && status.address ? LLM_JOBS : [];
  const pages = await Promise.all(kinds.map((kind) => client.get("jobs/", { kind, page_size: 1 })));
  const [job] = pages.flatMap(({ results }) => results).sort((a, b) => b.id - a.id);
  return { status, job };
}

/** `onChange` is called when it has new predictions, and so may be a new version. */
export function LanguageModel({ onChange }: { onChange: () => void }) {
  const project = useProject();
  const loaded = useLoad(() => load(project));
  const job = loaded.data?.job;
  usePoll(loaded, job && unfinished(job) ? 3 * POLL_MS : undefined);
  if (!loaded.data && !loaded.error) return null;
  return (
    <Await loaded={loaded}>
      {({ status }) => <Panel {...{ status, job, onChange }} reload={loaded.reload} />}
    </Await>
  );
}

interface Props {
  status: Status;
  job: Job | undefined;
  reload: () => void;
  onChange: () => void;
}

function Panel({ status, job, reload, onChange }: Props) {
  const { can, canChange } = useProject();
  const { site_admin } = useUser();
  const [dialog, setDialog] = useState<{ Component: typeof Server }>();
  const [started, setStarted] = useState<Job>();
  const [showsTrial, showTrial] = useState(false);
  const [endedBefore] = useState(job && !unfinished(job) && job.id);
  if (!status.address && !can("admin")) return null;

  const newest = started && started.id >= (job?.id ?? 0) ? started : job;
  const busy = Boolean(newest && unfinished(newest) && (newest.id !== job?.id || unfinished(job)));
  const opener = (Component: typeof Server, words: string, primary = false) => (
    <Button kind={primary ? "primary" : "plain"} onClick={() => setDialog({ Component })}>
      {words}
    </Button>
  );
  const onDone = (next?: Job) => {
    setStarted(next);
    showTrial(dialog?.Component === ShowTrial);
    reload();
  };
  const onEnd = (ended: Job) => {
    if (ended.id === started?.id) showTrial(ended.kind === "llm_try" && ended.state === "done");
    if (ended.id !== endedBefore) {
      reload();
      onChange();
    }
  };
  const maySend = status.on && canChange("admin") && !busy;
  return (
    <Section
      title="Language model"
      lead={<Lead status={status} />}
      actions={
        <>
          {site_admin && status.address && opener(TurnOff, "Turn off")}
          {site_admin && canChange("admin") && opener(Server, status.address ? "Change" : "Set up")}
          {maySend && opener(Try, "Try it", !status.tried)}
          {maySend && status.tried && opener(Send, "Send scenes", true)}
        </>
      }
    >
      {status.address && (
        <div class="stack">
          {!status.on && (
            <Notice tone="warn">
              Its key is not on this server, as after a restore, so nothing is sent. A site admin
              can give it again under Change.
            </Notice>
          )}
          {newest && !isOutdated(newest, status) && (
            <JobProgress
              key={newest.id}
              job={newest}
              label={jobName(newest)}
              onEnd={onEnd}
              warns={({ result }) => Boolean(result.left || result.failed)}
            />
          )}
          {status.on && !status.tried && !busy && (
            <p class="note">Try it on one scene. Nothing else can be sent before that.</p>
          )}
          {status.tokens > 0 && <Account status={status} />}
          {showsTrial && status.tried_on && <Trial onHide={() => showTrial(false)} />}
          {status.tried && can("admin") && (
            <div class="actions llm-actions">
              {canChange("admin") &&
                status.token_limit > 0 &&
                opener(Limit, status.at_limit ? "Raise the limit and go on" : "Change the limit")}
              {status.tried_on && !showsTrial && opener(ShowTrial, "Show the scene that was tried")}
            </div>
          )}
        </div>
      )}
      {dialog && <dialog.Component {...{ status, onDone }} onClose={() => setDialog(undefined)} />}
    </Section>
  );
}

/** A failure, such as a refused key, says nothing of settings that were saved after it. */
function isOutdated({ state, finished_at }: Job, { saved_at }: Status): boolean {
  if (state !== "failed" || !finished_at || !saved_at) return false;
  return Date.parse(finished_at) < Date.parse(saved_at);
}

function Lead({ status }: { status: Status }) {
  const { site_admin } = useUser();
  if (!status.address) {
    return (
      <>
        Off. A large language model can suggest or check labels, even before any scene is labelled.
        {!site_admin && " A site admin can set one up here."}
      </>
    );
  }
  return (
    <span class="llm-address">
      <strong>The text leaves this machine:</strong> when an admin asks, it goes to “{status.model}”
      at {status.address}.
    </span>
  );
}

function Account({ status }: { status: Status }) {
  const { scenes, tokens, token_limit, sure, not_sure } = status;
  return (
    <div>
      <Figures
        items={[
          ["Scenes labelled", number(scenes.labelled)],
          ["Not sent yet", number(scenes.new)],
          ["Tokens used", number(tokens) + (token_limit ? ` of ${number(token_limit)}` : "")],
          ["Right when sure", rate(sure)],
          ["Right when not sure", rate(not_sure)],
        ]}
      />
      <p class="note">
        {scenes.failed > 0 && `${count(scenes.failed, "scene")} got no usable reply. `}
        The two rates come from settled scenes that the model neither suggested for nor checked.
        {status.number !== null &&
          " The model is listed under Versions, where it is scored and can be activated."}
      </p>
    </div>
  );
}
