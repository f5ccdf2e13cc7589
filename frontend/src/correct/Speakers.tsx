import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { entityName } from "../app/format";
import { NAME_LENGTH } from "../scene/search";
import { Button } from "../ui/Button";
import type { EditableText } from "./server";

/** No name has a line break. */
const NEW_NAME = "\n";

interface Props {
  label: string;
  speakers: readonly string[];
  text: EditableText;
  onChange: (speakers: string[]) => void;
}

/** Who says a line: nobody, one person or several, from the cast or by a new name. */
export function Speakers({ label, speakers, text, onChange }: Props) {
  const here = new Set(text.lines.flatMap((line) => line.speakers));
  const groups = {
    "In this scene": [...here],
    "Others in the cast": text.names.filter((name) => !here.has(name)),
  };
  const shown = speakers.length ? speakers : [""];
  const row = useRef<HTMLDivElement>(null);
  const add = () => {
    onChange([...shown, ""]);
    // The button goes, so its focus passes to what takes its place.
    requestAnimationFrame(() =>
      [...(row.current?.querySelectorAll("select") ?? [])].pop()?.focus(),
    );
  };
  return (
    <div ref={row} class="speaker-choices">
      <span aria-hidden="true">{label}</span>
      {shown.map((name, index) => (
        <Speaker
          key={index}
          label={index ? `${label} ${index + 1}` : label}
          name={name}
          groups={groups}
          onChange={(chosen) => onChange(shown.with(index, chosen))}
        />
      ))}
      {shown.every(Boolean) && (
        <Button kind="quiet" aria-label="Add a speaker" title="Add a speaker" onClick={add}>
          + Add
        </Button>
      )}
    </div>
  );
}

interface SpeakerProps {
  label: string;
  /** Empty for nobody. */
  name: string;
  groups: Record<string, string[]>;
  onChange: (name: string) => void;
}

function Speaker({ label, name, groups, onChange }: SpeakerProps) {
  const offered = Object.values(groups).some((names) => names.includes(name));
  const [asked, setAsked] = useState(false);
  const naming = asked || (name !== "" && !offered);
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (asked) box.current?.focus();
  }, [asked]);
  return (
    <>
      <select
        class="input"
        aria-label={label}
        value={naming ? NEW_NAME : name}
        onChange={({ currentTarget: { value } }) => {
          setAsked(value === NEW_NAME);
          onChange(value === NEW_NAME ? "" : value);
        }}
      >
        {Object.entries(groups)
          .filter(([, names]) => names.length)
          .map(([group, names]) => (
            <optgroup key={group} label={group}>
              {names.map((one) => (
                <option key={one} value={one}>
                  {entityName(one)}
                </option>
              ))}
            </optgroup>
          ))}
        <option value="">(Nobody)</option>
        <option value={NEW_NAME}>(A new name…)</option>
      </select>
      {naming && (
        <input
          ref={box}
          class="input"
          dir="auto"
          aria-label="New name"
          placeholder="New name"
          maxLength={NAME_LENGTH}
          value={name}
          onInput={({ currentTarget: { value } }) => {
            setAsked(true);
            onChange(value);
          }}
        />
      )}
    </>
  );
}
