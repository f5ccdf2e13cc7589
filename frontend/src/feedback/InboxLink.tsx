import { projectClient } from "../api/projectClient";
import { useLoad } from "../ui/useLoad";
import { count } from "../ui/words";

/** As "2 new replies and 1 new message". Empty if there are none. */
export function unreadInWords({ replies, messages }: { replies: number; messages: number }) {
  const parts = [
    replies && count(replies, "new reply", "new replies"),
    messages && count(messages, "new message"),
  ];
  return parts.filter(Boolean).join(" and ");
}

/** Between two scenes. It asks once, and shows nothing unless something is unread. */
export function InboxLink({ slug }: { slug: string }) {
  const { data } = useLoad(() => projectClient(slug).get("inbox/"), slug);
  const unread = data && unreadInWords(data);
  if (!unread) return null;
  return (
    <>
      {" "}
      <a href={`/projects/${slug}/messages`}>{unread}</a>
    </>
  );
}
