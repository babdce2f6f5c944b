import { ByteWriter } from "../../common/bytes.ts";
import { bitAt, findDragonBlocks, SYNC_WORD, USUAL_HERTZ } from "../encodings/dragon-signal.ts";
import { isUpsideDown } from "../signal.ts";
import type { Tape } from "../../common/tape.ts";
import { checkHoldsAll, refuseNothingToHold } from "./other-data.ts";

/** A run of bits outside any block must be this long to be data, and not noise. */
const FEWEST_BITS = 256;

/** Keeps every run of bits, in a block or not, so that custom loaders that use the ROM's tones survive. */
export function writeCas(tape: Tape): Uint8Array {
  const blocks = findDragonBlocks(tape);
  const spans = blocks.map(({ leaderPulse, endPulse }) => ({ firstPulse: leaderPulse, endPulse }));
  checkHoldsAll(tape, { extension: "cas", spans, hertz: USUAL_HERTZ, better: ".csw or .wav" });
  const syncs = blocks.map(({ firstPulse }) => firstPulse).reverse();
  const file = new ByteWriter();
  for (let start = 0, end = 0; start < tape.pulses.length; start = ++end) {
    while (bitAt(tape, end) !== undefined) end++;
    while ((syncs.at(-1) ?? Infinity) < start) syncs.pop();
    const sync = syncs.at(-1) ?? Infinity;
    if (sync >= end && end - start < 2 * FEWEST_BITS) continue;
    const isOffByOne =
      sync < end ? (sync - start) % 2 === 1 : isUpsideDown({ ...tape, pulses: tape.pulses.subarray(start, end) });
    const first = start + Number(isOffByOne);
    packBits(
      file,
      new Uint8Array(Math.ceil((end - first) / 2)).map((_, bit) => bitAt(tape, first + 2 * bit) ?? 0),
    );
  }
  if (file.length === 0) refuseNothingToHold("cas");
  return file.finish();
}

/** Most programs look for blocks only on whole bytes, so each leader is trimmed until its sync byte starts one. */
function packBits(file: ByteWriter, bits: Uint8Array): void {
  const byteAt = (bit: number): number =>
    bits.subarray(bit, bit + 8).reduceRight((byte, value) => (byte << 1) | value, 0);
  const nextSync = (from: number): number | undefined => {
    for (let bit = from, shifted = 0; bit < bits.length; bit++) {
      shifted = (shifted >> 1) | (bits[bit] << 15);
      if (shifted === SYNC_WORD) return bit - 7;
    }
    return undefined;
  };
  for (let bit = 0; bit < bits.length;) {
    const sync = nextSync(bit);
    const end = sync === undefined ? bits.length : Math.min(bits.length, sync + 8 * (byteAt(sync + 16) + 4));
    if (sync !== undefined) bit += (sync - bit) % 8;
    for (; bit < end; bit += 8) file.u8(byteAt(bit));
  }
}
