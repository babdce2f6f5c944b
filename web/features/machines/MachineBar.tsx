import type { JSX } from "preact";
import { MACHINE_IDS, type MachineId } from "../../../tapes/common/machine-id.ts";
import { focusMachine } from "../../ui/layout.ts";
import { hasRoms } from "../roms/state.ts";
import { chooseAllFive, chooseMachine } from "./actions.ts";
import { ModelChoice } from "./ModelChoice.tsx";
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
  const { config, name } = instanceOf(id);
  const lacksRoms = !hasRoms(config.value);
  const isInFront = !allFive.value && machine.value === id;
  return (
    <div>
      <button
        type="button"
        class={lacksRoms ? "lacks-roms" : ""}
        data-machine={id}
        title={lacksRoms ? `The ${name} needs its ROMs` : name}
        aria-pressed={isInFront}
        onClick={choosing(() => chooseMachine(id))}
      >
        {SHORT_NAMES[id]}
      </button>
      {isInFront && <ModelChoice instance={instanceOf(id)} />}
    </div>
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
