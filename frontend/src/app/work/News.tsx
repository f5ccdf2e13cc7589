import { unreadInWords } from "../../feedback/InboxLink";
import { Notice } from "../../ui/States";
import { count } from "../../ui/words";
import { useGet } from "../parts/useGet";
import { useProject } from "../project";
import { useInbox } from "./inbox";

/** What has come for an annotator. `linksToSeen` also leads to feedback that is not new. */
export function News({ linksToSeen = false }) {
  const { href } = useProject();
  const inbox = useInbox();
  const unread = unreadInWords(inbox);
  return (
    <>
      {unread && (
        <Notice
          actions={
            <a class="button" href={href("messages")}>
              Go to your messages
            </a>
          }
        >
          You have {unread}.
        </Notice>
      )}
      {inbox.feedback && <NewFeedback linksToSeen={linksToSeen} />}
    </>
  );
}

function NewFeedback({ linksToSeen }: { linksToSeen: boolean }) {
  const { href } = useProject();
  const scenes = useGet("feedback/", { new: true, page_size: 1 }).data?.count;
  if (scenes === 0 && linksToSeen) {
    return (
      <p class="muted">
        Once a scene is complete, its <a href={href("feedback")}>feedback</a> can show where your
        answer differs from the labels.
      </p>
    );
  }
  if (!scenes) return null;
  return (
    <Notice
      actions={
        <a class="button" href={href("feedback")}>
          See the feedback
        </a>
      }
    >
      There is new feedback on {count(scenes, "scene")}: see how your answer compares with the
      labels.
    </Notice>
  );
}
