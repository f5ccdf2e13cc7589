import { Notice } from "../../../ui/States";
import { LanguageSelect } from "../../parts/LanguageSelect";
import { Section } from "../../parts/Page";
import { type Change, lacksCode, type Preview, type Upload } from "./upload";

interface Props {
  upload: Upload;
  preview: Preview;
  change: Change;
}

/** Shown only where the import sets the project's language, or a file seems to be in another. */
export function Language({ upload, preview: { language, languages }, change }: Props) {
  const { code, message, notices, can_choose } = language;
  const chosen = upload.language !== undefined;
  if (!(message || notices.length || chosen)) return null;
  return (
    <Section title="Language" lead={lacksCode(upload) ? "" : message}>
      <div class="stack">
        {notices.map((notice) => (
          <Notice key={notice} tone="warn">
            {notice}
          </Notice>
        ))}
        {(can_choose || chosen) && (
          <div class="form">
            <div>
              <LanguageSelect
                shipped={languages}
                value={upload.language ?? code}
                none={code ? undefined : "Not set: English is used"}
                onChange={(language) => change({ language })}
              />
            </div>
          </div>
        )}
      </div>
    </Section>
  );
}
