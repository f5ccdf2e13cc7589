import type { ComponentType } from "preact";
import { Cast } from "./cast/Cast";
import { GenericPeople } from "./cast/GenericPeople";
import { Merges } from "./cast/Merges";
import { Annotators } from "./crowd/Annotators";
import { Checks } from "./crowd/Checks";
import { Finish } from "./crowd/Finish";
import { Join } from "./crowd/Join";
import { Pilot } from "./crowd/Pilot";
import { Studies } from "./crowd/Studies";
import { Study } from "./crowd/Study";
import { Agreement } from "./dashboard/Agreement";
import { Audit } from "./dashboard/Audit";
import { Disagreements } from "./dashboard/Disagreements";
import { Pace } from "./dashboard/Pace";
import { Statistics } from "./dashboard/Statistics";
import { Differing } from "./mentions/Differing";
import { Labels } from "./mentions/Labels";
import { Account } from "./pages/Account";
import { Doubts } from "./pages/Doubts";
import { Export } from "./pages/Export";
import { Guidelines } from "./pages/Guidelines";
import { History } from "./pages/History";
import { Import } from "./pages/Import";
import { Jobs } from "./pages/Jobs";
import { Members } from "./pages/Members";
import { Models } from "./pages/Models";
import { ModelVersion } from "./pages/ModelVersion";
import { MyScenes } from "./pages/MyScenes";
import { Overview } from "./pages/Overview";
import { Projects } from "./pages/Projects";
import { Queue } from "./pages/Queue";
import { Settings } from "./pages/Settings";
import { SignIn } from "./pages/SignIn";
import { Welcome } from "./pages/Welcome";
import { Workers } from "./pages/Workers";
import type { Role } from "./project";
import { match, type Params } from "./router";
import { Episodes } from "./scenes/Episodes";
import { Scenes } from "./scenes/Scenes";

export interface PageProps {
  /** The values of the path's `:name` parts. */
  params: Params;
}

interface Route {
  path: string;
  title: string;
  page: ComponentType<PageProps>;
}

export interface SitePage extends Route {
  /** Shown to visitors who are not signed in, too. */
  open?: true;
}

export const GROUPS = ["Work", "Corpus", "Quality", "People", "Project"] as const;

export interface ProjectPage extends Route {
  /** The least role that sees it. The API checks again. */
  role: Role;
  /** Its place in the navigation. A page without one is reached by links alone. */
  group?: (typeof GROUPS)[number];
  /** Or the path of the page whose entry it shares. They are then tabs of one another. */
  under?: string;
  /** The words on its tab, if not its title. */
  tab?: string;
}

// biome-ignore format: one line a page
export const SITE_PAGES: SitePage[] = [
  { path: "", title: "Projects", page: Projects },
  { path: "account", title: "Account", page: Account },
  { path: "workers", title: "Workers and jobs", page: Workers },
  { path: "sign-in", title: "Sign in", page: SignIn, open: true },
  { path: "welcome", title: "Welcome", page: Welcome, open: true },
  { path: "join", title: "Invitation", page: Join, open: true },
  { path: "study/:token", title: "Study", page: Study, open: true },
];

/** Under /projects/{slug}/, in the order of the navigation. The browser tests visit each. */
// biome-ignore format: one line a page
export const PROJECT_PAGES: ProjectPage[] = [
  { path: "", title: "Overview", role: "annotator", group: "Work", page: Overview },
  { path: "my-scenes", title: "My scenes", role: "annotator", group: "Work", page: MyScenes },
  { path: "queue", title: "Queue", role: "expert", group: "Work", page: Queue },
  { path: "guidelines", title: "Guidelines", role: "annotator", group: "Work", page: Guidelines },
  { path: "scenes", title: "Scenes", role: "expert", group: "Corpus", page: Scenes },
  { path: "episodes", title: "Episodes", role: "expert", under: "scenes", page: Episodes },
  { path: "cast", title: "Cast", role: "expert", group: "Corpus", page: Cast },
  { path: "cast/generic", title: "GENERIC people", role: "expert", under: "cast", page: GenericPeople },
  { path: "cast/merges", title: "Merges", role: "expert", under: "cast", page: Merges },
  { path: "mentions", title: "Mentions", tab: "Labels", role: "expert", group: "Corpus", page: Labels },
  { path: "mentions/disagreements", title: "Disagreements", role: "expert", under: "mentions", page: Differing },
  { path: "dashboard", title: "Dashboard", tab: "Pace", role: "expert", group: "Quality", page: Pace },
  { path: "dashboard/agreement", title: "Agreement", role: "expert", under: "dashboard", page: Agreement },
  { path: "dashboard/disagreements", title: "Disagreement", role: "expert", under: "dashboard", page: Disagreements },
  { path: "dashboard/audit", title: "Settling and audit", role: "expert", under: "dashboard", page: Audit },
  { path: "dashboard/statistics", title: "Corpus statistics", role: "expert", under: "dashboard", page: Statistics },
  { path: "models", title: "Models", role: "expert", group: "Quality", page: Models },
  { path: "models/:number", title: "Model version", role: "expert", page: ModelVersion },
  { path: "doubts", title: "Doubtful labels", role: "expert", under: "mentions", page: Doubts },
  { path: "members", title: "Members", role: "admin", group: "People", page: Members },
  { path: "annotators", title: "Annotators", role: "admin", group: "People", page: Annotators },
  { path: "checks", title: "Check scenes", role: "expert", group: "People", page: Checks },
  { path: "pilot", title: "Pilot", role: "admin", group: "People", page: Pilot },
  { path: "studies", title: "Crowd studies", role: "admin", group: "People", page: Studies },
  { path: "finish", title: "Completion code", role: "annotator", page: Finish },
  { path: "settings", title: "Settings", role: "admin", group: "Project", page: Settings },
  { path: "jobs", title: "Jobs", role: "admin", group: "Project", page: Jobs },
  { path: "history", title: "History", role: "admin", group: "Project", page: History },
  { path: "import", title: "Import", role: "admin", group: "Corpus", page: Import },
  { path: "export", title: "Export", role: "admin", group: "Corpus", page: Export },
];

export type Found<T> = T & { params: Params };

function find<T extends Route>(routes: T[], path: string): Found<T> | undefined {
  for (const route of routes) {
    const params = match(route.path, path);
    if (params) return { ...route, params };
  }
  return undefined;
}

export interface Place {
  slug?: string;
  inProject?: Found<ProjectPage>;
  inSite?: Found<SitePage>;
}

export function locate(path: string): Place {
  const [, slug, rest = ""] = path.match(/^\/projects\/([\w-]+)(\/.*)?$/) ?? [];
  return slug ? { slug, inProject: find(PROJECT_PAGES, rest) } : { inSite: find(SITE_PAGES, path) };
}
