import type { JSX } from "preact";
import { EVERY_MODEL } from "../../../machines/spec.ts";
import { socketsFor, WHY_NOT_SUPPLIED } from "../../../roms-loader/sockets.ts";
import { type MachineConfig, nameOf } from "../../../tapes/common/config.ts";
import { romsFor } from "../../player/roms.ts";
import { records } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { pickFiles } from "../../ui/files.ts";
import { Acknowledgement } from "./Acknowledgement.tsx";
import { Sockets } from "./Sockets.tsx";
import { romLibrary } from "./state.ts";

/** A family's usual model, and each other that the user has chosen or holds a ROM for. */
function modelsToShow(chosen: readonly MachineConfig[]): MachineConfig[] {
  return EVERY_MODEL.filter((model) => {
    const own = socketsFor(model).filter(({ role }) => !socketsFor(model.machine).some((usual) => usual.role === role));
    const isHeld = own.some(({ role }) =>
      records.value.roms.some((rom) => rom.machine === model.machine && rom.role === role),
    );
    const isChosen = own.length > 0 && chosen.some((config) => nameOf(config) === nameOf(model));
    return model.options.model === undefined || isHeld || isChosen;
  }).map((model) => chosen.find((config) => nameOf(config) === nameOf(model)) ?? model);
}

export function RomsDialog({ chosen }: { chosen: readonly MachineConfig[] }): JSX.Element {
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
      {modelsToShow(chosen).map((model) => (
        <section key={nameOf(model)}>
          <h3 class="rule">{nameOf(model)}</h3>
          <Sockets target={model} />
          {romsFor(romLibrary.value, model)?.warnings.map((warning) => (
            <p key={warning} class="remark wrong">
              {warning}
            </p>
          ))}
        </section>
      ))}
      <Acknowledgement />
    </>
  );
}
