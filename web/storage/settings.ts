import { MACHINE_IDS } from "../../tapes/common/machine-id.ts";

/** The values that each setting takes, the default first. */
const CHOICES = {
  machine: MACHINE_IDS,
  theme: ["auto", "light", "dark"],
  /** Host keys type what is printed on them, or act as the machine's key in the same place. */
  hostKeys: ["symbols", "positions"],
  sound: [true, false],
  crt: [false, true],
  keyboard: [true, false],
  fastLoading: [true, false],
} as const;

export type Settings = { readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

/** Whatever is missing or unknown takes its default. */
export function settingsFrom(stored: unknown): Settings {
  const entries = Object.entries<readonly unknown[]>(CHOICES).map(([name, choices]) => {
    const value: unknown = Reflect.get(Object(stored), name);
    return [name, choices.includes(value) ? value : choices[0]];
  });
  return Object.fromEntries(entries) as Settings;
}
