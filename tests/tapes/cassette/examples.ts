import { ByteWriter } from "../../../tapes/common/bytes.ts";
import type { TapeFile } from "../../../tapes/cassette/encodings/encoding.ts";
import type { MachineId } from "../../../tapes/common/machine-id.ts";
import { readTape } from "../../../tapes/cassette/read-tape.ts";
import type { Tape } from "../../../tapes/common/tape.ts";

/** One machine for each encoding. */
export const ENCODED_MACHINES = ["spectrum", "bbc", "vic20", "dragon"] as const;

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: number) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function noise(length: number, seed = 1) {
  const random = seeded(seed);
  return new Uint8Array(length).map(() => 256 * random());
}

export const codeFile = (length = 300, name = "GAME"): TapeFile => ({
  name,
  kind: "code",
  data: noise(length),
  loadAddress: 0x1400,
});

export const open = (bytes: Uint8Array, machine?: MachineId) => readTape({ name: "TEST", bytes }, { machine });

export const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
export const word = (value: number) => [...new ByteWriter().u16(value).finish()];
export const triple = (value: number) => [...new ByteWriter().u24(value).finish()];
export const long = (value: number) => [...new ByteWriter().u32(value).finish()];
export const float = (value: number) => [...new ByteWriter().f32(value).finish()];
export const ascii = (text: string) => [...Buffer.from(text, "latin1")];

/** Names and contents, in a form that is quick to compare. */
export const contentsOf = (files: readonly TapeFile[]) => files.map(({ name, data }) => `${name} ${hex(data)}`);

export const tzx = (...blocks: number[][]) => Uint8Array.from([ascii("ZXTape!\x1a"), [1, 20], ...blocks].flat());

export const chunk = (id: number, body: number[]) => [...word(id), ...long(body.length), ...body];
export const uef = (...chunks: number[][]) => Uint8Array.from([ascii("UEF File!\0"), [10, 0], ...chunks].flat());

/** A tape on which some pulses have become one long one, as when the oxide flakes off. */
export function withDropOut(tape: Tape, from: number, count: number): Tape {
  const lost = tape.pulses.subarray(from, from + count).reduce((sum, length) => sum + length);
  const middle = count % 2 === 0 ? [lost / 2, lost / 2] : [lost];
  const pulses = Uint32Array.from([...tape.pulses.subarray(0, from), ...middle, ...tape.pulses.subarray(from + count)]);
  return { ...tape, pulses };
}
