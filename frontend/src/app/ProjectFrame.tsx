import { useMemo } from "preact/hooks";
import { api, ok } from "../api/client";
import { Empty, Failed, Loading, Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { Frame, NoSuchPage, ToProjects } from "./Frame";
import { retryOf } from "./parts/Await";
import { CurrentProject, isAtLeast, type Project } from "./project";
import { type Found, GROUPS, PROJECT_PAGES, type ProjectPage } from "./routes";

interface Props {
  slug: string;
  route: Found<ProjectPage> | undefined;
}

export function ProjectFrame({ slug, route }: Props) {
  const path = { slug };
  const loaded = useLoad(() => ok(api.GET("/api/v1/projects/{slug}/", { params: { path } })), slug);
  const { data, error, reload } = loaded;
  const project = useMemo<Project | undefined>(
    () =>
      data && {
        ...data,
        path,
        href: (page) => `/projects/${slug}${page ? `/${page}` : ""}`,
        can: (role) => isAtLeast(data.role, role),
        canChange: (role) => !data.archived && isAtLeast(data.role, role),
        reload,
      },
    [data],
  );
  if (!project) {
    return (
      <Frame title="Project">
        {error ? (
          <Failed error={error} retry={retryOf(loaded)} actions={<ToProjects />} />
        ) : (
          <Loading />
        )}
      </Frame>
    );
  }
  return (
    <CurrentProject.Provider value={project}>
      <Frame
        title={`${route?.title ?? "No such page"} · ${project.name}`}
        place={
          <>
            <a href="/">Projects</a> / <bdi>{project.name}</bdi>{" "}
            {project.archived && <span class="badge warn">Archived</span>}
          </>
        }
        navigation={<Navigation project={project} at={route?.under ?? route?.path} />}
      >
        {project.archived && <Archived project={project} />}
        {route && <Tabs project={project} route={route} />}
        {!route ? (
          <NoSuchPage />
        ) : project.can(route.role) ? (
          <route.page params={route.params} />
        ) : (
          <Empty title={`This page is for ${route.role}s`}>
            You are an {project.role} in this project. Its admin can change your role.
          </Empty>
        )}
      </Frame>
    </CurrentProject.Provider>
  );
}

function Archived({ project }: { project: Project }) {
  return (
    <div class="archived-notice">
      <Notice tone="warn">
        This project is archived: it can be read, but not changed.{" "}
        {project.can("admin") ? (
          <>
            Unarchive it in <a href={project.href("settings")}>the settings</a>.
          </>
        ) : (
          "Its admin can unarchive it."
        )}
      </Notice>
    </div>
  );
}

/** The pages that share one entry of the navigation. */
function Tabs({ project, route }: { project: Project; route: ProjectPage }) {
  const first = route.under ?? route.path;
  const pages = PROJECT_PAGES.filter(
    (page) => (page.under ?? page.path) === first && project.can(page.role),
  );
  if (pages.length < 2) return null;
  return (
    <nav class="tabs" aria-label={pages[0]?.title}>
      {pages.map(({ path, title, tab }) => (
        <a key={path} href={project.href(path)} aria-current={path === route.path && "page"}>
          {tab ?? title}
        </a>
      ))}
    </nav>
  );
}

/** With this few pages, headings would outnumber what they sort. */
const UNGROUPED = 5;

function Navigation({ project, at }: { project: Project; at: string | undefined }) {
  const pages = GROUPS.flatMap((group) =>
    PROJECT_PAGES.filter((page) => page.group === group && project.can(page.role)),
  );
  const current =
    pages.find(({ path }) => path === at) ?? pages.find(({ path }) => at?.startsWith(`${path}/`));
  const groupOf = (page: ProjectPage) => (pages.length > UNGROUPED ? page.group : GROUPS[0]);
  return (
    <nav class="navigation" aria-label="Project">
      {[...new Set(pages.map(groupOf))].map((group, index) => (
        <div key={group}>
          {index > 0 && <p class="eyebrow">{group}</p>}
          <ul aria-label={group}>
            {pages
              .filter((page) => groupOf(page) === group)
              .map((page) => (
                <li key={page.path}>
                  <a href={project.href(page.path)} aria-current={page === current && "page"}>
                    {page.title}
                  </a>
                </li>
              ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}
