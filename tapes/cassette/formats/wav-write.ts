import { ByteWriter } from "../../common/bytes.ts";
import { secondsBetween, SILENCE_SECONDS, withClosingEdges } from "../signal.ts";
import { checkTapeSeconds } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import { PCM } from "./wav-samples.ts";

const RATE = 44_100;
const SAMPLE_BYTES = 2;
const AMPLITUDE = 26_000;
const HEADER_LENGTH = 44;
const FORMAT_LENGTH = 16;
/** A silence holds its level for this long, to finish the pulse before it, and then rests at zero. */
const HOLD_SECONDS = 0.002;

/** A square wave, in 16-bit mono. A sample with an edge in it takes the mean, so that edges keep their exact times. */
export function writeWav(signal: Tape): Uint8Array {
  const tape = withClosingEdges(signal);
  const seconds = secondsBetween(tape, 0, tape.pulses.length);
  checkTapeSeconds(seconds);
  const dataLength = SAMPLE_BYTES * Math.ceil(seconds * RATE);
  const file = new Uint8Array(HEADER_LENGTH + dataLength);
  file.set(headerOf(dataLength));
  const view = new DataView(file.buffer, HEADER_LENGTH);

  const add = (from: number, to: number, value: number): void => {
    for (let sample = Math.floor(from); sample < to && sample * SAMPLE_BYTES < dataLength; sample++) {
      const share = Math.min(to, sample + 1) - Math.max(from, sample);
      const offset = sample * SAMPLE_BYTES;
      view.setInt16(offset, view.getInt16(offset, true) + Math.round(share * value), true);
    }
  };
  let time = 0;
  let wasSilent = true;
  tape.pulses.forEach((length, index) => {
    const from = (time * RATE) / tape.rate;
    time += length;
    const isSilent = length > SILENCE_SECONDS * tape.rate;
    const to = isSilent ? from + (wasSilent ? 0 : HOLD_SECONDS * RATE) : (time * RATE) / tape.rate;
    add(from, to, index & 1 ? AMPLITUDE : -AMPLITUDE);
    if (length > 0) wasSilent = isSilent;
  });
  return file;
}

function headerOf(dataLength: number): Uint8Array {
  const header = new ByteWriter().text("RIFF").u32(HEADER_LENGTH - 8 + dataLength);
  header.text("WAVEfmt ").u32(FORMAT_LENGTH).u16(PCM).u16(1).u32(RATE);
  header
    .u32(RATE * SAMPLE_BYTES)
    .u16(SAMPLE_BYTES)
    .u16(8 * SAMPLE_BYTES);
  return header.text("data").u32(dataLength).finish();
}
