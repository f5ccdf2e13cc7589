import { useState } from "preact/hooks";
import type { Schemas } from "../../../api/client";
import { ApiError } from "../../../api/errors";
import { Dialog } from "../../../ui/Dialog";
import { Check, Input, Select, TextArea } from "../../parts/controls";
import { Form, type Values } from "../../parts/Form";
import { useProject } from "../../project";
import { CONSENT, isProlific, PROLIFIC, type StudySettings } from "./platforms";

export const CODES = {
  finished_code: "Finished",
  screened_out_code: "Screened out",
  no_work_code: "No work left",
} as const;

interface Props {
  /** Left out for a new one. */
  study?: Schemas["StudySummary"] | undefined;
  onChange: () => void;
  onClose: () => void;
}

export function StudyForm({ study, onChange, onClose }: Props) {
  const { client, name } = useProject();
  const stored = study?.settings as StudySettings | undefined;
  const [platform, setPlatform] = useState(!stored || isProlific(stored) ? "prolific" : "other");
  const custom = stored && !isProlific(stored) ? stored : undefined;
  const save = async ({ text, number, checked }: Values) => {
    const filled = (names: object, all: boolean) =>
      Object.fromEntries(Object.keys(names).flatMap((n) => (all || text(n) ? [[n, text(n)]] : [])));
    if (text("consent").includes("[your name")) {
      const message = "Say who runs the study, in place of the words in [brackets].";
      throw new ApiError(400, "invalid", message, { consent: [message] });
    }
    const body = {
      name: text("name"),
      consent: text("consent"),
      scenes: number("scenes") ?? 1,
      places: number("places") ?? 1,
      tutorial: checked("tutorial"),
      separate_networks: checked("separate_networks"),
      ...(platform === "other" ? filled(PROLIFIC, true) : (!stored || custom) && PROLIFIC),
      ...filled(CODES, false),
    };
    if (study) {
      await client.patch(`studies/${study.id}/`, body);
    } else {
      await client.post("studies/", body);
    }
    onChange();
    onClose();
  };
  const whole = { type: "number", min: 1, required: true } as const;
  return (
    <Dialog wide title={study ? "Edit the study" : "New study"} onClose={onClose}>
      <Form action={study ? "Save" : "Create"} submit={save} onCancel={onClose}>
        <div class="side-by-side">
          <Input
            name="name"
            label="Name"
            hint="Workers see it."
            maxLength={100}
            required
            defaultValue={stored?.name ?? name}
          />
          <Input
            name="scenes"
            label="Scenes for each worker"
            hint="Check scenes count, and so do scenes that ask about a few words only."
            {...whole}
            max={1000}
            defaultValue={String(stored?.scenes ?? 5)}
          />
          <Input
            name="places"
            label="Most workers"
            hint="Those who drop out count too."
            {...whole}
            max={100_000}
            defaultValue={String(stored?.places ?? 100)}
          />
        </div>
        <TextArea
          name="consent"
          label="Consent text"
          hint="Markdown. This is only a start: use what your ethics board approved."
          rows={8}
          required
          defaultValue={stored?.consent ?? CONSENT}
        />
        <Check
          name="tutorial"
          label="Start with the tutorial"
          defaultChecked={stored?.tutorial ?? true}
        />
        <Check
          name="separate_networks"
          label="Give workers on one network different scenes"
          hint="It keeps one person with two ids from giving both answers. Turn it off for a class in one building."
          defaultChecked={stored?.separate_networks ?? true}
        />
        <Select
          name="platform"
          label="Platform"
          hint="Any that adds a worker's id to a link will do, such as CloudResearch Connect or SONA."
          options={{
            prolific: "Prolific",
            other: "Another platform",
          }}
          defaultValue={platform}
          onChange={setPlatform}
        />
        {platform === "other" && (
          <>
            <div class="side-by-side">
              <Input
                name="participant_key"
                label="Participant key"
                hint="The name of the worker's id in the link."
                required
                defaultValue={custom?.participant_key ?? "id"}
              />
              <Input
                name="study_key"
                label="Study key"
                hint="The name of the study's id in the link, if it has one."
                defaultValue={custom?.study_key}
              />
              <Input
                name="session_key"
                label="Session key"
                hint="The name of a submission's id. Leave it empty if that id changes at every visit."
                defaultValue={custom?.session_key}
              />
            </div>
            <Input
              name="return_url"
              label="Return address"
              hint="{code}, {participant}, {study} and {session} are filled in. Without an address, workers copy the code."
              defaultValue={custom?.return_url}
            />
          </>
        )}
        <div class="side-by-side">
          {Object.entries(CODES).map(([code, words]) => (
            <Input
              key={code}
              name={code}
              label={`Code: ${words.toLowerCase()}`}
              maxLength={100}
              required={Boolean(stored)}
              placeholder={stored ? "" : "Made for you"}
              defaultValue={stored?.[code as keyof typeof CODES]}
            />
          ))}
        </div>
      </Form>
    </Dialog>
  );
}
