import { useEffect, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Prose } from "../../guidelines/Prose";
import { Button } from "../../ui/Button";
import { Empty, Notice } from "../../ui/States";
import { Await } from "../parts/Await";
import { Page } from "../parts/Page";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { navigate, useAddress } from "../router";
import { GuidelinesEditor, useDraft } from "./GuidelinesEditor";
import { ComparedVersions, OldVersion, Versions } from "./GuidelinesVersions";

export function Guidelines() {
  const { slug, href, canChange } = useProject();
  const loaded = useGet("guidelines/");
  const query = useAddress().searchParams;
  const [draft, setDraft] = useDraft(slug);
  const [saved, setSaved] = useState(false);
  const editing = canChange("admin") && draft !== null;
  return (
    <Await loaded={loaded}>
      {(current) => {
        const edit = (text: string) => {
          setSaved(false);
          setDraft({ text, base: current.version });
        };
        if (query.has("old")) return <ComparedVersions current={current} onRead={loaded.reload} />;
        if (query.has("versions")) return <Versions current={current} />;
        if (query.has("version")) {
          const startFrom = (text: string) => {
            edit(text);
            navigate(href("guidelines"));
          };
          return <OldVersion current={current} hasDraft={editing} startFrom={startFrom} />;
        }
        const onSaved = () => {
          loaded.reload();
          setDraft(null);
          setSaved(true);
        };
        return (
          <Page
            title="Guidelines"
            lead={`Version ${current.version}. They also open beside the text while you annotate.`}
            actions={
              <>
                {current.version > 1 && (
                  <a class="button" href={href("guidelines?versions")}>
                    Versions
                  </a>
                )}
                {canChange("admin") && !editing && (
                  <Button onClick={() => edit(current.markdown)}>Edit</Button>
                )}
              </>
            }
          >
            {saved && (
              <Notice tone="good">
                Saved. Annotators are shown what changed before their next scene.
              </Notice>
            )}
            {editing ? (
              <GuidelinesEditor
                {...{ current, draft, setDraft, onSaved }}
                onOutdated={loaded.reload}
              />
            ) : (
              <Current current={current} justSaved={saved} />
            )}
          </Page>
        );
      }}
    </Await>
  );
}

function Current({ current, justSaved }: { current: Schemas["Guidelines"]; justSaved: boolean }) {
  const { client, href, archived } = useProject();
  const { version, read, html } = current;
  // Anyone else would skim a text that they know, so only the changes count as reading it.
  useEffect(() => {
    if (read === null && !archived) client.post("guidelines/read/", { version }).catch(() => {});
  }, [read, version]);
  return (
    <>
      {read !== null && read < version && !justSaved && (
        <Notice>
          You last read version {read}.{" "}
          <a href={href(`guidelines?old=${read}&new=${version}`)}>See what has changed</a>
        </Notice>
      )}
      {html ? (
        <Prose html={html} />
      ) : (
        <Empty title="No guidelines yet">The project's admin can write them here.</Empty>
      )}
    </>
  );
}
