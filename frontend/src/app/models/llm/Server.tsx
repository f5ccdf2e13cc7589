import { useState } from "preact/hooks";
import { Notice } from "../../../ui/States";
import { Confirm } from "../../parts/Confirm";
import { Input } from "../../parts/controls";
import type { Values } from "../../parts/Form";
import { useProject } from "../../project";
import type { DialogProps } from "./LanguageModel";
import { SENT } from "./words";

export function Server({ status, onDone, onClose }: DialogProps) {
  const { client } = useProject();
  const [address, setAddress] = useState(status.address);
  const keeps = status.on && status.has_key && address.trim() === status.address;
  const save = async ({ text, number }: Values) => {
    await client.put("llm/server/", {
      address,
      model: text("model"),
      ...(keeps && !text("key") ? {} : { key: text("key") }),
      context: number("context") ?? 0,
      timeout: number("timeout") ?? status.timeout,
      parallel: number("parallel") ?? status.parallel,
    });
    onDone();
  };
  return (
    <Confirm
      title={status.address ? "Change the language model" : "Set up a language model"}
      action="Save"
      run={save}
      onClose={onClose}
    >
      <Notice tone="warn">
        The text will leave this machine. This project's admins will be able to send {SENT} to this
        address, at your cost. Saving sends nothing.
      </Notice>
      <Input
        name="address"
        type="url"
        label="Address"
        hint="Any server with the OpenAI chat API. For Ollama: http://localhost:11434/v1"
        value={address}
        onInput={({ currentTarget }) => setAddress(currentTarget.value)}
        required
      />
      <Input name="model" label="Model name" defaultValue={status.model} required />
      <Input
        name="key"
        type="password"
        label="Key"
        autocomplete="new-password"
        hint={
          keeps
            ? "Leave it empty to keep the stored key."
            : status.has_key
              ? "Type it again: the stored key is not used. Leave it empty if the server needs none."
              : "Leave it empty if the server needs none. It is never shown again."
        }
      />
      <details>
        <summary>For a small or slow server</summary>
        <div class="form">
          <Input
            name="context"
            type="number"
            label="Context, in tokens"
            hint="Give it for a server that cuts long prompts without saying so, as Ollama does."
            min={0}
            defaultValue={status.context || ""}
          />
          <Input
            name="parallel"
            type="number"
            label="Requests at a time"
            min={1}
            defaultValue={status.parallel}
          />
          <Input
            name="timeout"
            type="number"
            label="Seconds to wait for a reply"
            min={1}
            defaultValue={status.timeout}
          />
        </div>
      </details>
    </Confirm>
  );
}

export function TurnOff({ onDone, onClose }: DialogProps) {
  const { client } = useProject();
  const run = () => client.delete("llm/server/").then(() => onDone());
  return (
    <Confirm title="Turn off the language model" action="Turn off" {...{ run, onClose }} danger>
      <p>Its key is deleted, and nothing more is sent. What it has labelled stays in use.</p>
    </Confirm>
  );
}
