import type { JSX } from "preact";
import { changeSettings, settings } from "../storage/persistence.ts";
import type { Settings } from "../storage/settings.ts";

interface ChoiceProps<Name extends keyof Settings> {
  label: string;
  setting: Name;
  among: readonly (readonly [value: Settings[Name], label: string])[];
}

/** A row of buttons, one for each value of a setting. */
export function Choice<Name extends keyof Settings>({ label, setting, among }: ChoiceProps<Name>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <div>
        {among.map(([value, text]) => (
          <button
            key={text}
            type="button"
            aria-pressed={settings.value[setting] === value}
            onClick={() => changeSettings({ [setting]: value })}
          >
            {text}
          </button>
        ))}
      </div>
    </div>
  );
}
