import { Select } from "../parts/controls";
import { useQuery } from "../router";
import { whole } from "./reading/address";

const NOBODY = "nobody";

/** The rest of an exact set, or undefined if anyone else may be in it. */
export function useWithWhom(): number[] | undefined {
  const [value] = useQuery("with");
  return value ? value.split(",").flatMap((id) => whole(id) || []) : undefined;
}

/** A list for each person in the set, and one more to add the next. */
export function WithWhom({ cast }: { cast: [id: string, name: string][] }) {
  const [, set] = useQuery("with");
  const others = useWithWhom();
  const chosen = (others ?? []).map(String);
  const choose = (place: number, value: string) => {
    const next = [...chosen.slice(0, place), value, ...chosen.slice(place + 1)];
    const ended = value === NOBODY ? chosen.slice(0, place) : next;
    set(value && (ended.join(",") || NOBODY));
  };
  return [...chosen, others ? NOBODY : ""].map((value, place) => (
    <Select
      key={place}
      name={`with-${place}`}
      label={place ? "And" : "Together with"}
      options={[
        ...(place ? [] : [["", "Anyone or nobody"] as [string, string]]),
        [NOBODY, "Nobody else"],
        ...cast.filter(([id]) => id === value || !chosen.includes(id)),
      ]}
      value={value}
      onChange={(next) => choose(place, next)}
    />
  ));
}
