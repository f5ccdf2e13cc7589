import { useLoad } from "../../../ui/useLoad";
import { sceneName } from "../../../ui/words";
import { Await } from "../../parts/Await";
import { Section } from "../../parts/Page";
import { Table } from "../../parts/Table";
import { useProject } from "../../project";
import { ANSWER_COLUMNS } from "../../work/MyScenes";
import { News } from "../../work/News";

const RECENT = 5;

/** An annotator's way in: one button, and what they did last. */
export function MyWork() {
  const { client, href, archived } = useProject();
  const loaded = useLoad(() =>
    Promise.all([client.get("answers/", { page_size: RECENT }), client.get("me/")]),
  );
  return (
    <Await loaded={loaded}>
      {([{ count, results }, { tutorial_done, seat }]) => {
        const open = results.find(({ status }) => status === "open");
        const isNew = !count && !tutorial_done;
        const codeIsDue = seat && (archived || seat.submitted >= seat.scenes);
        return (
          <>
            <News />
            {codeIsDue && (
              <Section title="Your part in the study is over">
                <div class="actions">
                  <a class="button primary" href={href("finish")}>
                    Get your completion code
                  </a>
                </div>
              </Section>
            )}
            {!archived && !codeIsDue && (
              <Section
                title={open ? "You have a scene open" : "Who is meant?"}
                lead={
                  open
                    ? `${sceneName(open.scene)} is as you left it.`
                    : `You get one scene at a time. For each word that refers to people, such as “I”,
                    “you”, “we” or a name, you say who is meant. Your work is saved as you go.`
                }
              >
                <div class="actions">
                  <a class={isNew ? "button" : "button primary"} href={href("annotate")}>
                    {count ? "Continue annotating" : "Start annotating"}
                  </a>
                  <a class={isNew ? "button primary" : "button"} href={href("tutorial")}>
                    Take the tutorial
                  </a>
                  <a class="button" href={href("guidelines")}>
                    Read the guidelines
                  </a>
                </div>
              </Section>
            )}
            {count > 0 && (
              <Section
                title="Your latest scenes"
                actions={count > RECENT && <a href={href("my-scenes")}>See all {count}</a>}
              >
                <Table label="Latest scenes" rows={results} columns={ANSWER_COLUMNS} />
              </Section>
            )}
          </>
        );
      }}
    </Await>
  );
}
