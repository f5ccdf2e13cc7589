import type { ComponentType } from "preact";
import { Overview } from "./pages/Overview";
import { Projects } from "./pages/Projects";
import { SignIn } from "./pages/SignIn";
import { Welcome } from "./pages/Welcome";
import type { Role } from "./project";
import { match, type Params } from "./router";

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
}

// biome-ignore format: one line a page
export const SITE_PAGES: SitePage[] = [
  { path: "", title: "Projects", page: Projects },
  { path: "sign-in", title: "Sign in", page: SignIn, open: true },
  { path: "welcome", title: "Welcome", page: Welcome, open: true },
];

/** Under /projects/{slug}/, in the order of the navigation. The browser tests visit each. */
// biome-ignore format: one line a page
export const PROJECT_PAGES: ProjectPage[] = [
  { path: "", title: "Overview", role: "annotator", group: "Work", page: Overview },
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
