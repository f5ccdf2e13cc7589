import { useContext, useState } from "preact/hooks";
import { api, ok, type Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Empty, Failed, Loading, Notice } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { count } from "../../../ui/words";
import { retryOf } from "../../parts/Await";
import { Check } from "../../parts/controls";
import { Form } from "../../parts/Form";
import { Page, Section } from "../../parts/Page";
import { useAddress } from "../../router";
import type { PageProps } from "../../routes";
import { SignedIn } from "../../session";
import { Ending } from "./Ending";

/** Where a study link leads: consent the first time, and straight back to work after that. */
export function Study({ params }: PageProps) {
  const user = useContext(SignedIn);
  const link = { token: params.token ?? "", query: Object.fromEntries(useAddress().searchParams) };
  const [ending, setEnding] = useState<Schemas["Ending"] | null>(null);
  const enter = async (consent: boolean) => {
    const entered = await ok(api.POST("/api/v1/studies/enter/", { body: { ...link, consent } }));
    const { project, tutorial } = entered;
    if (project) location.assign(`/projects/${project.slug}/${tutorial ? "tutorial" : "annotate"}`);
    else setEnding(entered.ending);
  };
  const loaded = useLoad(() => ok(api.POST("/api/v1/studies/check/", { body: link })));
  const study = loaded.data;
  const over = ending ?? study?.ending;
  if (over) return <Ending ending={over} />;
  if (loaded.error) {
    return (
      <Failed title="This study link does not work" error={loaded.error} retry={retryOf(loaded)} />
    );
  }
  if (!study) return <Loading />;
  return (
    <div class="visitor-page">
      <Page title={<bdi>{study.name}</bdi>}>
        {user && !user.guest && (
          <Notice tone="warn">
            You are signed in as <bdi>{user.username}</bdi>, and going on signs you out. To try the
            study, use a private window.
          </Notice>
        )}
        {study.returning ? (
          <Section title="Welcome back" lead="Everything is as you left it.">
            <Form action="Continue" submit={() => enter(false)} />
          </Section>
        ) : (
          <Consent study={study} agree={() => enter(true)} />
        )}
      </Page>
    </div>
  );
}

function Consent({ study, agree }: { study: Schemas["StudyWelcome"]; agree: () => Promise<void> }) {
  const [declined, setDeclined] = useState(false);
  if (declined) {
    return (
      <Empty
        title="You are not taking part"
        actions={<Button onClick={() => setDeclined(false)}>Read it again</Button>}
      >
        Nothing about you has been stored in this study. Go back to the site where you found it, and
        return or cancel your submission there.
      </Empty>
    );
  }
  return (
    <>
      <Section title="What you will do">
        <ul class="facts">
          {study.tutorial && <li>A short tutorial shows you how it works.</li>}
          <li>
            You read {count(study.scenes, "scene")} of dialogue, and say who each “I”, “you”, “we”
            and name refers to.
            {study.partial_answers &&
              " In some, you are asked about a few words only. Each counts as a scene."}
          </li>
          <li>
            Some scenes may be compared with known answers.{" "}
            {study.qualification &&
              "The study ends early for anyone whose first ones differ too much."}
          </li>
          <li>Your work is saved as you go. If you lose this page, open the study again.</li>
          <li>
            To notice two ids of one person, a cookie is set
            {study.separate_networks && " and a scrambled form of your network address is kept"}.
            You may share a computer or a network with other workers.
          </li>
          <li>At the end you get a completion code.</li>
        </ul>
      </Section>
      <Section title="Consent">
        <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: study.consent_html }} />
        <Form
          action="Start"
          submit={agree}
          actions={<Button onClick={() => setDeclined(true)}>I do not agree</Button>}
        >
          <Check name="consent" label="I have read this, and agree to take part" required />
        </Form>
      </Section>
    </>
  );
}
