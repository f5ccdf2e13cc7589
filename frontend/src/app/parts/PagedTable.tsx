import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GetRoute, Query, Row } from "../../api/projectClient";
import { Button } from "../../ui/Button";
import { type Loaded, useLoad } from "../../ui/useLoad";
import { number } from "../format";
import { useProject } from "../project";
import { Await } from "./Await";
import { Table, type TableProps } from "./Table";

export const PAGE_SIZE = 25;

interface Reply<T> {
  count: number;
  results: T[];
}

export interface Paged<T> extends Loaded<Reply<T>> {
  page: number;
  turn: (page: number) => void;
  /** The filter that the rows on show were loaded with. */
  filter: string;
}

/** One page of a list of the current project. A new `query` starts again at the first page. */
export function useList<R extends GetRoute>(route: R, query?: Query<R>): Paged<Row<R>> {
  const { client } = useProject();
  const load = (page: object) => client.get(route, { ...(query as object), ...page } as Query<R>);
  return usePaged(load as (page: object) => Promise<Reply<Row<R>>>, JSON.stringify([route, query]));
}

/** One page of any list. `filter` names the list and its query, whose page is remembered. */
export function usePaged<T>(
  load: (query: { page: number; page_size: number }) => Promise<Reply<T>>,
  filter: string,
): Paged<T> {
  // Kept in the browser's history too, so that Back returns to the same rows.
  const [pages, setPages] = useState<Record<string, number>>(history.state?.pages ?? {});
  const page = pages[filter] ?? 1;
  const turn = (to: number) => {
    history.replaceState({ pages: { ...history.state?.pages, [filter]: to } }, "");
    setPages({ [filter]: to });
  };
  const loaded = useLoad(() => load({ page, page_size: PAGE_SIZE }), `${page} ${filter}`);
  // The old rows stay until the new ones come, so that the page neither jumps nor drops the focus.
  const last = useRef({ data: loaded.data, filter });
  if (loaded.data) last.current = { data: loaded.data, filter };
  const pastTheEnd = page > 1 && (loaded.error as { status?: number })?.status === 404;
  useLayoutEffect(() => {
    if (pastTheEnd) turn(page - 1);
  }, [pastTheEnd, page]);
  return { ...loaded, ...last.current, error: pastTheEnd ? null : loaded.error, page, turn };
}

interface Props<T> extends TableProps<T> {
  list: Paged<T>;
  /** Shown instead of a table without rows. */
  empty: ComponentChildren;
}

export function PagedTable<T>({ list, empty, ...table }: Props<T>) {
  return (
    <Await loaded={list}>
      {({ count, results }) =>
        count ? (
          <div>
            <Table {...table} rows={results} />
            <Pager list={list} />
          </div>
        ) : (
          empty
        )
      }
    </Await>
  );
}

export function Pager({ list: { data, page, turn } }: { list: Paged<unknown> }) {
  const count = data?.count ?? 0;
  if (count <= PAGE_SIZE) return null;
  const end = Math.min(page * PAGE_SIZE, count);
  return (
    <div class="actions pager">
      <span class="muted" role="status">
        {number((page - 1) * PAGE_SIZE + 1)}–{number(end)} of {number(count)}
      </span>
      <Button disabled={page === 1} onClick={() => turn(page - 1)}>
        Previous
      </Button>
      <Button disabled={end === count} onClick={() => turn(page + 1)}>
        Next
      </Button>
    </div>
  );
}
