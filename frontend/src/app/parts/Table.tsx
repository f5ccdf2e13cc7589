import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";

export interface Column<T> {
  title: string;
  cell: (row: T) => ComponentChildren;
  /** Figures line up on the right. A column of actions shows no title. */
  kind?: "number" | "bar" | "actions";
}

export interface TableProps<T> {
  /** Names the table for screen readers. */
  label: string;
  columns: Column<T>[];
}

export function Table<T>({ label, columns, rows }: TableProps<T> & { rows: readonly T[] }) {
  // Figures are compared down a column, so a table of figures alone keeps its columns on a phone.
  const stacks = columns.slice(1).some(({ kind }) => kind !== "number" && kind !== "bar");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard
    <section class={stacks ? "table stacks" : "table"} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} scope="col" class={kind && `${kind}-cell`}>
                {kind === "actions" ? <span class="visually-hidden">{title}</span> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={(row as { id?: unknown }).id ?? index}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} class={kind && `${kind}-cell`} data-title={title}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** A button for one row. Screen readers hear which: "Remove Kim". */
export function RowButton({
  verb,
  of,
  onClick,
}: {
  verb: string;
  of: string;
  onClick: () => void;
}) {
  return (
    <Button kind="quiet" aria-label={`${verb} ${of}`} onClick={onClick}>
      {verb}
    </Button>
  );
}
