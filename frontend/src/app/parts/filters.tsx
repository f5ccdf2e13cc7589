import { useQuery } from "../router";
import { Input, Select } from "./controls";

/** Controls whose value is the query string's `name`. Read it with `useQuery` or `useChoice`. */
interface Props {
  name: string;
  label: string;
}

export function TextFilter(props: Props & { placeholder?: string }) {
  const [value, set] = useQuery(props.name);
  return (
    <Input {...props} type="search" value={value} onInput={(e) => set(e.currentTarget.value)} />
  );
}

interface ChoiceProps extends Props {
  /** The words for choosing none. */
  any?: string;
  options: Record<string, string>;
}

export function ChoiceFilter({ any = "Any", options, ...named }: ChoiceProps) {
  const [, set] = useQuery(named.name);
  const value = useChoice(named.name, options) ?? "";
  // Pairs, since an object would put the keys that are numbers first.
  const all: [string, string][] = [["", any], ...Object.entries(options)];
  return <Select {...named} options={all} value={value} onChange={set} />;
}

/** Undefined unless the query string names one of the options. */
export function useChoice<K extends string>(name: string, options: Record<K, unknown>) {
  const [value] = useQuery(name);
  return Object.hasOwn(options, value) ? (value as K) : undefined;
}

/** Undefined if it is blank. */
export function useText(name: string): string | undefined {
  return useQuery(name)[0].trim() || undefined;
}
