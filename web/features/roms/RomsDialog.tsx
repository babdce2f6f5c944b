import type { JSX } from "preact";
import { WHY_NOT_SUPPLIED } from "../../../roms-loader/sockets.ts";
import type { MachineConfig } from "../../../tapes/common/config.ts";
import { romsFor } from "../../player/roms.ts";
import { records } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { pickFiles } from "../../ui/files.ts";
import { Acknowledgement } from "./Acknowledgement.tsx";
import { FromRealMachine } from "./FromRealMachine.tsx";
import { EVERY_ROM_SET, ownSockets, titleOfRomSet } from "./rom-sets.ts";
import { Sockets } from "./Sockets.tsx";
import { romLibrary } from "./state.ts";

function RomSet({ config }: { config: MachineConfig }): JSX.Element {
  return (
    <section>
      <h3 class="rule">{titleOfRomSet(config)}</h3>
      <Sockets target={config} sockets={ownSockets(config)} />
      {romsFor(romLibrary.value, config)?.warnings.map((warning) => (
        <p key={warning} class="remark wrong">
          {warning}
        </p>
      ))}
    </section>
  );
}

/** A family's usual model is always in view, and any other set once the user holds a part of it. */
function isInView(config: MachineConfig): boolean {
  const isHeld = ownSockets(config).some(({ role, revision }) =>
    records.value.roms.some(
      (rom) => rom.machine === config.machine && rom.role === role && (revision ?? rom.revision) === rom.revision,
    ),
  );
  return isHeld || Object.keys(config.options).length === 0;
}

export function RomsDialog({ inFront }: { inFront: MachineConfig }): JSX.Element {
  const show = (config: MachineConfig): JSX.Element => <RomSet key={titleOfRomSet(config)} config={config} />;
  return (
    <>
      <p>
        The Spectrum comes with its ROM, and the other four need theirs. {WHY_NOT_SUPPLIED} They are known by their
        contents, so any names will do, loose or in a zip. They never leave this browser.
      </p>
      <div class="actions">
        <Button look="primary" icon="open" action={pickFiles}>
          Choose ROM files
        </Button>
      </div>
      <FromRealMachine inFront={inFront} />
      {EVERY_ROM_SET.filter(isInView).map(show)}
      <details>
        <summary>Other models and add-ons</summary>
        {EVERY_ROM_SET.filter((config) => !isInView(config)).map(show)}
      </details>
      <Acknowledgement />
    </>
  );
}
