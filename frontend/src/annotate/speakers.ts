/** The sets that go by who speaks. A group that speaks stands for its known members too. */
import { withMembers, withoutMembers } from "../scene/groups";
import { isPerson, type Roster } from "../scene/roster";
import { setOf } from "../scene/sets";
import { lineOf, type Text } from "../scene/text";
import type { EntitySet, Span } from "../scene/types";

interface Place {
  text: Text;
  roster: Roster;
  cursor: Span | null;
}

function people(roster: Roster, ids: readonly number[]): EntitySet {
  return setOf(ids).filter((id) => {
    const entity = roster.get(id);
    return entity && isPerson(entity);
  });
}

export function severalSpeak({ text, roster }: Place): boolean {
  return people(roster, text.speakers).length > 1;
}

export function everyoneWhoSpeaks({ text, roster }: Place): EntitySet {
  return withoutMembers(people(roster, text.speakers), roster);
}

export function speaker({ text, roster, cursor }: Place): EntitySet {
  return people(roster, lineOf(text, cursor)?.speakers ?? []);
}

/** Leaves out the speaker's own members, and any group that the speaker belongs to. */
export function listeners(place: Place): EntitySet {
  const { text, roster } = place;
  const speaking = speaker(place);
  const within = withMembers(speaking, roster);
  const rest = people(roster, text.speakers).filter(
    (id) =>
      !within.includes(id) && !withMembers([id], roster).some((one) => speaking.includes(one)),
  );
  return withoutMembers(rest, roster);
}
