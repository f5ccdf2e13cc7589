import type { ComponentChildren } from "preact";
import { projectClient } from "../api/projectClient";
import { Button } from "../ui/Button";
import { Empty, Failed, Loading } from "../ui/States";
import { useLoad } from "../ui/useLoad";
import { count, list } from "../ui/words";

interface Props {
  slug: string;
  /** The scene just left. */
  left: number | undefined;
  onLookAgain: () => void;
  links: ComponentChildren;
}

/** The server had no other scene to give, which does not mean that the queue is empty. */
export function NothingNext({ slug, left, onLookAgain, links }: Props) {
  const { data, error, reload } = useLoad(async () => {
    const client = projectClient(slug);
    const [queue, faults] = await Promise.all([
      client.get("queue/"),
      client.get("faults/", { page_size: 1 }),
    ]);
    return { ...queue, faults: faults.count };
  });
  if (error) return <Failed error={error} retry={reload} actions={links} />;
  if (!data) return <Loading />;

  const actions = (label: string) => (
    <>
      <Button kind="primary" onClick={onLookAgain}>
        {label}
      </Button>
      {links}
    </>
  );
  const reports =
    data.faults > 0 &&
    ` The queue has ${count(data.faults, "report of a fault", "reports of faults")} in the text.`;
  const row = data.results.find(({ scene, held_by }) => scene.id === left && !held_by);
  if (row) {
    const reasons = [
      row.disputes && count(row.disputes, "dispute"),
      row.audits && count(row.audits, "audit"),
      row.rechecks && `${count(row.rechecks, "mention")} for another look`,
      row.flags && count(row.flags, "flag"),
      row.stranded && "too few answers",
    ];
    return (
      <Empty title="No other scene is free for you" actions={actions("Go back to it")}>
        The scene that you just left still has {list(reasons.filter(Boolean).map(String))}.{reports}
      </Empty>
    );
  }
  return data.count ? (
    <Empty title="No scene is free for you" actions={actions("Look again")}>
      Other experts are working on the {count(data.count, "scene that waits", "scenes that wait")}.
      {reports}
    </Empty>
  ) : reports ? (
    <Empty title="No scene is waiting for you" actions={actions("Look again")}>
      {reports}
    </Empty>
  ) : (
    <Empty title="Nothing is waiting for you" actions={actions("Look again")}>
      Scenes come here when annotators disagree, flag a mention, or a label is drawn for an audit.
    </Empty>
  );
}
