import type { JSX } from "preact";
import { MACHINE_NAMES } from "../../../tapes/common/machine-id.ts";
import { downloadBackup } from "../../actions/backup.ts";
import { askFront } from "../../actions/machines.ts";
import { attempt } from "../../actions/notices.ts";
import { pickFiles } from "../../actions/open.ts";
import { machine, records, status } from "../../state.ts";
import { Acknowledgement } from "../Acknowledgement.tsx";
import { Button } from "../Button.tsx";
import { Choice, HostKeysChoice } from "../Choice.tsx";
import { count } from "../format.ts";

function MachineOptions(): JSX.Element | null {
  if (status.options.value.length === 0) return null;
  return (
    <>
      <h3 class="rule">This {MACHINE_NAMES[machine.value]}</h3>
      {status.options.value.map(({ name, value, choices }) => (
        <label key={name} class="choice">
          <span>{name}</span>
          <select
            value={value}
            onChange={({ currentTarget }) =>
              attempt(() => askFront((station) => station.restart({ [name]: currentTarget.value })))
            }
          >
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </label>
      ))}
      <p class="remark">A change switches it off and on. Programs and tapes choose for themselves.</p>
    </>
  );
}

export function Options(): JSX.Element {
  const { roms, listings, tapes, snapshots, books } = records.value;
  const kept = Object.entries({ listing: listings, tape: tapes, snapshot: snapshots, book: books, ROM: roms });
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
      <MachineOptions />
      <h3 class="rule">Backup</h3>
      <p>
        This browser is keeping {kept.map(([thing, list]) => count(list.length, thing)).join(", ")}. Browsers clear
        their storage now and then; one backup file holds it all. Restoring adds to what is here, and replaces nothing.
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
