import { useEffect, useRef } from "preact/hooks";
import { api, ok } from "../../api/client";
import { Notice } from "../../ui/States";
import { useLoad } from "../../ui/useLoad";
import { count } from "../../ui/words";
import { useProject } from "../project";

const POLL_MS = 2000;

/**
 * A change to many scenes is settled in the background, and figures are half old until it ends.
 * `notice` says so meanwhile, and `reload` is called at the end. Call `changed` after a change.
 */
export function useSettling(reload: () => void) {
  const params = { path: useProject().path };
  const progress = useLoad(() => ok(api.GET("/api/v1/projects/{slug}/progress/", { params })));
  const left = progress.data?.settling;
  const waiting = useRef(false);
  useEffect(() => {
    if (left === 0 && waiting.current) reload();
    waiting.current = Boolean(left);
    if (!left) return;
    const timer = setTimeout(progress.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [progress.data]);
  return {
    notice: left ? (
      <Notice tone="warn">
        A change has yet to reach {count(left, "scene")}. This page is out of date until then, and
        updates by itself.
      </Notice>
    ) : null,
    changed: () => {
      reload();
      // The settling may end between these two replies.
      waiting.current = true;
      progress.reload();
    },
  };
}
