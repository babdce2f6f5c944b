import { ByteReader, CutShort, splitBytes } from "../../common/bytes.ts";
import { layBits, layBlock, layPause, layRomBlock, SINCLAIR_RATE } from "../encodings/sinclair-signal.ts";
import { InputError } from "../../common/input-error.ts";
import { TapeBuilder } from "../tape-builder.ts";
import { layCswPulses } from "./csw.ts";
import type { Reading, Reporter } from "./format.ts";
import { BLOCK, isStop, splitTzx, type TzxBlock } from "./tzx-blocks.ts";
import { layGeneralised } from "./tzx-generalised.ts";
import { playingOrder } from "./tzx-order.ts";

const KNOWN_IDS: readonly number[] = Object.values(BLOCK);
const FOREIGN_BLOCKS: Record<number, string | undefined> = {
  [BLOCK.c64Standard]: "a Commodore 64",
  [BLOCK.c64Turbo]: "a Commodore 64",
  [BLOCK.kansasCity]: "an MSX",
};

export function readTzx(bytes: Uint8Array, reporter: Reporter): Reading {
  const blocks = splitTzx(bytes, reporter);
  const tape = new TapeBuilder(SINCLAIR_RATE);
  for (const index of playingOrder(blocks, reporter)) {
    const block = blocks[index];
    const foreign = FOREIGN_BLOCKS[block.id];
    if (foreign !== undefined) throw new InputError(`this is a tape for ${foreign}, which Typein does not emulate`);
    if (!KNOWN_IDS.includes(block.id)) reporter.warn(`block ${index + 1} is of an unknown kind, and was skipped`);
    if (block.id === BLOCK.snapshot) reporter.warn(`block ${index + 1} is a snapshot, and was skipped`);
    try {
      play(tape, block, reporter);
    } catch (error) {
      if (!(error instanceof CutShort)) throw error;
      reporter.warn(`block ${index + 1} is shorter than it says, and was played as far as it goes`);
    }
  }
  return { tape: tape.finish(), ...computerFor(blocks) };
}

function play(tape: TapeBuilder, block: TzxBlock, reporter: Reporter): void {
  const { id, items } = block;
  const fields = new ByteReader(block.fixed.length > 0 ? block.fixed : items);
  const bitCount = (usedInLastByte: number): number => 8 * (items.length - 1) + Math.min(usedInLastByte, 8);
  if (isStop(block)) return tape.stop();
  switch (id) {
    case BLOCK.standard:
      return items.length === 0 ? layPause(tape, fields.u16()) : layRomBlock(tape, items, fields.u16());
    case BLOCK.turbo: {
      const [pilot, firstSync, secondSync, zero, one, pilotPulses] = Array.from({ length: 6 }, () => fields.u16());
      layBlock(tape, items, { pilot, pilotPulses, firstSync, secondSync, zero, one }, bitCount(fields.u8()));
      return layPause(tape, fields.u16());
    }
    case BLOCK.tone:
      return tape.pulseTrain(fields.u16(), fields.u16());
    case BLOCK.pulses:
      while (fields.remaining > 0) tape.pulse(fields.u16());
      return;
    case BLOCK.data: {
      const [zero, one] = [fields.u16(), fields.u16()];
      layBits(tape, items, bitCount(fields.u8()), zero, one);
      return layPause(tape, fields.u16());
    }
    case BLOCK.direct: {
      const [sample, pause] = [fields.u16(), fields.u16()];
      return playRecording(tape, pause, () => laySamples(tape, items, bitCount(fields.u8()), sample));
    }
    case BLOCK.csw: {
      const [pause, rate, compression] = [fields.u16(), fields.u24(), fields.u8()];
      const packed = fields.skip(4).upTo(Infinity);
      return playRecording(tape, pause, () => layCswPulses(tape, { packed, compression, rate }, reporter));
    }
    case BLOCK.generalised:
      return layGeneralised(tape, items);
    case BLOCK.pause:
      return layPause(tape, fields.u16());
    case BLOCK.level:
      tape.level = fields.u8() & 1;
  }
}

/** After a recording, unlike other blocks, the next pulse carries on at the last level. A pause ends it all the same. */
function playRecording(tape: TapeBuilder, pause: number, lay: () => void): void {
  const before = tape.seconds;
  lay();
  if (pause > 0) layPause(tape, pause);
  else if (tape.seconds > before) tape.level ^= 1;
}

/** One bit to a sample. */
function laySamples(tape: TapeBuilder, bytes: Uint8Array, count: number, sample: number): void {
  const levelAt = (bit: number): number => (bytes[bit >> 3] >> (7 - (bit & 7))) & 1;
  for (let start = 0, bit = 1; bit <= count; bit++) {
    if (bit < count && levelAt(bit) === levelAt(start)) continue;
    tape.hold(levelAt(start), (bit - start) * sample);
    start = bit;
  }
}

const COMPUTERS = 0;
const DOES_NOT_RUN = 3;
const SPECTRUM_48K = 1;
const SMALL_SPECTRUMS = [0, SPECTRUM_48K, 2];
/** The 128K and the +2. */
const LARGE_SPECTRUMS = [3, 4];
const PLUS_3 = 5;
/** By their ids in a hardware block. Other Spectrums are left out, as their tapes mostly run on ours. */
const OTHER_COMPUTERS: Record<number, string | undefined> = {
  0x09: "a SAM Coupé",
  0x0c: "a ZX80",
  0x0d: "a ZX81",
  0x15: "an Amstrad CPC",
  0x16: "an Amstrad CPC",
  0x17: "an Amstrad CPC",
  0x1a: "a Jupiter Ace",
  0x1b: "an Enterprise",
  0x1c: "a Commodore 64",
};

function computerFor(blocks: readonly TzxBlock[]): Pick<Reading, "model" | "foreignMachine"> {
  const entries = blocks.flatMap(({ id, items }) => (id === BLOCK.hardware ? splitBytes(items, 3) : []));
  const computers = entries.filter(([type]) => type === COMPUTERS);
  const suitable = computers.filter(([, , verdict]) => verdict !== DOES_NOT_RUN).map(([, id]) => id);
  if (suitable.some((id) => SMALL_SPECTRUMS.includes(id))) return {};
  if (suitable.some((id) => LARGE_SPECTRUMS.includes(id))) return { model: "128k" };
  const other = suitable.map((id) => OTHER_COMPUTERS[id]).find(Boolean);
  if (other !== undefined) return { foreignMachine: other };
  if (!computers.some(([, id]) => id === SPECTRUM_48K)) return {};
  return suitable.includes(PLUS_3) ? { foreignMachine: "a Spectrum +2A or +3" } : { model: "128k" };
}
