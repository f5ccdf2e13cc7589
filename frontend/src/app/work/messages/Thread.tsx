import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { Compared } from "../../../feedback/Compared";
import { MessageBox, Messages } from "../../../feedback/Conversation";
import { sceneName } from "../../../ui/words";
import { Page, Section } from "../../parts/Page";
import { Quote } from "../../parts/Quote";
import { useProject } from "../../project";
import type { PageProps } from "../../routes";
import { useInbox } from "../inbox";
import { WarnBeforeLocking } from "../WarnBeforeLocking";

const NAMES = { annotator: "You", expert: "Expert", decision: "An expert decided" };

export function Thread({ params }: PageProps) {
  const { client, href } = useProject();
  const { reload } = useInbox();
  const id = Number(params.id);
  return (
    <Page title="Reply to your flag" actions={<a href={href("messages")}>All messages</a>}>
      <WarnBeforeLocking
        key={id}
        open={(lock) => client.post(`threads/${id}/open/`, { lock }).finally(reload)}
        action="Read the reply"
        back={href("messages")}
      >
        {(thread) => <Opened initial={thread} />}
      </WarnBeforeLocking>
    </Page>
  );
}

function Opened({ initial }: { initial: Schemas["OwnThread"] }) {
  const { client, href } = useProject();
  const [{ id, answer, scene, line, question, mine, settled, messages, closed }, setThread] =
    useState(initial);
  const choices = [
    ...(mine.length ? [{ title: "You chose", names: mine, nobody: "" }] : []),
    ...(settled ? [{ title: "The label", names: settled, nobody: "Not a mention" }] : []),
  ];
  return (
    <Section
      title={sceneName(scene)}
      actions={<a href={href(`annotate/${answer}`)}>Read the whole scene</a>}
    >
      <div class="thread">
        <Quote {...line} />
        {choices.length > 0 && <Compared choices={choices} />}
        <p class="own-flag">
          <b>⚑ You were unsure{question && ": "}</b>
          <bdi>{question}</bdi>
        </p>
        <Messages messages={messages} names={NAMES} />
        {closed ? (
          <p class="muted">{closed}</p>
        ) : (
          <MessageBox
            label="Your answer, if you have one"
            send={(text) => client.post(`threads/${id}/answer/`, { text }).then(setThread)}
          />
        )}
      </div>
    </Section>
  );
}
