import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reportErrors } from "../../ui/notices.ts";

interface FieldProps {
  label: string;
  value: string;
  /** Told of a new value on Enter, or on leaving. Escape keeps the old one. */
  commit: (value: string) => unknown;
  isChanged?: boolean;
  placeholder?: string;
}

/** A value that can be typed over. It holds still while that is going on, though the machine runs. */
export function Field({ label, value, commit, isChanged = false, placeholder }: FieldProps): JSX.Element {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const finish = (): void => {
    setDraft(undefined);
    if (draft !== undefined && draft !== value) void reportErrors(() => commit(draft));
  };
  return (
    <input
      class={`field ${isChanged ? "changed" : ""}`}
      aria-label={label}
      title={isChanged ? "Changed since the last stop" : undefined}
      value={draft ?? value}
      placeholder={placeholder}
      spellcheck={false}
      autocapitalize="off"
      autocomplete="off"
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onBlur={finish}
      onKeyDown={({ key }) => (key === "Enter" ? finish() : key === "Escape" && setDraft(undefined))}
    />
  );
}
