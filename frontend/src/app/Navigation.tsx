import { useProject } from "./project";
import { ENTRIES, PROJECT_PAGES, type ProjectPage } from "./routes";
import { useInbox } from "./work/inbox";

interface Entry {
  title: string;
  tabs: ProjectPage[];
}

/** What the navigation offers this user. */
function useEntries(): Entry[] {
  const { can } = useProject();
  const { has_messages } = useInbox();
  const pages = PROJECT_PAGES.filter(
    ({ entry, role, path }) => entry && can(role) && (path !== "messages" || has_messages),
  );
  // An annotator has so few pages that tabs would only hide them.
  if (!can("expert")) return pages.map((page) => ({ title: page.title, tabs: [page] }));
  return ENTRIES.flatMap((entry) => {
    const [first, ...more] = pages.filter((page) => page.entry === entry);
    return first ? [{ title: more.length ? entry : first.title, tabs: [first, ...more] }] : [];
  });
}

interface Props {
  /** The path of the current page. */
  at: string | undefined;
}

export function Navigation({ at }: Props) {
  const { href } = useProject();
  return (
    <nav class="navigation" aria-label="Project">
      {useEntries().map(({ title, tabs }) => (
        <a
          key={title}
          href={href(tabs[0]?.path)}
          aria-current={tabs.some(({ path }) => path === at)}
        >
          {title}
          <Unread pages={tabs} />
        </a>
      ))}
    </nav>
  );
}

export function Tabs({ at }: Props) {
  const { href } = useProject();
  const entry = useEntries().find(({ tabs }) => tabs.some(({ path }) => path === at));
  if (!entry || entry.tabs.length < 2) return null;
  return (
    <nav class="tabs" aria-label={entry.title}>
      {entry.tabs.map((page) => (
        <a key={page.path} href={href(page.path)} aria-current={page.path === at && "page"}>
          {page.title}
          <Unread pages={[page]} />
        </a>
      ))}
    </nav>
  );
}

function Unread({ pages }: { pages: ProjectPage[] }) {
  const { replies, messages, answered } = useInbox();
  const on: Record<string, number> = { messages: replies + messages, annotators: answered.length };
  const unread = pages.reduce((sum, { path }) => sum + (on[path] ?? 0), 0);
  if (!unread) return null;
  return (
    <>
      {" "}
      <span class="badge warn">{unread} new</span>
    </>
  );
}
