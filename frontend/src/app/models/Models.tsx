import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { count } from "../../ui/words";
import { number, percent, when } from "../format";
import { Await } from "../parts/Await";
import { Figures, Page, Section } from "../parts/Page";
import { RunningJobs, useRunningJobs } from "../parts/RunningJobs";
import { Problem, useAction } from "../parts/useAction";
import { type Project, useProject } from "../project";
import { Curve } from "./Curve";
import { NoSay } from "./checking";
import { Activate, Borrow, Retrain } from "./dialogs";
import { Upload } from "./files";
import { LanguageModel, LLM_JOBS } from "./llm/LanguageModel";
import { Mistakes } from "./Mistakes";
import { Outcomes } from "./Outcomes";
import { Versions } from "./Versions";
import {
  ABOUT_RULES,
  ABOUT_STARTER,
  choiceName,
  RULES,
  rank,
  STARTER,
  type Version,
  withSource,
} from "./words";

async function load({ client, can }: Project) {
  const [versions, active, checking, runs] = await Promise.all([
    client.all("models/"),
    client.get("models/active/"),
    client.get("models/checking/"),
    can("admin") ? client.get("jobs/", { kind: "train", page_size: 1 }) : null,
  ]);
  const shown = active.number || versions.find(({ source }) => !source)?.number;
  const detail = shown ? await client.get(`models/${shown}/`) : undefined;
  return {
    versions,
    active,
    checking,
    detail,
    failed: runs?.results.find(({ state }) => state === "failed"),
  };
}

export function Models() {
  const project = useProject();
  const loaded = useLoad(() => load(project));
  const jobs = useRunningJobs();
  const [dialog, setDialog] = useState<{ Component: typeof Retrain }>();
  const changed = () => {
    loaded.reload();
    jobs.follow();
  };
  const failed = !jobs.jobs.some(({ kind }) => kind === "train") && loaded.data?.failed;
  return (
    <Page
      title="Models"
      lead="A model learns from the complete scenes, and suggests labels for the next ones."
      actions={
        project.canChange("admin") && (
          <>
            <Button onClick={() => setDialog({ Component: Upload })}>Upload a model</Button>
            <Button onClick={() => setDialog({ Component: Borrow })}>
              Start from another project
            </Button>
            <Button kind="primary" onClick={() => setDialog({ Component: Retrain })}>
              Retrain
            </Button>
          </>
        )
      }
    >
      <RunningJobs of={jobs} except={LLM_JOBS} onEnd={loaded.reload} />
      {failed && (
        <Notice tone="warn">
          The last training run failed ({when(failed.finished_at)}). {failed.message}
        </Notice>
      )}
      <Await loaded={loaded}>
        {({ versions, active, checking, detail }) => (
          <>
            <NoSay state={checking} />
            <Active versions={versions} active={active} onChange={changed} />
            <Curve versions={versions} />
            <Versions versions={versions} active={active} checking={checking} onChange={changed} />
            <LanguageModel onChange={changed} />
            {detail && <Mistakes version={detail} />}
            <Outcomes versions={versions} />
          </>
        )}
      </Await>
      {dialog && <dialog.Component onStart={jobs.follow} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}

interface Props {
  versions: Version[];
  active: Schemas["Champion"];
  onChange: () => void;
}

function Active({ versions, active, onChange }: Props) {
  const { client, canChange } = useProject();
  const pinning = useAction();
  const [offered, setOffered] = useState(false);
  const byRules = rank(active) === rank(RULES);
  const {
    scores,
    starter_scores,
    rules_scores,
    source,
    verdict,
    predicted_scenes = 0,
  } = versions.find((each) => each.number === active.number) ?? {};
  const behindRules = (scores?.exact ?? 1) < (rules_scores?.exact ?? 0);
  const newest = versions.find(({ source }) => !source);
  const toggle = () =>
    client.put("models/active/", { ...active, pinned: !active.pinned }).then(onChange);
  return (
    <Section
      title={`${choiceName(withSource(active, versions))} ${byRules ? "make" : "makes"} the suggestions`}
      lead={
        active.pinned
          ? "Pinned: no new version takes over by itself."
          : active.number
            ? "A new version takes over if it is no worse on the held-out scenes."
            : `${byRules ? ABOUT_RULES : ABOUT_STARTER} A model trained on this project takes over once it does at least as well.`
      }
      actions={
        canChange("admin") && (
          <Button onClick={() => pinning.run(toggle)}>{active.pinned ? "Unpin" : "Pin"}</Button>
        )
      }
    >
      <Problem error={pinning.error} />
      {byRules && !active.pinned && canChange("admin") && (
        <div class="offer">
          <p>The starter usually makes better suggestions. {ABOUT_STARTER}</p>
          <Button onClick={() => setOffered(true)}>Use the starter</Button>
        </div>
      )}
      {offered && (
        <Activate
          choice={STARTER}
          active={active}
          onChange={onChange}
          onClose={() => setOffered(false)}
        />
      )}
      {scores && (
        <Figures
          items={[
            ["Exactly right", percent(scores.exact, 1)],
            ["Plurals exactly right", percent(scores.exact_plural, 1)],
            ["The starter, on the same scenes", percent(starter_scores?.exact, 1)],
            ["The rules, on the same scenes", percent(rules_scores?.exact, 1)],
            ["Held-out mentions", number(scores.mentions)],
          ]}
        />
      )}
      {source && (
        <p class="note">
          It has predictions for {count(predicted_scenes, "scene")}. In any others, the starter
          suggests. {verdict}
        </p>
      )}
      {behindRules && (
        <p class="note">
          The rules did better on these scenes. An admin can activate them under Versions.
        </p>
      )}
      {newest && newest.number !== active.number && (
        <p class="note">
          The verdict on the newest, version {newest.number}:{" "}
          {[newest.verdict, ...newest.notes].join(" ")}
        </p>
      )}
    </Section>
  );
}
