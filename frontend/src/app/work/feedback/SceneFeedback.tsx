import type { Schemas } from "../../../api/client";
import { Differences } from "../../../feedback/Differences";
import { Empty } from "../../../ui/States";
import { sceneName } from "../../../ui/words";
import { Page } from "../../parts/Page";
import { useGet } from "../../parts/useGet";
import { useProject } from "../../project";
import type { PageProps } from "../../routes";
import { WarnBeforeLocking } from "../WarnBeforeLocking";

const LEFT_OUT = "Mentions that experts are still checking, or that were corrected, are left out.";

export function SceneFeedback({ params }: PageProps) {
  const { client, href } = useProject();
  const id = Number(params.id);
  return (
    <Page title="Feedback" actions={<a href={href("feedback")}>All feedback</a>}>
      <WarnBeforeLocking
        key={id}
        open={(lock) => client.post(`answers/${id}/feedback/`, { lock })}
        action="Show the feedback"
        back={href("feedback")}
      >
        {(feedback) => <Opened feedback={feedback} />}
      </WarnBeforeLocking>
    </Page>
  );
}

function Opened({ feedback }: { feedback: Schemas["Feedback"] }) {
  const { href } = useProject();
  const [following] = useGet("feedback/", { new: true, page_size: 1 }).data?.results ?? [];
  const onward = following && (
    <a class="button" href={href(`feedback/${following.id}`)}>
      Next scene
    </a>
  );
  const name = sceneName(feedback.scene);
  if (!feedback.differences.length) {
    return (
      <Empty title="Your answer agrees with the labels" actions={onward}>
        No difference was found in {name}. {LEFT_OUT}
      </Empty>
    );
  }
  return (
    <>
      <Differences feedback={feedback} title={name} onward={onward} />
      <p class="note">The keys ← and → go from one difference to the next. {LEFT_OUT}</p>
    </>
  );
}
