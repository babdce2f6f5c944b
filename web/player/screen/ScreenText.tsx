import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import type { Player } from "../player.ts";

/** For screen readers: the screen, to read at leisure. */
export function ScreenText({
  config,
  player,
  testId,
}: {
  config: MachineConfig;
  player?: Player;
  testId?: string;
}): JSX.Element {
  const status = player?.status.value;
  return (
    <section aria-label={`${MACHINE_NAMES[config.machine]} screen`}>
      <pre data-testid={testId} data-machine={status?.config?.machine}>
        {status?.screen.join("\n")}
      </pre>
    </section>
  );
}

/** For screen readers: what is printed, spoken once as it comes. */
export function Announcements({ player }: { player?: Player }): JSX.Element {
  const said = useMemo(() => player?.announcements.peek().at(-1)?.id ?? 0, [player]);
  return (
    <div role="log" aria-live="polite" aria-label="Printed on the screen">
      {player?.announcements.value.map(({ id, text }) => id > said && <p key={id}>{text}</p>)}
    </div>
  );
}
