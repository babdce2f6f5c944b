import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { isContainer } from "./container.ts";
import type { ForeignFormat } from "./foreign/format.ts";
import { SNA } from "./foreign/sna.ts";
import { SZX } from "./foreign/szx.ts";
import { Z80 } from "./foreign/z80.ts";
import { readOwnFormat, type TapeFinder, writeOwnFormat } from "./own-format.ts";
import type { Snapshot } from "./snapshot.ts";

export const OWN_EXTENSION = "typein";
/** Those with the surest signs come first. */
const FOREIGN_FORMATS: readonly ForeignFormat[] = [SZX, Z80, SNA];

export function isSnapshot(bytes: Uint8Array): boolean {
  return isContainer(bytes) || FOREIGN_FORMATS.some((format) => format.recognises(bytes));
}

/** Reads our format or another emulator's. `findTape` is for a snapshot that was written without its tape. */
export function readSnapshot({ name, bytes }: NamedBytes, findTape?: TapeFinder): Snapshot {
  return withFileName(name, () => {
    if (isContainer(bytes)) return readOwnFormat(bytes, findTape);
    const format = FOREIGN_FORMATS.find((one) => one.recognises(bytes));
    if (format === undefined) throw new InputError("this is not a snapshot");
    return format.read(bytes);
  });
}

/** The extensions, without their dots, of the formats that can hold a machine. Ours comes first. */
export function snapshotFormatsFor(machine: MachineId): string[] {
  return [OWN_EXTENSION, ...FOREIGN_FORMATS.filter((one) => one.machine === machine).map((one) => one.extension)];
}

export function isForeignExtension(extension: string): boolean {
  return FOREIGN_FORMATS.some((format) => format.extension === extension);
}

/** Without its tape, a snapshot names it by `tapeHash`. Other emulators' formats never hold the tape. */
export function writeSnapshot(snapshot: Snapshot, { format = OWN_EXTENSION, withTape = true } = {}): Uint8Array {
  if (format === OWN_EXTENSION) return writeOwnFormat(snapshot, withTape);
  const foreign = FOREIGN_FORMATS.find((one) => one.extension === format && one.machine === snapshot.machine);
  if (foreign !== undefined) return foreign.write(snapshot);
  const choices = snapshotFormatsFor(snapshot.machine).map((extension) => `.${extension}`);
  throw new InputError(
    `a .${printable(format)} file cannot hold the ${MACHINE_NAMES[snapshot.machine]}; use ${choices.join(", ")}`,
  );
}
