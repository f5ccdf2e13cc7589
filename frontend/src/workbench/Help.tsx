import type { Tag } from "../scene/tags";
import { Dialog } from "../ui/Dialog";
import { type Command, TAG_KEY } from "./commands";
import { Chord } from "./Keys";

interface Props {
  commands: Record<string, Command>;
  tags: readonly Tag[];
  rightToLeft: boolean;
  onClose: () => void;
}

export function Help({ commands, tags, rightToLeft, onClose }: Props) {
  const all = Object.values(commands);
  const sections = [...new Set(all.map((command) => command.section))];
  return (
    <Dialog title="All keys" wide onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: takes the focus, so the sheet opens at its top */}
      <div class="help" tabIndex={0}>
        {sections.map((section) => (
          <section key={section}>
            <h3 class="eyebrow">{section}</h3>
            <dl>
              {all
                .filter((command) => command.section === section)
                .map(({ label, shown }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {shown.map((chord) => (
                        <Chord key={chord} chord={chord} rightToLeft={rightToLeft} />
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
        {tags.length > 0 && <TagKeys tags={tags} />}
        <section>
          <h3 class="eyebrow">By mouse or touch</h3>
          <p>
            Click a word, or drag across several, and then click who it is. The box beside a name
            adds or removes that person, for a word that means several. Where mentions nest, click
            again for the outer one.
          </p>
        </section>
      </div>
    </Dialog>
  );
}

function TagKeys({ tags }: Pick<Props, "tags">) {
  return (
    <section>
      <h3 class="eyebrow">Tags: one key, then the other</h3>
      <dl>
        {tags.map(({ id, name, key, help }) => (
          <div key={id}>
            <dt dir="auto">
              {name} <span class="muted">{help}</span>
            </dt>
            <dd>
              <Chord chord={TAG_KEY} />
              <Chord chord={key} />
            </dd>
          </div>
        ))}
      </dl>
      <p>
        Press <Chord chord={TAG_KEY} /> twice to tag the mention that you just labelled.
      </p>
    </section>
  );
}
