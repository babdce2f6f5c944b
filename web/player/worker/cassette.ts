// All that a machine's worker needs of the tape formats. It is fetched when the first tape turns up.
import type { FoundFile } from "../../../tapes/cassette/encodings/encoding.ts";
import { ENCODINGS } from "../../../tapes/cassette/encodings/encodings.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import { tapeFormatsFor, writeTape } from "../../../tapes/cassette/write-tape.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { printable, safeFileName } from "../../../tapes/common/safe-name.ts";
import type { NamedBytes, Tape } from "../../../tapes/common/tape.ts";
import type { Cassette, TapeSource } from "../protocol.ts";

/** A tape, the files on it, and how the page shows them. */
export interface LoadedTape {
  readonly tape: Tape;
  readonly files: readonly FoundFile[];
  readonly cassette: Cassette;
}

function describe(tape: Tape, files: readonly FoundFile[], name: string, id?: string): LoadedTape {
  let [pulse, units] = [0, 0];
  const secondsTo = (end: number): number => {
    while (pulse < Math.min(end, tape.pulses.length)) units += tape.pulses[pulse++];
    return units / tape.rate;
  };
  const entries = files.map(({ name, kind, data, firstPulse, damage }) => {
    return { name: printable(name).trim(), kind, size: data.length, startSeconds: secondsTo(firstPulse), damage };
  });
  return { tape, files, cassette: { id, name, entries, seconds: secondsTo(Infinity) } };
}

export function fromRecord(record: TapeSource): LoadedTape {
  const { tape, files } = readTape(record, { machine: record.machine });
  return describe(tape, files, record.name, record.id);
}

export function fromPulses(tape: Tape, machine: MachineId, name: string): LoadedTape {
  return describe(tape, ENCODINGS[machine].decode(tape), name);
}

/** A recording as a tape file, if it holds anything but noise. */
export function fileOf(recording: Tape, machine: MachineId): NamedBytes | undefined {
  const [first] = ENCODINGS[machine].decode(recording);
  if (first === undefined) return undefined;
  return { name: `${safeFileName(first.name)}.${tapeFormatsFor(machine)[0]}`, bytes: writeTape(recording, machine) };
}
