import type { SharedCommands } from "./commands";
import { CommandButton } from "./Keys";

interface Props {
  commands: SharedCommands;
  words: string;
  rightToLeft: boolean;
  disabled: boolean;
}

/** The current words, between the handles that move their two ends. */
export function Resize({ commands, words, rightToLeft, disabled }: Props) {
  const handle = (command: SharedCommands["endLater"], sign: string) =>
    !disabled && (
      <CommandButton command={command} symbol>
        {sign}
      </CommandButton>
    );
  // These signs turn round by themselves in right-to-left text.
  return (
    <div class="resize" dir={rightToLeft ? "rtl" : "ltr"}>
      {handle(commands.startEarlier, "‹")}
      {handle(commands.startLater, "›")}
      <h2 title={words}>
        “<bdi>{words}</bdi>”
      </h2>
      {handle(commands.endEarlier, "‹")}
      {handle(commands.endLater, "›")}
    </div>
  );
}
