import type { ComponentChildren } from "preact";
import { byId, groupInWords, saysGroup } from "../scene/groups";
import { isPerson, membersOf, type Roster, type RosterEntry } from "../scene/roster";
import { includesAll } from "../scene/sets";
import { RIGHT_TO_LEFT } from "../scene/text";
import type { Entity, EntitySet } from "../scene/types";
import { list } from "../ui/words";
import { KeyCap } from "./Keys";

/** What the rows of a panel have in common. */
export interface Chooser {
  roster: Roster;
  /** The set of the mention under the cursor. */
  chosen: EntitySet;
  disabled: boolean;
  choose: (set: EntitySet, adding: boolean) => void;
}

/** "Nadia, Choir (group) and nobody in particular". */
export function namesOf(roster: Roster, set: EntitySet): string {
  const names = membersOf(roster, set).map((one, index) => {
    // Isolated, or "and" would be drawn among the names in the wrong order.
    const name = RIGHT_TO_LEFT.test(one.name) ? `\u2068${one.name}\u2069` : one.name;
    if (isPerson(one)) return one.group && !saysGroup(name) ? `${name} (group)` : name;
    if (!index) return one.name;
    return `${one.kind === "other" ? "someone " : ""}${one.name.toLowerCase()}`;
  });
  return list(names);
}

function Avatars({ roster, set }: { roster: Roster; set: EntitySet }) {
  return (
    <span class="avatars" aria-hidden="true">
      {membersOf(roster, set).map(({ id, initials, ink, name, group }) => (
        <span
          key={id}
          class={group ? "avatar group" : "avatar"}
          style={{ background: ink }}
          title={name}
          data-text={initials}
        />
      ))}
    </span>
  );
}

interface SetNamesProps {
  roster: Roster;
  set: EntitySet;
  /** Whole names, and not one word of each. */
  whole?: boolean;
  /** Those who recede, so that the others stand out. */
  shared?: EntitySet;
}

/** A set in little room, for the eye only: each name in its colour. */
export function SetNames({ roster, set, whole, shared = [] }: SetNamesProps) {
  return (
    <span class="set-names" aria-hidden="true">
      {membersOf(roster, set).map((one) => {
        const name = one.names[whole ? 2 : 1];
        return (
          <bdi
            key={one.id}
            class={shared.includes(one.id) ? "set-name shared" : "set-name"}
            style={{ "--ink": one.ink }}
            title={one.name}
          >
            {name}
            {one.group && !saysGroup(name) && <small> (group)</small>}
          </bdi>
        );
      })}
    </span>
  );
}

export function NamedSet({ roster, set }: { roster: Roster; set: EntitySet }) {
  return (
    <p class="named-set" title={namesOf(roster, set)}>
      {set.length < 5 && <Avatars roster={roster} set={set} />}
      <span>{namesOf(roster, set)}</span>
    </p>
  );
}

interface ChoiceProps {
  chooser: Chooser;
  set: EntitySet;
  shortcut: string | undefined;
  name: string;
  /** Said after the name. */
  detail?: string;
  /** Shown in place of the avatars and the name. */
  content?: ComponentChildren;
  title?: string;
  children?: ComponentChildren;
}

/** The row links the mention and moves on. Its box adds to the set or removes from it. */
export function Choice(props: ChoiceProps) {
  const { chooser, set, shortcut, name, detail, content, title, children } = props;
  const inside = set.length > 0 && includesAll(chooser.chosen, set);
  const disabled = chooser.disabled || !set.length;
  const single = !content && set.length === 1;
  return (
    <li
      class={single && inside ? "choice inside" : "choice"}
      data-entity={single ? set[0] : undefined}
    >
      <button
        type="button"
        class="choice-link"
        title={title || name}
        aria-keyshortcuts={shortcut}
        disabled={disabled}
        onClick={(event) => chooser.choose(set, event.shiftKey)}
      >
        <KeyCap name={shortcut} />
        {content ?? (
          <>
            <Avatars roster={chooser.roster} set={set} />
            <bdi class="choice-name">
              {name}
              {detail && <small> {detail}</small>}
            </bdi>
          </>
        )}
      </button>
      {children}
      <button
        type="button"
        class="choice-box"
        title={`${inside ? "Remove from" : "Add to"} those chosen${shortcut ? ` (Shift+${shortcut})` : ""}`}
        aria-label={`In the set: ${name}`}
        aria-pressed={inside}
        disabled={disabled}
        onClick={() => chooser.choose(set, true)}
      />
    </li>
  );
}

type SectionProps = { title: string; chips?: boolean; children: ComponentChildren };

export function Section({ title, chips, children }: SectionProps) {
  return (
    <section class="choices">
      <h2 class="eyebrow">{title}</h2>
      <ul class={chips ? "choice-chips" : ""}>{children}</ul>
    </section>
  );
}

interface PeopleProps {
  chooser: Chooser;
  speakers: readonly number[];
  /** Names a group's members who are not in the scene. */
  cast?: readonly Entity[] | undefined;
  /** More for a person's row. */
  extra?: (member: RosterEntry) => ComponentChildren;
  /** Comes before GENERAL and OTHER, whose keys never change and can do with less of the screen. */
  children?: ComponentChildren;
}

export function People({ chooser, speakers, cast = [], extra, children }: PeopleProps) {
  const members = [...chooser.roster.values()];
  const known = byId(members.some((one) => one.members?.length) ? [...cast, ...members] : []);
  const people = members.filter(isPerson);
  const speaking = people.filter(({ id }) => speakers.includes(id));
  const talkedAbout = people.filter(({ id }) => !speakers.includes(id));
  const nameless = members.filter((one) => !isPerson(one) && one.key);
  nameless.sort((a, b) => a.order - b.order);
  const section = (title: string, rows: RosterEntry[]) =>
    rows.length > 0 && (
      <Section title={title}>
        {rows.map((one) => (
          <Choice
            key={one.id}
            chooser={chooser}
            set={[one.id]}
            shortcut={one.key}
            name={one.name}
            detail={groupInWords(one, known)}
            title={describe(one)}
          >
            {extra?.(one)}
          </Choice>
        ))}
      </Section>
    );
  return (
    <>
      {section("Speaking", speaking)}
      {section("Talked about", talkedAbout)}
      {children}
      {section("No name", nameless)}
    </>
  );
}

function describe({ kind, name, description }: RosterEntry): string {
  if (kind === "general") return "GENERAL: people in general, or anyone at all";
  if (kind === "other") return "OTHER: a real someone, but this scene does not say who";
  const about = description || (kind === "generic" ? "in this scene only" : "");
  return about ? `${name}: ${about}` : name;
}
