import { NTSC_COMMODORE_RATE } from "./encodings/commodore-rates.ts";
import type { TapeFile } from "./encodings/encoding.ts";
import { ENCODINGS } from "./encodings/encodings.ts";
import type { TapeFormat } from "./formats/format.ts";
import { FORMATS } from "./formats/formats.ts";
import { familyOf, modelOf, type Target } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../common/machine-id.ts";
import { printable } from "../common/safe-name.ts";
import type { Tape } from "../common/tape.ts";

function formatsFor(machine: MachineId): TapeFormat[] {
  return FORMATS.filter(({ machines }) => machines.includes(machine));
}

/** The extensions, without their dots, of the formats that hold a machine's tapes. Its own comes first. */
export function tapeFormatsFor(machine: MachineId): string[] {
  return formatsFor(machine).map(({ extension }) => extension);
}

/** `format` is an extension. Throws an InputError if that format cannot hold all the data on the tape. */
export function writeTape(tape: Tape, machine: MachineId, format = tapeFormatsFor(machine)[0]): Uint8Array {
  const wanted = format.replace(/^\./, "").toLowerCase();
  const writer = formatsFor(machine).find(({ extension }) => extension === wanted);
  if (writer === undefined) {
    const choices = tapeFormatsFor(machine).map((extension) => `.${extension}`);
    throw new InputError(
      `.${printable(wanted)} is not a tape format for the ${MACHINE_NAMES[machine]}; use ${choices.join(", ")}`,
    );
  }
  return writer.write(tape);
}

/** Sound for an NTSC VIC-20 is timed by its slower clock. That family's own formats count cycles, and suit both. */
export function writeFiles(files: readonly TapeFile[], target: Target, format?: string): Uint8Array {
  const machine = familyOf(target);
  const tape = ENCODINGS[machine].encode(files);
  const isNtscSound = modelOf(target) === "ntsc" && /^\.?(wav|csw)$/i.test(format ?? "");
  return writeTape(isNtscSound ? { ...tape, rate: NTSC_COMMODORE_RATE } : tape, machine, format);
}
