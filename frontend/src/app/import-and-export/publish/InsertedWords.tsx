import type { Schemas } from "../../../api/client";
import { type Paged, PagedTable } from "../../parts/PagedTable";
import type { Column } from "../../parts/Table";

type Inserted = Schemas["InsertedWords"];

const COLUMNS: Column<Inserted>[] = [
  { title: "Where", cell: ({ place }) => <bdi class="name">{place}</bdi> },
  { title: "Words", cell: ({ words }) => <bdi class="quote">{words.join(" · ")}</bdi> },
];

/** What a release without text still holds of the text. */
export function InsertedWords({ list }: { list: Paged<Inserted> }) {
  return (
    <div class="inserted-words">
      {Boolean(list.data?.count) && (
        <p>
          The release without text does hold the words below. Corrections inserted them, or the
          choices for reading a file quote them. Check that you may publish them.
        </p>
      )}
      <PagedTable
        label="Words that corrections inserted"
        list={list}
        columns={COLUMNS}
        empty={<p>The release without text holds no inserted words.</p>}
      />
    </div>
  );
}
