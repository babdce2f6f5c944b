import type { JSX } from "preact";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { chooseAllFive, chooseMachine } from "../actions/machines.ts";
import { FILE_INPUT, openFiles, pickFiles } from "../actions/open.ts";
import { attempt } from "../actions/notices.ts";
import { focusMachine, showDialog } from "../actions/page.ts";
import { allFive, machine, romShelf } from "../state.ts";
import { Button } from "./Button.tsx";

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
  const lacksRoms = romShelf.value[id].roms === undefined;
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

export function Header(): JSX.Element {
  return (
    <header class="masthead">
      <h1>Typein</h1>
      <nav class="machines" aria-label="Machines">
        {MACHINE_IDS.map((id) => (
          <MachineChoice key={id} id={id} />
        ))}
        <button type="button" class="all" aria-pressed={allFive.value} onClick={choosing(chooseAllFive)}>
          All five
        </button>
      </nav>
      <div class="tools">
        <Button look="quiet" icon="open" action={pickFiles}>
          Open
        </Button>
        <Button look="quiet" icon="camera" action={() => showDialog("snapshots")}>
          Snapshots
        </Button>
        <Button look="quiet" icon="chip" action={() => showDialog("roms")}>
          ROMs
        </Button>
        <Button look="quiet" icon="share" action={() => showDialog("share")}>
          Share
        </Button>
        <Button look="quiet" icon="options" action={() => showDialog("options")}>
          Options
        </Button>
        <input
          id={FILE_INPUT}
          data-testid="open"
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            const files = [...(currentTarget.files ?? [])];
            currentTarget.value = "";
            void attempt(() => openFiles(files));
          }}
        />
      </div>
    </header>
  );
}
