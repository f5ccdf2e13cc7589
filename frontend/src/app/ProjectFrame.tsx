import { useMemo } from "preact/hooks";
import { projectClient } from "../api/projectClient";
import { Empty, Failed, Loading, Notice } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { Frame, NoSuchPage, ToProjects } from "./Frame";
import { Navigation, Tabs } from "./Navigation";
import { retryOf } from "./parts/Await";
import { CurrentProject, isAtLeast, type Project } from "./project";
import type { Matched, ProjectPage } from "./routes";
import { InboxProvider } from "./work/inbox";

interface Props {
  slug: string;
  route: Matched<ProjectPage> | undefined;
}

export function ProjectFrame({ slug, route }: Props) {
  const client = projectClient(slug);
  const loaded = useLoad(() => client.get(""), slug);
  const { data, error, reload } = loaded;
  const project = useMemo<Project | undefined>(
    () =>
      data && {
        ...data,
        client,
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
  const at = route?.under ?? route?.path;
  return (
    <CurrentProject.Provider value={project}>
      <InboxProvider at={route?.path}>
        <Frame
          title={`${route?.title ?? "No such page"} · ${project.name}`}
          place={
            <>
              <a href="/">Projects</a> / <bdi>{project.name}</bdi>{" "}
              {project.archived && <span class="badge warn">Archived</span>}
            </>
          }
          navigation={<Navigation at={at} />}
        >
          <Tabs at={at} />
          {project.archived && <Archived project={project} />}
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
      </InboxProvider>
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
