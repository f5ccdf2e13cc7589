import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../../ui/Button";
import { TextArea } from "../../parts/controls";
import { type AddedFile, dropped } from "./files";

interface Props {
  add: (found: Promise<AddedFile[]>) => void;
  text: string;
  setText: (text: string) => void;
  /** There are files already, so it leaves the room to their preview. */
  compact: boolean;
  /** False where a project file is of no use. */
  restores?: boolean;
}

const EXAMPLE = "Nadia: We open at six.\nTheo: You said seven!";

export function AddFiles({ add, text, setText, compact, restores = true }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const over = useDrop(add);
  return (
    <div class={compact && !text ? "" : "columns"}>
      <div class={`drop ${over ? "over" : ""}`}>
        <strong>{compact ? "Drop more files here" : "Drop files or a folder here"}</strong>
        {!compact && (
          <p class="muted">
            Plays, scripts and transcripts (TXT, DOCX, PDF, HTML, TEI, Fountain, CHAT, ELAN, JSON),
            tables, subtitles, cast lists
            {restores ? ", annotated corpora or a Dramatis project file" : " or annotated corpora"}.
          </p>
        )}
        <Button kind={compact ? "plain" : "primary"} onClick={() => input.current?.click()}>
          Choose files
        </Button>
        <input
          ref={input}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            add(Promise.resolve([...(currentTarget.files ?? [])].map((file) => ({ file }))));
            currentTarget.value = "";
          }}
        />
      </div>
      {(!compact || text) && (
        <div class="paste">
          <TextArea
            name="text"
            label="Or paste text"
            rows={7}
            placeholder={EXAMPLE}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </div>
      )}
    </div>
  );
}

/** The whole page takes a drop, or a near miss would make the browser open the file instead. */
function useDrop(add: Props["add"]): boolean {
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    const abort = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop") =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          setOver(type === "dragover");
          if (type === "drop") add(dropped(event.dataTransfer));
        },
        { signal: abort.signal },
      );
    on("dragover");
    on("dragleave");
    on("drop");
    return () => abort.abort();
  }, [add]);
  return over;
}
