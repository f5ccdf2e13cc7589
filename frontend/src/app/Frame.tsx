import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { Empty } from "../ui/States";
import { TopBar } from "../ui/TopBar";
import { useAddress } from "./router";
import { SignedIn } from "./session";

interface Props {
  /** For the browser's tab. */
  title: string;
  place?: ComponentChildren;
  navigation?: ComponentChildren;
  children: ComponentChildren;
}

/** What surrounds every ordinary page. */
export function Frame({ title, place, navigation, children }: Props) {
  const user = useContext(SignedIn);
  const { pathname } = useAddress();
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · Dramatis`;
  }, [title]);
  useLayoutEffect(() => {
    // Keyboard and screen reader users start at the new page, not at the link they left.
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) {
      const first = main.current?.querySelector<HTMLElement>("[autofocus]") ?? main.current;
      first?.focus({ preventScroll: true });
    }
  }, [pathname]);
  return (
    <>
      <TopBar place={place}>
        {user?.site_admin && !navigation && (
          <a class="button quiet" href="/workers">
            Workers and jobs
          </a>
        )}
        {user && (
          <a class="button quiet" href="/account">
            <span class="account-link clipped">
              Account
              <span>
                : <bdi>{user.username}</bdi>
              </span>
            </span>
          </a>
        )}
      </TopBar>
      <div class={navigation ? "frame with-navigation" : "frame"}>
        {navigation}
        <main class="page" key={pathname} ref={main} tabIndex={-1}>
          {children}
        </main>
      </div>
    </>
  );
}

export function NoSuchPage() {
  return (
    <Empty title="There is no such page" actions={<ToProjects />}>
      The address may be mistyped or out of date.
    </Empty>
  );
}

export function ToProjects() {
  return (
    <a class="button" href="/">
      Go to my projects
    </a>
  );
}
