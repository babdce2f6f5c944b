import type { SavedState } from "../../cores/state.ts";
import { crc32 } from "../../tapes/common/crc32.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId } from "../../tapes/common/machine-id.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import { MODELS } from "../models.ts";
import { pack, refuseDamaged, unpackContainer } from "./container.ts";
import type { Snapshot } from "./snapshot.ts";

type Fields = Record<string, unknown>;

/** Finds a tape that a snapshot names by its `tapeHash` and does not hold. */
export type TapeFinder = (hash: string) => Tape | undefined;

const hashes = new WeakMap<Tape, string>();

/** Names a tape by its content. */
export function tapeHash(tape: Tape): string {
  const { rate, pulses, stops } = tape;
  const hash =
    hashes.get(tape) ??
    [rate, pulses.length, crc32(bytesOfWords(pulses)), crc32(bytesOfWords(Uint32Array.from(stops)))].join("-");
  hashes.set(tape, hash);
  return hash;
}

export function writeOwnFormat(snapshot: Snapshot, withTape: boolean): Uint8Array {
  const { tape, recording } = snapshot;
  return pack({
    ...snapshot,
    tape: tape && (withTape ? storeTape(tape) : { hash: tapeHash(tape) }),
    recording: recording && { tape: storeTape(recording.tape), lastEdge: recording.lastEdge },
  });
}

/** Checks the outline. Each part of the machine checks its own state as it is restored. */
export function readOwnFormat(bytes: Uint8Array, findTape?: TapeFinder): Snapshot {
  const { machine, options, roms, state, operator, tape, recording } = fieldsOf(unpackContainer(bytes), "contents");
  if (!isMachineId(machine)) throw new InputError("it is a snapshot of a machine that this Typein does not have");
  const allowed = new Map(Object.entries(MODELS[machine].options));
  const isOption = (value: unknown, name: string): value is string =>
    allowed.get(name)?.some((one) => one === value) ?? false;
  return {
    machine,
    options: recordOf(options, "options", isOption),
    roms: recordOf(roms, "ROMs", (hash): hash is { crc32: number } => typeof fieldsOf(hash, "ROMs").crc32 === "number"),
    state: fieldsOf(state, "machine") as SavedState,
    operator: operator === undefined ? undefined : (fieldsOf(operator, "operator") as SavedState),
    tape: tape === undefined ? undefined : loadTape(fieldsOf(tape, "tape"), findTape),
    recording: recording === undefined ? undefined : loadRecording(fieldsOf(recording, "recording")),
  };
}

function bytesOfWords({ buffer, byteOffset, byteLength }: Uint32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function storeTape({ rate, pulses, stops }: Tape): Fields {
  return { rate, pulses: bytesOfWords(pulses), stops };
}

function loadTape({ hash, rate, pulses, stops }: Fields, findTape?: TapeFinder): Tape {
  if (typeof hash === "string") {
    const found = findTape?.(hash);
    if (found === undefined) throw new InputError("the snapshot names a tape that it does not hold");
    return found;
  }
  const hasPulses = pulses instanceof Uint8Array && pulses.length % 4 === 0;
  const hasStops = Array.isArray(stops) && stops.every(Number.isInteger);
  if (typeof rate !== "number" || !(rate > 0 && rate < Infinity) || !hasPulses || !hasStops) {
    refuseDamaged("its tape makes no sense");
  }
  return { rate, pulses: new Uint32Array(pulses.slice().buffer), stops };
}

function loadRecording(fields: Fields): Snapshot["recording"] {
  const tape = loadTape(fieldsOf(fields.tape, "recording"));
  if (typeof fields.lastEdge !== "number" || tape.pulses.length === 0) refuseDamaged("its recording makes no sense");
  return { tape, lastEdge: fields.lastEdge };
}

function fieldsOf(value: unknown, what: string): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : refuseDamaged(`it lacks its ${what}`);
}

function recordOf<Value>(
  value: unknown,
  what: string,
  isValue: (value: unknown, name: string) => value is Value,
): Record<string, Value> {
  const fields = fieldsOf(value, what);
  const sound = Object.entries(fields).every(([name, field]) => isValue(field, name));
  return sound ? (fields as Record<string, Value>) : refuseDamaged(`its ${what} make no sense`);
}
