import { DirectMessages } from "../../../feedback/DirectMessages";
import { Empty } from "../../../ui/States";
import { useLoad } from "../../../ui/useLoad";
import { sceneName } from "../../../ui/words";
import { when } from "../../format";
import { Await } from "../../parts/Await";
import { Page, Section } from "../../parts/Page";
import { PagedTable, useList } from "../../parts/PagedTable";
import { useProject } from "../../project";
import { useInbox } from "../inbox";

export function Messages() {
  const { client, href, archived } = useProject();
  const inbox = useInbox();
  const direct = useLoad(() => client.post("messages/open/").finally(inbox.reload));
  const threads = useList("threads/");
  return (
    <Page
      title="Messages"
      lead="A mention that you flag goes to the experts, and their reply comes here."
    >
      <Await loaded={direct}>
        {({ messages }) =>
          messages.length > 0 && (
            <Section title="From the project's admins">
              <DirectMessages
                initial={messages}
                names={{ admin: "Admin", annotator: "You" }}
                label="Your answer"
                send={archived ? undefined : (text) => client.post("messages/", { text })}
              />
            </Section>
          )
        }
      </Await>
      <PagedTable
        label="Replies to your flags"
        list={threads}
        columns={[
          {
            title: "Your flag",
            cell: ({ words, question, unread }) => (
              <span class="own-flag">
                “<bdi>{words}</bdi>”{question && ": "}
                <bdi>{question}</bdi> {unread && <span class="badge warn">New</span>}
              </span>
            ),
          },
          { title: "Scene", cell: ({ scene }) => sceneName(scene) },
          { title: "Last message", cell: ({ written_at }) => when(written_at) },
          {
            title: "Open",
            kind: "actions",
            cell: ({ id, words, scene }) => (
              <a
                class="button"
                href={href(`messages/${id}`)}
                aria-label={`Read: “${words}” in ${sceneName(scene)}`}
              >
                Read
              </a>
            ),
          },
        ]}
        empty={
          <Empty title="No reply to a flag yet">
            To flag a mention, press “Unsure” in the editor and write your question.
          </Empty>
        }
      />
    </Page>
  );
}
