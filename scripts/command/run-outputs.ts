import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Display } from "../../machines/io/display.ts";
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
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { layoutOf } from "../../tapes/discs/dfs-image.ts";
import { DISC_EXTENSIONS } from "../../tapes/discs/disc-files.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { tapeFormatsFor, writeTape } from "../../tapes/cassette/write-tape.ts";
import { checkWritable, extensionOf, writeFile, type WriteOptions } from "./output-files.ts";

export interface OutputOptions {
  readonly screenshot?: string;
  readonly snapshot?: string;
  readonly record?: string;
  readonly saveDisc?: string;
}

/** One file to write when the run has ended. */
export interface Output extends WriteOptions {
  readonly path: string;
  make(operator: Operator, display: Display): Uint8Array | Promise<Uint8Array>;
}

/** Refuses now what could not be written afterwards. A snapshot that is the source may be carried on in place. */
export function planOutputs(machine: MachineId, options: OutputOptions, sourceSnapshot?: string): Output[] {
  const { screenshot, snapshot, record, saveDisc } = options;
  const outputs: Output[] = [];
  const add = (output: Output, format: string | undefined, formats: string[]): void => {
    const { path } = output;
    if (format !== undefined && !formats.includes(format)) {
      const choices = formats.map((one) => `.${one}`).join(", ");
      throw new InputError(`${path}: .${format} will not do for the ${MACHINE_NAMES[machine]} here; use ${choices}`);
    }
    if (outputs.some((other) => resolve(other.path) === resolve(path))) {
      throw new InputError(`${path} is named for two outputs; give each its own file`);
    }
    checkWritable(path, output);
    outputs.push(output);
  };
  if (screenshot !== undefined)
    add({ path: screenshot, make: (_, display) => pictureOf(display) }, extensionOf(screenshot), ["png"]);
  if (snapshot !== undefined) {
    const format = snapshotFormat(snapshot);
    const make = (operator: Operator): Uint8Array => writeSnapshot(takeSnapshot(operator), { format });
    const mayReplaceInput = sourceSnapshot !== undefined && isSamePath(sourceSnapshot, snapshot);
    add({ path: snapshot, make, mayReplaceInput }, format, snapshotFormatsFor(machine));
  }
  if (record !== undefined) {
    const format = extensionOf(record);
    add({ path: record, make: (operator) => recording(operator.machine, format) }, format, tapeFormatsFor(machine));
  }
  if (saveDisc !== undefined) {
    add(
      { path: saveDisc, make: (operator) => firstDisc(operator.machine).bytes },
      extensionOf(saveDisc),
      DISC_EXTENSIONS,
    );
  }
  return outputs;
}

export function checkDiscToSave(machine: Machine, path: string): void {
  const extension = layoutOf(firstDisc(machine)).sides === 2 ? "dsd" : "ssd";
  if ((extensionOf(path) ?? extension) === extension) return;
  throw new InputError(
    `${path}: the disc in the drive is ${extension === "dsd" ? "double" : "single"}-sided; use .${extension}`,
  );
}

/** The disc in the first drive that has one, as it stands. */
function firstDisc(machine: Machine): NamedBytes {
  for (const { id, kind } of machine.spec.slots) {
    const bytes = kind === "disc" ? machine.contentsOf(id) : undefined;
    if (bytes !== undefined) return { name: machine.media[id].name, bytes };
  }
  throw new InputError("--save-disc needs a disc in a BBC Micro's drive; add --disc FILE or --disc blank");
}

export async function writeOutputs(operator: Operator, outputs: readonly Output[], display: Display): Promise<void> {
  for (const output of outputs) {
    await writeFile(output.path, await withFileName(output.path, () => output.make(operator, display)), output);
  }
}

function isSamePath(one: string, other: string): boolean {
  return existsSync(one) && existsSync(other) && realpathSync(one) === realpathSync(other);
}

async function pictureOf(display: Display): Promise<Uint8Array> {
  const { encode } = await import("fast-png");
  return encode({ ...display.shape, data: display.rgba });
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
