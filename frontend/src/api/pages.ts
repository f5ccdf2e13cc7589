export const LARGEST_PAGE = 1000;

/** Every result of a paged list. */
export async function allPages<T>(
  load: (query: {
    page: number;
    page_size: number;
  }) => Promise<{ next?: string | null; results: T[] }>,
): Promise<T[]> {
  const results: T[] = [];
  for (let page = 1; ; page += 1) {
    const reply = await load({ page, page_size: LARGEST_PAGE });
    results.push(...reply.results);
    if (!reply.next) return results;
  }
}
