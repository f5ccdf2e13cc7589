import { useState } from "preact/hooks";
import type { Schemas } from "../../api/client";
import { Input, Select } from "./controls";

const OTHER = "another";

interface Props {
  shipped: Schemas["LanguageName"][];
  /** A language's code, or "" for none. */
  value: string;
  /** The words for "". Without them it is not offered. */
  none?: string;
  /** With "" while another language's code has yet to be typed, and undefined for `none`. */
  onChange: (code: string | undefined) => void;
}

/** One of the languages that ship, or the code of any other. */
export function LanguageSelect({ shipped, value, none, onChange }: Props) {
  const isListed = !value || shipped.some(({ code }) => code === value);
  const [other, setOther] = useState(!isListed);
  const options = shipped.map(({ code, name }): [string, string] => [code, name]);
  if (none) options.unshift(["", none]);
  return (
    <>
      <Select
        name={other ? "listed-language" : "language"}
        label="Language"
        options={[...options, [OTHER, "Another language"]]}
        value={other ? OTHER : value}
        onChange={(code) => {
          setOther(code === OTHER);
          onChange(code === OTHER ? "" : code || undefined);
        }}
      />
      {other && (
        <Input
          name="language"
          label="Language code"
          hint="Such as it or pt-BR, which start from empty word lists. A variety such as de-CH starts from its language's."
          maxLength={35}
          autoCapitalize="none"
          required
          value={value}
          onInput={(event) => onChange(event.currentTarget.value.trim())}
        />
      )}
    </>
  );
}
