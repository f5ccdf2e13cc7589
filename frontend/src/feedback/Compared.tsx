import { list } from "../ui/words";
import "./feedback.css";

interface Choice {
  title: string;
  names: readonly string[];
  /** What to say if there are no names. */
  nobody: string;
  tags?: readonly string[];
}

/** What an annotator chose, beside the label. */
export function Compared({ choices }: { choices: Choice[] }) {
  return (
    <dl class="compared">
      {choices.map(({ title, names, nobody, tags }) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>
            {names.length ? <bdi>{list(names)}</bdi> : <i>{nobody}</i>}
            {tags && (
              <span class="muted">
                {tags.length ? "Tags: " : "No tags"}
                <bdi>{tags.join(", ")}</bdi>
              </span>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
