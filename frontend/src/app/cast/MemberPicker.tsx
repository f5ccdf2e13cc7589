import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { useLoad } from "../../ui/useLoad";
import { number } from "../format";
import { Await } from "../parts/Await";
import { Check } from "../parts/controls";
import { useProject } from "../project";

type Named = Schemas["NamedEntity"];
type Candidate = Named & { aliases?: string[]; ofScene?: boolean };

export interface Members {
  members: Named[];
  all_known: boolean;
}

const OFFERED = 8;

/** As the API takes them. */
export const membersBody = ({ members, all_known }: Members) => ({
  members: members.map(({ id }) => id).sort((one, another) => one - another),
  all_known: all_known && arePlural(members),
});

const arePlural = (members: Named[]) => members.length > 1 || members.some(({ group }) => group);

interface Props {
  value: Members;
  onChange: (value: Members) => void;
  /** Whose cast is offered; null for everyone's. */
  work: string | null;
  /** The group itself. */
  except?: number;
  /** GENERIC people of its scene, who are offered first. */
  people?: Named[];
  /** For a dialog that opened before there was a control to focus. */
  takesFocus?: boolean;
}

export function MemberPicker({ value, onChange, work, except, people = [], takesFocus }: Props) {
  const { client } = useProject();
  const cast = useLoad(() => client.all("cast/", work === null ? {} : { work }), `${work}`);
  const [typed, setTyped] = useState("");
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (takesFocus) search.current?.focus();
  }, []);
  const { members } = value;
  const candidates: Candidate[] = [
    ...people.map((person) => ({ ...person, ofScene: true })),
    ...(cast.data ?? []),
  ].filter(({ id }) => id !== except && !members.some((member) => member.id === id));
  const found = matching(candidates, typed);
  const set = (now: Named[]) => {
    onChange({ ...value, members: now });
    setTyped("");
    // The button that was pressed is about to go.
    search.current?.focus();
  };
  return (
    <div class="member-picker">
      <Field label="Add a member" hint="Type a name. Enter adds the first one below.">
        {(control) => (
          <input
            {...control}
            ref={search}
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || event.isComposing) return;
              event.preventDefault();
              if (typed.trim() && found[0]) set([...members, found[0]]);
            }}
          />
        )}
      </Field>
      <Await loaded={cast}>
        {() => (
          <div class="chips">
            {found.slice(0, OFFERED).map((each) => (
              <Button
                key={each.id}
                kind="quiet"
                aria-label={`Add ${words(each)}`}
                onClick={() => set([...members, each])}
              >
                + <bdi>{words(each)}</bdi>
              </Button>
            ))}
            <span class="muted" role="status">
              {found.length > OFFERED && `and ${number(found.length - OFFERED)} more`}
              {found.length === 0 && "Nobody else matches. Someone new must join the cast first."}
            </span>
          </div>
        )}
      </Await>
      <fieldset class="choices">
        <legend>Members</legend>
        <div class="chips">
          {members.map((member) => (
            <Button
              key={member.id}
              aria-label={`Remove ${member.name}`}
              onClick={() => set(members.filter((each) => each !== member))}
            >
              <bdi>{member.name}</bdi> ×
            </Button>
          ))}
          {members.length === 0 && <span class="muted">None are known. A group needs none.</span>}
        </div>
      </fieldset>
      <Check
        name="all_known"
        label="These are all its members"
        hint={
          arePlural(members)
            ? "A mention of exactly these people then becomes a mention of the group."
            : "This takes two members, or one that is a group."
        }
        disabled={!arePlural(members)}
        checked={membersBody(value).all_known}
        onChange={(event) => onChange({ ...value, all_known: event.currentTarget.checked })}
      />
    </div>
  );
}

function words({ name, group, ofScene }: Candidate): string {
  const notes = [group && "group", ofScene && "this scene"].filter(Boolean);
  return notes.length ? `${name} (${notes.join(", ")})` : name;
}

/** By name or alias: whole names first, then those that start so. */
function matching(candidates: Candidate[], typed: string): Candidate[] {
  const wanted = typed.trim().toLowerCase();
  const names = ({ name, aliases = [] }: Candidate) =>
    [name, ...aliases].map((each) => each.toLowerCase());
  const rank = (each: Candidate) =>
    Number(!names(each).includes(wanted)) +
    Number(!names(each).some((name) => name.startsWith(wanted)));
  return candidates
    .filter((each) => names(each).some((name) => name.includes(wanted)))
    .sort((one, another) => rank(one) - rank(another));
}
