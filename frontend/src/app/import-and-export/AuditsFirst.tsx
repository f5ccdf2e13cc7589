import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { useProject } from "../project";

/** Its `count` is how many scenes wait for an audit by this member. */
export const MY_AUDITS = { audits: true, page_size: 1 };

/** Downloaded labels cannot be unseen, and this admin may be the project's only expert. */
export function AuditsFirst({ scenes }: { scenes: number }) {
  const { href } = useProject();
  return (
    <Notice tone="warn">
      You have audits to do in {count(scenes, "scene")}. Once you download a label, only another
      expert can audit it. <a href={href("queue?audits=yes")}>Do the audits first</a>
    </Notice>
  );
}
