import { DirectMessages } from "../../../feedback/DirectMessages";
import { Dialog } from "../../../ui/Dialog";
import { useLoad } from "../../../ui/useLoad";
import { Await } from "../../parts/Await";
import { useProject } from "../../project";
import { useInbox } from "../../work/inbox";
import { type Annotator, nameOf } from "./measures";

/** The box comes after the dialog has opened, and so misses its focus. */
function focus(box: HTMLElement | null): void {
  box?.focus();
}

/** What the admins and one annotator have written to each other. */
export function MessagesDialog({ person, onClose }: { person: Annotator; onClose: () => void }) {
  const { client, archived } = useProject();
  const { reload } = useInbox();
  const route = `members/${person.id}/messages/` as const;
  const loaded = useLoad(() => client.post(`${route}open/`).finally(reload));
  const removed = person.status === "removed";
  return (
    <Dialog title={`Messages with ${nameOf(person)}`} onClose={onClose}>
      <p class="muted">
        {removed
          ? "They have been removed from this project, and can no longer read these."
          : "They see a message when they next open this project or finish a scene, and can answer. Every admin can read both."}
      </p>
      <Await loaded={loaded}>
        {({ messages }) => (
          <DirectMessages
            initial={messages}
            names={{ admin: "Admin", annotator: nameOf(person) }}
            label="Your message"
            box={focus}
            send={archived || removed ? undefined : (text) => client.post(route, { text })}
          />
        )}
      </Await>
    </Dialog>
  );
}
