import type { JSX } from "preact";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../../tapes/common/machine-id.ts";
import { focusMachine } from "../../ui/layout.ts";
import { hasRoms } from "../roms/state.ts";
import { chooseAllFive, chooseMachine } from "./actions.ts";
import { allFive, instanceOf, machine } from "./state.ts";

const SHORT_NAMES: Record<MachineId, string> = {
  spectrum: "Spectrum",
  bbc: "BBC",
  electron: "Electron",
  vic20: "VIC-20",
  dragon: "Dragon",
};

/** After a click with a pointer the keys go to the machine. Someone who came by Tab keeps their place. */
function choosing(choose: () => void): (event: MouseEvent) => void {
  return ({ detail }) => {
    choose();
    if (detail > 0) focusMachine();
  };
}

function MachineChoice({ id }: { id: MachineId }): JSX.Element {
  const lacksRoms = !hasRoms(instanceOf(id).config.value);
  return (
    <button
      type="button"
      class={lacksRoms ? "lacks-roms" : ""}
      data-machine={id}
      title={lacksRoms ? `The ${MACHINE_NAMES[id]} needs its ROMs` : MACHINE_NAMES[id]}
      aria-pressed={!allFive.value && machine.value === id}
      onClick={choosing(() => chooseMachine(id))}
    >
      {SHORT_NAMES[id]}
    </button>
  );
}

export function MachineBar(): JSX.Element {
  return (
    <nav class="machines" aria-label="Machines">
      {MACHINE_IDS.map((id) => (
        <MachineChoice key={id} id={id} />
      ))}
      <button type="button" class="all" aria-pressed={allFive.value} onClick={choosing(chooseAllFive)}>
        All five
      </button>
    </nav>
  );
}
