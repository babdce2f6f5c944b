import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { linesToSaveRoms } from "../../../roms-loader/from-real-machine.ts";
import { type MachineConfig, modelOf } from "../../../tapes/common/config.ts";
import { EVERY_ROM_SET, titleOfRomSet } from "./rom-sets.ts";

const SETS = EVERY_ROM_SET.filter((config) => linesToSaveRoms(config).length > 0);

/** What the owner of a real machine types on it to put its ROMs on a cassette. */
export function FromRealMachine({ inFront }: { inFront: MachineConfig }): JSX.Element {
  const chosen = useSignal(
    SETS.find((set) => set.machine === inFront.machine && modelOf(set) === modelOf(inFront)) ??
      SETS.find((set) => set.machine === inFront.machine) ??
      SETS[0],
  );
  return (
    <details class="real-machine">
      <summary>If you own the real machine</summary>
      <label class="choice">
        <span>Your machine</span>
        <select
          value={SETS.indexOf(chosen.value)}
          onChange={({ currentTarget }) => (chosen.value = SETS[currentTarget.selectedIndex])}
        >
          {SETS.map((set, at) => (
            <option key={at} value={at}>
              {titleOfRomSet(set)}
            </option>
          ))}
        </select>
      </label>
      <p>
        Switch it on, start recording from its cassette socket, and type these lines. Press RETURN or ENTER whenever it
        waits for you.
      </p>
      <div class="printed" role="group" aria-label="Lines to type">
        {linesToSaveRoms(chosen.value).map((line) => (
          <code key={line}>{line}</code>
        ))}
      </div>
      <p>When it has finished, drop the recording here as one WAV file.</p>
    </details>
  );
}
