import type { JSX } from "preact";
import { MachineBar } from "../features/machines/MachineBar.tsx";
import { FileInput } from "../features/open/FileInput.tsx";
import { Button } from "../ui/Button.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { pickFiles } from "../ui/files.ts";

export function Header(): JSX.Element {
  return (
    <header class="header">
      <h1>Typein</h1>
      <MachineBar />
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
        <FileInput />
      </div>
    </header>
  );
}
