import { Empty } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { number } from "../../format";
import { CheckingWarning } from "../../models/checking";
import { Await } from "../../parts/Await";
import { Page } from "../../parts/Page";
import { RunningJobs, useRunningJobs } from "../../parts/RunningJobs";
import { usePoll } from "../../parts/useGet";
import { useProject } from "../../project";
import { ModelSafety } from "../ModelSafety";
import { refreshDelay, useReport } from "../Report";
import { UnionSafety } from "../UnionSafety";
import { AgreementSummary } from "./AgreementSummary";
import { Alerts } from "./Alerts";
import { FirstSteps } from "./FirstSteps";
import { MyWork } from "./MyWork";
import { Progress } from "./Progress";
import { Reported } from "./Reported";
import { Settled } from "./Settled";

export function Overview() {
  const { name, can } = useProject();
  if (can("expert")) return <ProjectStatus />;
  return (
    <Page title={<bdi>{name}</bdi>}>
      <MyWork />
    </Page>
  );
}

/** Where the project stands, for experts and admins. */
function ProjectStatus() {
  const { name, client, href, archived, canChange } = useProject();
  const jobs = useRunningJobs();
  const audit = useReport("dashboard/audit/").data?.report;
  const loaded = useLoad(async () => {
    const [progress, agreement, queue] = await Promise.all([
      client.get("progress/"),
      client.get("agreement/"),
      client.get("queue/", { page_size: 1 }),
    ]);
    const open = progress.unanswered + progress.partly_answered;
    const fresh = !progress.answers && (!progress.scenes || open > 0);
    return { progress, agreement, waiting: queue.count, open, guided: fresh && canChange("admin") };
  });
  usePoll(loaded, refreshDelay(loaded.data?.agreement));
  const { waiting = 0, open = 0, guided } = loaded.data ?? {};
  const actions = (
    <>
      {open > 0 && !guided && (
        <a class="button" href={href("annotate")}>
          Annotate
        </a>
      )}
      {waiting > 0 && (
        <a class="button primary" href={href("adjudicate")}>
          Adjudicate ({number(waiting)} waiting)
        </a>
      )}
    </>
  );
  return (
    <Page title={<bdi>{name}</bdi>} actions={!archived && actions}>
      {audit && <UnionSafety audit={audit} brief />}
      {audit && <ModelSafety audit={audit} brief />}
      {audit?.model_is && <CheckingWarning />}
      <RunningJobs of={jobs} onEnd={loaded.reload} />
      {canChange("admin") && <Alerts />}
      {!archived && <Reported />}
      <Await loaded={loaded}>
        {({ progress, agreement }) => (
          <>
            {guided && <FirstSteps scenes={progress.scenes} />}
            {!guided && !progress.scenes && (
              <Empty title="No scenes yet">
                Progress and agreement appear here once an admin has imported some text.
              </Empty>
            )}
            {progress.scenes > 0 && (
              <>
                <div class="columns">
                  <Progress
                    progress={progress}
                    actions={<a href={href("dashboard")}>Pace and time left</a>}
                  />
                  <Settled progress={progress} agreement={agreement} />
                </div>
                <AgreementSummary agreement={agreement} />
              </>
            )}
          </>
        )}
      </Await>
    </Page>
  );
}
