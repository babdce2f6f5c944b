import { unpack } from "../archive/archive.ts";
import type { FoundFile } from "./encodings/encoding.ts";
import { ENCODINGS } from "./encodings/encodings.ts";
import { describeForeignFile } from "../identify/foreign-files.ts";
import type { Reporter } from "./formats/format.ts";
import { formatOf } from "./formats/formats.ts";
import { identifyTape } from "./identify-tape.ts";
import { InputError } from "../common/input-error.ts";
import { LIMITS, megabytes } from "../common/limits.ts";
import type { MachineId } from "../common/machine-id.ts";
import { withFileName } from "../common/with-file-name.ts";
import { printable } from "../common/safe-name.ts";
import { inverted, isUpsideDown } from "./signal.ts";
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
  let { tape } = reading;
  if (tape.pulses.length < 2) throw new InputError("there is nothing on the tape");
  reporter.progress(1);
  const identity = identifyTape(reading, format, machine, reporter);
  const [likeliest] = identity.machines;
  let { files } = identity;
  if (format.isRecording && likeliest !== undefined && ENCODINGS[likeliest].needsPolarity && isUpsideDown(tape)) {
    tape = inverted(tape);
    files = files.map((file) => ({ ...file, firstPulse: file.firstPulse + 1, endPulse: file.endPulse + 1 }));
  }

  if (files.length === 0) reporter.warn("no file in a ROM's own format was found on the tape");
  for (const { damage } of files) for (const message of damage) reporter.warn(message);
  return { format: format.name, tape, machines: identity.machines, files };
}

function whatItIsInstead(bytes: Uint8Array): string {
  if (bytes.length === 0) return "the file is empty";
  const foreign = describeForeignFile(bytes);
  if (foreign !== undefined) return `this is ${foreign}, which Typein cannot load`;
  return "this is not a tape; Typein reads TAP, TZX, UEF, CAS, T64, PRG, CSW and WAV";
}
