import { unpack } from "../archive/archive.ts";
import { balanced } from "./balance.ts";
import type { FoundFile } from "./encodings/encoding.ts";
import { ENCODINGS } from "./encodings/encodings.ts";
import { describeForeignFile } from "../identify/foreign-files.ts";
import type { Reporter, TapeFormat } from "./formats/format.ts";
import { formatOf } from "./formats/formats.ts";
import { identifyTape, type Identity } from "./identify-tape.ts";
import { findLosses } from "./losses.ts";
import { InputError } from "../common/input-error.ts";
import { LIMITS, megabytes } from "../common/limits.ts";
import type { MachineId } from "../common/machine-id.ts";
import { withFileName } from "../common/with-file-name.ts";
import { printable } from "../common/safe-name.ts";
import { countersAt, inverted, isUpsideDown } from "./signal.ts";
import type { NamedBytes, Tape } from "../common/tape.ts";

export { describeForeignFile };

export interface OpenedTape {
  readonly name: string;
  /** For people: "Spectrum TAP". */
  readonly format: string;
  readonly tape: Tape;
  /** Those that it may be for, likeliest first; empty if it does not show. */
  readonly machines: MachineId[];
  readonly files: FoundFile[];
  /** Each starts with the tape's name. The damage to its files is among them. */
  readonly warnings: string[];
}

export interface ReadOptions {
  /** The user's own choice. It wins over whatever the tape seems to be, so long as the machine could read it. */
  readonly machine?: MachineId;
  readonly onProgress?: (fraction: number) => void;
}

const MOST_WARNINGS = 20;
/** The rest of the work is finding the files. */
const READING_SHARE = 0.8;

/** Whether `readTape` knows the format. Archives must be unpacked first. Only machine code in a .prg needs its name. */
export function isTape(bytes: Uint8Array, name?: string): boolean {
  return formatOf(bytes, name) !== undefined;
}

/** Reads a tape in any format, or the only tape in an archive. */
export function readTape(file: NamedBytes, options: ReadOptions = {}): OpenedTape {
  const { name, bytes } = onlyTapeIn(file);
  const warnings = new Set<string>();
  const reporter: Reporter = {
    warn: (message) => warnings.add(message),
    progress: (fraction) => options.onProgress?.(READING_SHARE * fraction),
  };
  const opened = withFileName(name, () => open({ name, bytes }, options.machine, reporter));
  options.onProgress?.(1);

  const shown = [...warnings].slice(0, MOST_WARNINGS);
  if (warnings.size > shown.length) shown.push(`there are ${warnings.size - shown.length} more faults`);
  return { ...opened, name, warnings: shown.map((warning) => `${printable(name)}: ${warning}`) };
}

function onlyTapeIn(file: NamedBytes): NamedBytes {
  const files = unpack(file);
  if (files.length === 1) return files[0];
  const tapes = files.filter(({ bytes, name }) => isTape(bytes, name));
  if (tapes.length === 1) return tapes[0];
  const names = tapes.slice(0, MOST_WARNINGS).map(({ name }) => name);
  const problem = tapes.length === 0 ? "no tape" : `${tapes.length} tapes (${names.join(", ")}); choose one`;
  throw new InputError(`${printable(file.name)}: the archive holds ${problem}`);
}

function open(
  { name, bytes }: NamedBytes,
  machine: MachineId | undefined,
  reporter: Reporter,
): Omit<OpenedTape, "name" | "warnings"> {
  const format = formatOf(bytes, name);
  if (format === undefined) throw new InputError(whatItIsInstead(bytes));
  const limit = format.isRecording ? LIMITS.recordingBytes : LIMITS.fileBytes;
  if (bytes.length > limit) throw new InputError(`the file is larger than ${megabytes(limit)}; split it into parts`);

  const reading = format.read(bytes, reporter);
  if (reading.tape.pulses.length < 2) throw new InputError("there is nothing on the tape");
  reporter.progress(1);
  const identity = identifyTape(reading, format, machine, reporter);
  const { tape, files } = format.isRecording
    ? conditioned(reading.tape, identity)
    : { ...identity, tape: reading.tape };

  if (files.length === 0) reporter.warn("no file in a ROM's own format was found on the tape");
  else for (const message of damageTo(reading.tape, format, identity)) reporter.warn(message);
  return { format: format.name, tape, machines: identity.machines, files };
}

/** A recording as its machine needs it: with even cycles, and the right way up. */
function conditioned(recording: Tape, { machines, blocks, files }: Identity): { tape: Tape; files: FoundFile[] } {
  if (machines.length === 0) return { tape: recording, files };
  const encoding = ENCODINGS[machines[0]];
  const even = balanced(recording, blocks);
  const countSound = (some: FoundFile[]): number => some.filter(({ damage }) => damage.length === 0).length;
  const tape = even !== undefined && countSound(encoding.decode(even)) >= countSound(files) ? even : recording;
  if (!encoding.needsPolarity || !isUpsideDown(tape)) return { tape, files };
  return {
    tape: inverted(tape),
    files: files.map((file) => ({ ...file, firstPulse: file.firstPulse + 1, endPulse: file.endPulse + 1 })),
  };
}

/** Only a format that keeps the signal's own timing can show what was lost between blocks, or when. */
function damageTo(tape: Tape, format: TapeFormat, identity: Identity): string[] {
  if (!format.isRecording && !format.keepsTiming) return identity.faults.map(({ message }) => message);
  const faults = [...identity.faults, ...findLosses(tape, ENCODINGS[identity.machines[0]], identity)];
  const inOrder = faults.sort((a, b) => a.pulse - b.pulse);
  const counters = countersAt(
    tape,
    inOrder.map(({ pulse }) => pulse),
  );
  return inOrder.map(({ message }, index) => `at ${counters[index]}, ${message}`);
}

function whatItIsInstead(bytes: Uint8Array): string {
  if (bytes.length === 0) return "the file is empty";
  const foreign = describeForeignFile(bytes);
  if (foreign !== undefined) return `this is ${foreign}, which Typein cannot load`;
  return "this is not a tape; Typein reads TAP, TZX, UEF, CAS, T64, PRG, CSW and WAV";
}
