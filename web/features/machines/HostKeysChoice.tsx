import type { JSX } from "preact";
import { Choice } from "../../ui/Choice.tsx";

export function HostKeysChoice(): JSX.Element {
  return (
    <Choice
      label="Your keys"
      setting="hostKeys"
      among={[
        ["symbols", "Typing"],
        ["positions", "Games"],
      ]}
    />
  );
}
