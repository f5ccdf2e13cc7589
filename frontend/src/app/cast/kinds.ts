export const KINDS = { primary: "Primary", secondary: "Secondary" };

export type Kind = keyof typeof KINDS;

export const KIND_CHOICES: Record<Kind, [string, string]> = {
  primary: [KINDS.primary, "One of the few main characters."],
  secondary: [KINDS.secondary, "Anyone else who is known beyond one scene."],
};
