import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Empty, Notice } from "../../../ui/States";
import { count } from "../../../ui/words";
import { number } from "../../format";
import { Await } from "../../parts/Await";
import { Copyable } from "../../parts/Copyable";
import { Figures, Page, Section } from "../../parts/Page";
import { Pager, useList } from "../../parts/PagedTable";
import { Problem, useAction } from "../../parts/useAction";
import { useProject } from "../../project";
import { isLocalhost } from "../../router";
import { CheckingAdvice } from "../CheckingAdvice";
import { isProlific, PROLIFIC_ACTIONS, type StudySettings, studyLink } from "./platforms";
import { CODES, StudyForm } from "./StudyForm";

type Study = Schemas["StudySummary"];
type Code = keyof typeof CODES;

export function CrowdStudies() {
  const { href, archived } = useProject();
  const list = useList("studies/");
  const [editing, edit] = useState<{ study?: Study }>();
  const create = !archived && (
    <Button kind="primary" onClick={() => edit({})}>
      New study
    </Button>
  );
  return (
    <Page
      title="Crowd studies"
      lead="Recruit paid workers on Prolific or a similar site. They need no password: they arrive by a link, consent, label their scenes and leave with a completion code."
      actions={list.data?.count ? create : null}
    >
      <Await loaded={list}>
        {({ results }) =>
          results.length ? (
            <>
              {isLocalhost() && (
                <Notice tone="warn">
                  This address works only on your own computer. Workers need Dramatis on a server
                  that they can reach: copy the link from there.
                </Notice>
              )}
              <CheckingAdvice />
              {results.map((study) => (
                <Card
                  key={study.id}
                  study={study}
                  onEdit={() => edit({ study })}
                  onChange={list.reload}
                />
              ))}
              <Pager list={list} />
              <p class="note">
                Each worker's quality, and the payment sheet, are under{" "}
                <a href={href("annotators")}>Annotators</a>.
              </p>
            </>
          ) : (
            <Empty title="No study yet" actions={create}>
              Set one up here, then paste its link and its codes into the platform.
            </Empty>
          )
        }
      </Await>
      {editing && (
        <StudyForm study={editing.study} onChange={list.reload} onClose={() => edit(undefined)} />
      )}
    </Page>
  );
}

interface CardProps {
  study: Study;
  onEdit: () => void;
  onChange: () => void;
}

function Card({ study, onEdit, onChange }: CardProps) {
  const { client, archived } = useProject();
  const settings = study.settings as StudySettings;
  const action = useAction();
  const toggle = async () => {
    const body = { is_open: !settings.is_open };
    await client.patch(`studies/${study.id}/`, body);
    onChange();
  };
  const taken = study.working + study.finished + study.screened_out + study.no_work;
  const codes = Object.keys(CODES).map((code) => settings[code as Code].toLowerCase());
  const state = !settings.is_open ? "Closed" : taken >= settings.places ? "Full" : "Open";
  return (
    <Section
      title={
        <>
          <bdi>{settings.name}</bdi>{" "}
          <span class={state === "Open" ? "badge good" : "badge"}>{state}</span>
        </>
      }
      lead={`${count(settings.scenes, "scene")} each. ${number(taken)} of ${count(settings.places, "place")} taken.${
        state === "Open"
          ? ""
          : " Those who have started can finish; newcomers get the “No work left” code."
      }`}
      actions={
        !archived && (
          <>
            <Button onClick={onEdit}>Edit</Button>
            <Button onClick={() => action.run(toggle)}>
              {settings.is_open ? "Close to newcomers" : "Open again"}
            </Button>
          </>
        )
      }
    >
      <Problem error={action.error} />
      {new Set(codes).size < codes.length && (
        <Notice tone="warn">
          Two of its codes are the same, so the platform cannot tell who finished. Edit the study,
          and give each its own.
        </Notice>
      )}
      <Figures
        items={[
          ["Not finished", number(study.working)],
          ["Finished", number(study.finished)],
          ["Screened out", number(study.screened_out)],
          ["No work left", number(study.no_work)],
          ["Turned away", number(study.turned_away)],
        ]}
      />
      <Copyable
        label="Study link"
        value={studyLink(location.origin, study.token, settings)}
        hint={
          isProlific(settings)
            ? "Paste it into Prolific as the study's URL, and add the three codes below as its completion codes."
            : `Have the platform add each worker's id to it, as ?${settings.participant_key}=…`
        }
      />
      <div class="side-by-side">
        {Object.entries(CODES).map(([code, words]) => (
          <Copyable
            key={code}
            label={`Code: ${words.toLowerCase()}`}
            value={settings[code as Code]}
            hint={isProlific(settings) ? PROLIFIC_ACTIONS[code as Code] : undefined}
          />
        ))}
      </div>
    </Section>
  );
}
