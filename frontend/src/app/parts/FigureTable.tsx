import { useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Table, type TableProps } from "./Table";
import { asHtml, asLatex, asTabs, type Cells } from "./tableText";

/** A table that someone may want in a paper. What is copied is what is shown, less its buttons. */
export function FigureTable<T>(props: TableProps<T> & { rows: readonly T[] }) {
  const box = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState("");
  const button = (words: string, write: (cells: Cells) => Record<string, string>) => (
    <Button
      kind="quiet"
      aria-label={`${words}: ${props.label}`}
      onBlur={() => setOutcome("")}
      onClick={() => {
        const copied = copy(write(cellsOf(box.current as HTMLElement)));
        setOutcome(copied ? "✓ Copied" : "The browser refused. Select the table and press Ctrl+C.");
      }}
    >
      {words}
    </Button>
  );
  return (
    <div class="figure-table" ref={box}>
      <Table {...props} />
      <div class="actions">
        <span role="status">{outcome}</span>
        {button("Copy", (cells) => ({ "text/plain": asTabs(cells), "text/html": asHtml(cells) }))}
        {button("Copy as LaTeX", (cells) => ({ "text/plain": asLatex(cells) }))}
      </div>
    </div>
  );
}

function cellsOf(box: HTMLElement): Cells {
  return [...box.querySelectorAll("tr")].map((row) =>
    [...row.querySelectorAll(":scope > :not(.actions-cell)")].map((cell) => cell.textContent),
  );
}

/** Unlike `navigator.clipboard`, this works on plain HTTP too, as on a lab's own server. */
function copy(formats: Record<string, string>): boolean {
  let copied = false;
  const fill = (event: ClipboardEvent) => {
    for (const [type, text] of Object.entries(formats)) event.clipboardData?.setData(type, text);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}
