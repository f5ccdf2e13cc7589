import { useState } from "preact/hooks";
import { api, ok, type Schemas } from "../../../api/client";
import { Button } from "../../../ui/Button";
import { Dialog } from "../../../ui/Dialog";
import { Notice } from "../../../ui/States";
import { fileSize } from "../../format";
import { Confirm } from "../../parts/Confirm";
import { Form } from "../../parts/Form";
import { usePaged } from "../../parts/PagedTable";
import { Problem, useAction } from "../../parts/useAction";
import { useProject } from "../../project";
import { AuditsFirst, MY_AUDITS } from "../AuditsFirst";
import { download } from "../download";
import { InsertedWords } from "./InsertedWords";

interface Props {
  /** The release's. */
  name: string;
  bundle: Schemas["ReleaseBundle"];
}

/** One of a release's two downloads. */
export function Bundle({ name, bundle: { with_text, size, sha256 } }: Props) {
  const { slug, client, archived } = useProject();
  const action = useAction();
  const [asking, setAsking] = useState<{ toAudit: number }>();
  const [said, setSaid] = useState("");
  const start = async () => {
    setSaid("");
    const { file, notes } = await download(
      api.GET("/api/v1/projects/{slug}/releases/{name}/file/", {
        params: { path: { slug, name }, query: { without_text: !with_text } },
        parseAs: "blob",
      }),
    );
    setSaid([`Saved ${file}.`, ...notes].join("\n• "));
  };
  const ask = async () => {
    const toAudit = archived ? 0 : (await client.get("queue/", MY_AUDITS)).count;
    if (with_text && !toAudit) await start();
    else setAsking({ toAudit });
  };
  const close = () => setAsking(undefined);
  const title = with_text ? "With the text" : "Without the text";
  return (
    <li>
      <div>
        <strong>{title}</strong> <span class="muted">{fileSize(size)}</span>
        <p class="muted checksum">
          SHA-256 <code>{sha256}</code>
        </p>
      </div>
      <Button
        aria-label={`Download ${name} ${title.toLowerCase()}`}
        aria-busy={action.busy}
        onClick={() => action.run(ask)}
      >
        {action.busy ? "Preparing…" : with_text ? "Download" : "Download…"}
      </Button>
      {said && <Notice tone="good">{said}</Notice>}
      <Problem error={action.error} />
      {asking &&
        (with_text ? (
          <Confirm
            title={`Download ${name} with the text`}
            action="Download"
            run={start}
            onClose={close}
          >
            <AuditsFirst scenes={asking.toAudit} />
          </Confirm>
        ) : (
          <WithoutText name={name} toAudit={asking.toAudit} start={start} onClose={close} />
        ))}
    </li>
  );
}

interface DialogProps {
  name: string;
  /** How many scenes wait for an audit by this admin. */
  toAudit: number;
  start: () => Promise<void>;
  onClose: () => void;
}

function WithoutText({ name, toAudit, start, onClose }: DialogProps) {
  const { slug } = useProject();
  const route = "/api/v1/projects/{slug}/releases/{name}/inserted-words/";
  const inserted = usePaged(
    (query) => ok(api.GET(route, { params: { path: { slug, name }, query } })),
    `inserted in ${name}`,
  );
  return (
    <Dialog title={`Download ${name} without the text`} wide onClose={onClose}>
      <Form
        action="Download"
        disabled={!inserted.data}
        submit={() => start().then(onClose)}
        onCancel={onClose}
      >
        <p>
          It has each word's position and length in place of the word, and no titles or guidelines.
          It does name the speakers, the cast, the episodes and the source files. Readers join it to
          their own copy of those files with <code>dramatis rejoin</code>.
        </p>
        <p>From the names and the lengths, a very short scene could be guessed.</p>
        <InsertedWords list={inserted} />
        {toAudit > 0 && <AuditsFirst scenes={toAudit} />}
      </Form>
    </Dialog>
  );
}
