import type { JSX } from "preact";
import { records } from "../../storage/persistence.ts";
import { Button } from "../../ui/Button.tsx";
import { Choice } from "../../ui/Choice.tsx";
import { pickFiles } from "../../ui/files.ts";
import { count } from "../../ui/format.ts";
import { HostKeysChoice } from "../machines/HostKeysChoice.tsx";
import { ModelOptions } from "../machines/ModelOptions.tsx";
import { Acknowledgement } from "../roms/Acknowledgement.tsx";
import { downloadBackup } from "./backup.ts";
import { isPersistent, MAY_BE_CLEARED } from "./persistent-storage.ts";

export function OptionsDialog(): JSX.Element {
  const { roms, listings, tapes, media, snapshots, books } = records.value;
  const [discs, cartridges, sideways] = (["disc", "cartridge", "sideways"] as const).map((kind) =>
    media.filter((medium) => medium.kind === kind),
  );
  const rarer = Object.entries({ disc: discs, cartridge: cartridges, "sideways ROM": sideways });
  const usual = Object.entries({ listing: listings, tape: tapes, snapshot: snapshots, book: books, ROM: roms });
  const kept = [...usual, ...rarer.filter(([, list]) => list.length > 0)];
  return (
    <>
      <Choice
        label="Paper"
        setting="theme"
        among={[
          ["auto", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
      />
      <Choice
        label="Picture"
        setting="crt"
        among={[
          [false, "Sharp"],
          [true, "Television"],
        ]}
      />
      <HostKeysChoice />
      <p class="remark">
        For typing, each of your keys gives what is printed on it, and Spectrum keywords can be spelled out. For games,
        each is the machine's key in the same place. Tab always leaves the machine, and a gamepad is its joystick.
      </p>
      <ModelOptions />
      <h3 class="rule">Backup</h3>
      <p>
        This browser is keeping {kept.map(([thing, list]) => count(list.length, thing)).join(", ")}. One backup file
        holds it all. Restoring adds to what is here, and replaces nothing.
      </p>
      <p class="remark">
        {isPersistent.value ? "This browser has agreed not to clear it unless you ask." : MAY_BE_CLEARED}
      </p>
      <div class="actions">
        <Button icon="download" action={downloadBackup}>
          Download a backup
        </Button>
        <Button action={pickFiles}>Restore one</Button>
      </div>
      <h3 class="rule">About</h3>
      <p class="remark">
        Typein is free software under the MIT licence. It is set in Literata and IBM Plex Mono, which are under the SIL
        Open Font License.
      </p>
      <Acknowledgement />
    </>
  );
}
