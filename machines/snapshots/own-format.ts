import * as v from "valibot";
import { crc32 } from "../../tapes/common/crc32.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId } from "../../tapes/common/machine-id.ts";
import { printable } from "../../tapes/common/safe-name.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import { resolveSpec } from "../spec.ts";
import { pack, refuseDamaged, unpackContainer } from "./container.ts";
import { CONTENTS, type StoredTape } from "./contents.ts";
import type { Snapshot } from "./snapshot.ts";
import { upgrade, VERSION } from "./upgrades.ts";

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
  const contents = {
    ...snapshot,
    tape: tape && (withTape ? storeTape(tape) : { hash: tapeHash(tape) }),
    recording: recording && { tape: storeTape(recording.tape), lastEdge: recording.lastEdge },
  };
  return pack(contents, VERSION);
}

export function readOwnFormat(bytes: Uint8Array, findTape?: TapeFinder): Snapshot {
  const { version, contents } = unpackContainer(bytes, VERSION);
  const outline = v.safeParse(CONTENTS, contents);
  if (!outline.success) refuseDamaged(`its ${printable(v.getDotPath(outline.issues[0]) ?? "body")} makes no sense`);
  const { machine, tape, recording, ...rest } = upgrade(outline.output, version);
  if (!isMachineId(machine)) throw new InputError("it is a snapshot of a machine that this Typein does not have");
  resolveSpec({ machine, options: rest.options });
  return {
    ...rest,
    machine,
    tape: tape && ("hash" in tape ? (findTape?.(tape.hash) ?? refuseMissingTape()) : loadTape(tape)),
    recording: recording && { ...recording, tape: loadTape(recording.tape) },
  };
}

function bytesOfWords({ buffer, byteOffset, byteLength }: Uint32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function storeTape({ rate, pulses, stops }: Tape): StoredTape {
  return { rate, pulses: bytesOfWords(pulses), stops };
}

function loadTape({ rate, pulses, stops }: StoredTape): Tape {
  return { rate, pulses: new Uint32Array(pulses.slice().buffer), stops };
}

function refuseMissingTape(): never {
  throw new InputError("the snapshot names a tape that it does not hold");
}
