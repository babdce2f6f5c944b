import { crc32 } from "../../tapes/common/crc32.ts";
import type { Tape } from "../../tapes/common/tape.ts";
import type { Snapshot } from "./capture.ts";
import type { StoredTape } from "./contents.ts";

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

/** What is packed into a snapshot file. It is quick to make, and the packing can be left to another thread. */
export function storedForm(snapshot: Snapshot, withTape: boolean): unknown {
  const { tape, recording } = snapshot;
  return {
    ...snapshot,
    tape: tape && (withTape ? storeTape(tape) : { hash: tapeHash(tape) }),
    recording: recording && { tape: storeTape(recording.tape), lastEdge: recording.lastEdge },
  };
}

function bytesOfWords({ buffer, byteOffset, byteLength }: Uint32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function storeTape({ rate, pulses, stops }: Tape): StoredTape {
  return { rate, pulses: bytesOfWords(pulses), stops };
}
