import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { announcements, machine, shownMachines, statuses } from "../../state.ts";

/** For screen readers: each screen to read at leisure, and what is printed, spoken once as it comes. */
export function ScreenText(): JSX.Element {
  return (
    <div class="unseen">
      {shownMachines.value.map((id) => (
        <section key={id} aria-label={`${MACHINE_NAMES[id]} screen`}>
          <pre
            data-testid={id === machine.value ? "screen-text" : `screen-text-${id}`}
            data-machine={statuses.value[id] && id}
          >
            {statuses.value[id]?.screen.join("\n")}
          </pre>
        </section>
      ))}
      <div role="log" aria-live="polite" aria-label="Printed on the screen">
        {announcements.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </div>
  );
}
