import { encode } from "fast-png";
import type { Machine } from "../../machines/machine.ts";
import type { Operator } from "../../machines/operator/operator.ts";
import {
  isForeignExtension,
  OWN_EXTENSION,
  snapshotFormatsFor,
  writeSnapshot,
} from "../../machines/snapshots/files.ts";
import { takeSnapshot } from "../../machines/snapshots/snapshot.ts";
import { ENCODINGS } from "../../tapes/cassette/encodings/encodings.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { tapeFormatsFor, writeTape } from "../../tapes/cassette/write-tape.ts";
import { checkWritable, extensionOf, writeFile } from "./files.ts";

export interface OutputOptions {
  readonly screenshot?: string;
  readonly snapshot?: string;
  readonly record?: string;
}

export function checkOutputs(machine: MachineId, { screenshot, snapshot, record }: OutputOptions): void {
  const check = (path: string, format: string | undefined, formats: string[]): void => {
    if (format !== undefined && !formats.includes(format)) {
      const choices = formats.map((one) => `.${one}`).join(", ");
      throw new InputError(`${path}: .${format} will not do for the ${MACHINE_NAMES[machine]} here; use ${choices}`);
    }
    checkWritable(path);
  };
  if (screenshot !== undefined) check(screenshot, extensionOf(screenshot), ["png"]);
  if (snapshot !== undefined) check(snapshot, snapshotFormat(snapshot), snapshotFormatsFor(machine));
  if (record !== undefined) check(record, extensionOf(record), tapeFormatsFor(machine));
}

export function writeOutputs(operator: Operator, { screenshot, snapshot, record }: OutputOptions): void {
  const { display } = operator.machine;
  const write = (path: string, make: () => Uint8Array): void => writeFile(path, withFileName(path, make));
  if (screenshot !== undefined) write(screenshot, () => encode({ ...display.shape, data: display.rgba }));
  if (snapshot !== undefined)
    write(snapshot, () => writeSnapshot(takeSnapshot(operator), { format: snapshotFormat(snapshot) }));
  if (record !== undefined) write(record, () => recording(operator.machine, extensionOf(record)));
}

/** Any name that is not another emulator's gets our own format. */
function snapshotFormat(path: string): string {
  const extension = extensionOf(path);
  return extension !== undefined && isForeignExtension(extension) ? extension : OWN_EXTENSION;
}

function recording({ model, recorder }: Machine, format: string | undefined): Uint8Array {
  const { tape } = recorder;
  if (ENCODINGS[model.id].decode(tape).length === 0) throw new InputError("nothing was SAVEd, so it was not written");
  return writeTape(tape, model.id, format);
}
