import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon.tsx";
import { reportErrors } from "./notices.ts";

interface ButtonProps {
  /** If it fails, the user is told why. */
  action: () => unknown;
  look?: "plain" | "primary" | "quiet" | "link";
  icon?: IconName;
  /** Its name, where it shows only an icon or its text is not enough. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ action, look, icon, label, pressed, disabled, children }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${look ?? (children === undefined ? "quiet" : "plain")}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => reportErrors(action)}
    >
      {icon && <Icon name={icon} />}
      {children !== undefined && <span>{children}</span>}
    </button>
  );
}
