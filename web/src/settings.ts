// The player's choices, which last from visit to visit where the browser allows it.

const DEFAULTS = {
  language: navigator.language.toLowerCase().startsWith("es") ? "es" : "en",
  theme: "auto",
  size: "medium",
  font: "reading",
  timeLimits: "on",
  sound: "on",
};

export type Setting = keyof typeof DEFAULTS;

const KEY = "pawprint.settings";

function stored(): Partial<typeof DEFAULTS> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<typeof DEFAULTS>;
  } catch {
    return {};
  }
}

export const settings = { ...DEFAULTS, ...stored() };

/** The style sheet reads these. */
export function applySettings(): void {
  const { language, theme, size, font } = settings;
  Object.assign(document.documentElement.dataset, { theme, size, font });
  document.documentElement.lang = language;
}

export function choose(setting: Setting, value: string): void {
  settings[setting] = value;
  applySettings();
  try {
    localStorage.setItem(KEY, JSON.stringify(settings));
  } catch {
    // The choice holds for this visit.
  }
}
