import { ByteReader, ByteWriter, xorOf } from "../../common/bytes.ts";
import { findSinclairBlocks, layRomBlock, SINCLAIR_RATE } from "../encodings/sinclair-signal.ts";
import { dataLengthIn, isHeader } from "../encodings/sinclair.ts";
import { InputError } from "../../common/input-error.ts";
import { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import { CUT_SHORT, type Reading, type Reporter, type TapeFormat } from "./format.ts";
import { checkHoldsAll, refuseNothingToHold } from "./other-data.ts";

/** The bytes of each block that the ROM saved, with a length before them. */
export const SPECTRUM_TAP: TapeFormat = {
  name: "Spectrum TAP",
  extension: "tap",
  machines: ["spectrum"],
  recognises,
  read,
  write,
};

const BLOCKS_TO_JUDGE_BY = 64;
const SHORTEST_BLOCK = 3;

/** There is no signature. Either it starts with a header, or its lengths add up and most checksums are right. */
function recognises(bytes: Uint8Array): boolean {
  if (startsWithHeader(bytes)) return true;
  const reader = new ByteReader(bytes);
  let [sound, unsound] = [0, 0];
  for (let count = 0; count < BLOCKS_TO_JUDGE_BY && reader.remaining > 0; count++) {
    const length = reader.remaining < 2 ? Infinity : reader.u16();
    if (length > reader.remaining) return false;
    const block = reader.bytes(length);
    if (length >= SHORTEST_BLOCK && xorOf(block) === 0 && block.some(Boolean)) sound++;
    else unsound++;
  }
  return sound > 0 && sound >= unsound;
}

/** One that is damaged still agrees with the next block about its length. */
function startsWithHeader(bytes: Uint8Array): boolean {
  const reader = new ByteReader(bytes);
  const block = bytes.length < 2 ? bytes : reader.upTo(reader.u16());
  if (!isHeader(block)) return false;
  return xorOf(block) === 0 || (reader.remaining >= 2 && reader.u16() === dataLengthIn(block) + 2);
}

function read(bytes: Uint8Array, reporter: Reporter): Reading {
  const tape = new TapeBuilder(SINCLAIR_RATE);
  for (const reader = new ByteReader(bytes); reader.remaining >= 2;) {
    const length = reader.u16();
    const block = reader.upTo(length);
    if (block.length < length) reporter.warn(CUT_SHORT);
    if (block.length > 0) layRomBlock(tape, block);
  }
  return { tape: tape.finish() };
}

function write(tape: Tape): Uint8Array {
  const blocks = findSinclairBlocks(tape);
  checkHoldsAll(tape, { extension: "tap", spans: blocks, better: ".tzx, .csw or .wav" });
  if (blocks.length === 0) refuseNothingToHold("tap");
  const file = new ByteWriter();
  for (const { bytes } of blocks) {
    if (bytes.length > 0xffff) throw new InputError("a .tap file cannot hold a block of over 64K; write .tzx instead");
    file.u16(bytes.length).bytes(bytes);
  }
  return file.finish();
}
