import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { number } from "../../format";
import { Confirm } from "../../parts/Confirm";
import { Choices, Input } from "../../parts/controls";
import type { Values } from "../../parts/Form";
import { type Rule, withEnd, withRule } from "./teaching";
import type { FileChoices } from "./upload";

type Line = Schemas["SourceLine"];
type Answer = Rule["role"] | "first_line" | "last_line";

const ANSWERS = {
  speech: ["A speaker's line"],
  heading: ["A heading that starts a scene"],
  direction: ["A stage direction"],
  continuation: ["Part of the line above"],
  left_out: ["Not part of the work"],
  first_line: ["The work's first line"],
  last_line: ["The work's last line"],
} satisfies Record<Answer, [string]>;

interface Props {
  line: Line;
  chosen: FileChoices;
  choose: (chosen: FileChoices) => void;
  onClose: () => void;
}

export function TeachLine({ line, chosen, choose, onClose }: Props) {
  const [answer, setAnswer] = useState<Answer>(line.role);
  const [scope, setScope] = useState("line");
  const groups = line.alike.filter(({ lines }) => lines > 1);
  const group = groups.find((each) => inWords(each) === scope);
  const apply = async (values: Values) => {
    if (answer === "first_line" || answer === "last_line") {
      return choose(withEnd(chosen, answer, line.line));
    }
    const which = group?.starts ? { starts: group.starts } : group && { like: group.like };
    const speaker = values.text("speaker").trim();
    const rule = { role: answer, ...(which ?? { line: line.line }), ...(speaker && { speaker }) };
    choose(withRule(chosen, rule, line.line));
  };
  const isRule = answer !== "first_line" && answer !== "last_line";
  return (
    <Confirm title={`Line ${number(line.line)}`} action="Apply" run={apply} onClose={onClose}>
      <p class="source-text source-quote" dir="auto">
        {line.written.trim()}
      </p>
      <Choices
        name="role"
        label="This is"
        options={ANSWERS}
        defaultValue={answer}
        onChange={(value) => setAnswer(value as Answer)}
      />
      {isRule && groups.length > 0 && (
        <Choices
          name="scope"
          label="And so are"
          options={{
            line: ["No other lines"],
            ...Object.fromEntries(groups.map((each) => [inWords(each), [inWords(each)]])),
          }}
          defaultValue={scope}
          onChange={setScope}
        />
      )}
      {answer === "speech" &&
        (group?.like && line.name ? (
          <p class="note">
            Each is said by the name that it starts with, as this one by {line.name}.
          </p>
        ) : (
          <Input
            name="speaker"
            label="Said by"
            defaultValue={line.name}
            maxLength={200}
            dir="auto"
          />
        ))}
    </Confirm>
  );
}

function inWords({ lines, starts, outline }: Line["alike"][number]): string {
  const all = `All ${number(lines)} lines`;
  if (starts) return `${all} that start with “${starts}”`;
  if (outline === "…") return `${all} of plain text with this indent`;
  return `${all} that look like “${outline}”, with this indent`;
}
