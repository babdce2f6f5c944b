import { ByteReader, ByteWriter, hasText } from "../../../tapes/common/bytes.ts";
import { RAM_START } from "../../spectrum/memory-map.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { word } from "../../spectrum/system-variables.ts";
import { TIMING_48K } from "../../spectrum/timing.ts";
import { refuseDamaged } from "../container.ts";
import type { ForeignFormat } from "./format.ts";
import {
  BANK_SIZE,
  interruptModeOf,
  RAM_SIZE,
  readPairs,
  refuseModel,
  snapshotOf,
  spectrumOf,
  writePairs,
} from "./spectrum-image.ts";

const HEADER_SIZE = 30;
/** Versions 2 and 3 leave this PC zero, and follow the header with the length of a second one. */
const PC_OFFSET = 6;
const FLAGS_OFFSET = 12;
const VERSION_2_EXTRA = 23;
const VERSION_3_EXTRA = 54;
const EXTRA_SIZES = [VERSION_2_EXTRA, VERSION_3_EXTRA, VERSION_3_EXTRA + 1];
/** 16K of one byte, packed. */
const SHORTEST_PAGE = 260;
const LAST_PAGE = 18;
const COMPRESSED = 0x20;
const END_MARKER = "\x00\xed\xed\x00";
const ESCAPE = 0xed;
const SHORTEST_RUN = 5;
const UNCOMPRESSED_PAGE = 0xffff;
const PAGE_ADDRESSES = new Map([
  [8, 0x4000],
  [4, 0x8000],
  [5, 0xc000],
]);
/** The 48K alone and with Interface 1; version 3 adds one with an MGT interface. */
const MODELS_48K = { version2: [0, 1], version3: [0, 1, 3] };
const LAST_128K_MODEL = 13;
/** In the second header: the hardware's flags, the sound chip's state, and then version 3's T-state counter. */
const COUNTER_OFFSET = 23;
const QUARTER_FRAME = TIMING_48K.frameTicks / 4;
/** After the counter: four flags of which the last two say that the first 16K is ROM. */
const ROM_FLAGS = Uint8Array.of(0, 0, 0, 0xff, 0xff);
const MIDDLE_PAIRS = ["de", "alternateBc", "alternateDe", "alternateHl"] as const;

/** Versions 1 to 3 are read, and version 3 is written. */
export const Z80: ForeignFormat = {
  extension: "z80",
  machine: "spectrum",

  recognises(bytes) {
    if (bytes.length <= HEADER_SIZE + 2) return false;
    if (word(bytes, PC_OFFSET) === 0) return EXTRA_SIZES.includes(word(bytes, HEADER_SIZE)) && mayStartPages(bytes);
    if (flagsOf(bytes) & COMPRESSED) return hasText(bytes, END_MARKER, bytes.length - END_MARKER.length);
    return bytes.length === HEADER_SIZE + RAM_SIZE;
  },

  read: (bytes) =>
    snapshotOf((spectrum) => {
      const reader = new ByteReader(bytes);
      readHeader(reader, spectrum, flagsOf(bytes));
      if (spectrum.cpu.pc === 0) return readLaterVersion(reader, spectrum);
      const rest = reader.bytes(reader.remaining);
      spectrum.memory.set(flagsOf(bytes) & COMPRESSED ? expand(rest, RAM_SIZE) : rest, RAM_START);
      return TIMING_48K.interruptTicks + 1;
    }),

  write(snapshot) {
    const spectrum = spectrumOf(snapshot);
    const { cpu, memory, frameTick } = spectrum;
    const writer = writeHeader(spectrum)
      .u16(VERSION_3_EXTRA)
      .u16(cpu.pc)
      .fill(0, COUNTER_OFFSET - 2);
    writer.u16(QUARTER_FRAME - 1 - (frameTick % QUARTER_FRAME)).u8((Math.floor(frameTick / QUARTER_FRAME) + 3) % 4);
    writer.bytes(ROM_FLAGS).fill(0, HEADER_SIZE + 2 + VERSION_3_EXTRA - writer.length);
    for (const [page, address] of PAGE_ADDRESSES) {
      const bank = memory.subarray(address, address + BANK_SIZE);
      const packed = compress(bank);
      if (packed.length < BANK_SIZE) writer.u16(packed.length).u8(page).bytes(packed);
      else writer.u16(UNCOMPRESSED_PAGE).u8(page).bytes(bank);
    }
    return writer.finish();
  },
};

/** Early programs wrote 255 here and meant 1. */
function flagsOf(bytes: Uint8Array): number {
  return bytes[FLAGS_OFFSET] === 0xff ? 1 : bytes[FLAGS_OFFSET];
}

function readHeader(reader: ByteReader, { cpu, video }: Spectrum, flags: number): void {
  cpu.af = (reader.u8() << 8) | reader.u8();
  readPairs(reader, cpu, ["bc", "hl", "pc", "sp"]);
  cpu.i = reader.u8();
  cpu.r = (reader.u8() & 0x7f) | ((flags & 1) << 7);
  video.border = (flags >> 1) & 7;
  readPairs(reader.skip(1), cpu, MIDDLE_PAIRS);
  cpu.alternateAf = (reader.u8() << 8) | reader.u8();
  readPairs(reader, cpu, ["iy", "ix"]);
  cpu.iff1 = reader.u8() !== 0;
  cpu.iff2 = reader.u8() !== 0;
  cpu.interruptMode = interruptModeOf(reader.u8());
}

function writeHeader({ cpu, video }: Spectrum): ByteWriter {
  const writer = new ByteWriter().u16BigEndian(cpu.af).u16(cpu.bc).u16(cpu.hl).u16(0).u16(cpu.sp);
  writer
    .u8(cpu.i)
    .u8(cpu.r & 0x7f)
    .u8((cpu.r >> 7) | (video.border << 1));
  writePairs(writer, cpu, MIDDLE_PAIRS);
  writer.u16BigEndian(cpu.alternateAf).u16(cpu.iy).u16(cpu.ix);
  return writer.u8(Number(cpu.iff1)).u8(Number(cpu.iff2)).u8(cpu.interruptMode);
}

/** Returns how far into the frame the machine is. */
function readLaterVersion(reader: ByteReader, { cpu, memory }: Spectrum): number {
  const extra = reader.bytes(reader.u16());
  const isVersion2 = extra.length === VERSION_2_EXTRA;
  const [, , model, , , hardwareFlags] = extra;
  if (!MODELS_48K[isVersion2 ? "version2" : "version3"].includes(model)) {
    refuseModel(model === 2 ? "a Spectrum with SamRam" : model <= LAST_128K_MODEL ? "a 128K Spectrum" : "a Timex");
  }
  cpu.pc = word(extra, 0);
  const is16K = (hardwareFlags & 0x80) !== 0;
  const lacking = new Set(is16K ? [RAM_START] : PAGE_ADDRESSES.values());
  while (lacking.size > 0) {
    const [length, page] = [reader.u16(), reader.u8()];
    const bank = length === UNCOMPRESSED_PAGE ? reader.bytes(BANK_SIZE) : expand(reader.bytes(length), BANK_SIZE);
    const address = PAGE_ADDRESSES.get(page);
    if (address !== undefined && lacking.delete(address)) memory.set(bank, address);
  }
  if (isVersion2) return TIMING_48K.interruptTicks + 1;
  // The counter runs down through each quarter of the frame, and the quarters are numbered from 3.
  const quarter = (extra[COUNTER_OFFSET + 2] + 1) % 4;
  return Math.max(0, (quarter + 1) * QUARTER_FRAME - 1 - word(extra, COUNTER_OFFSET));
}

/** ED ED count byte is a run. */
function expand(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let filled = 0;
  for (let at = 0; filled < size;) {
    if (at >= packed.length) refuseDamaged("its memory is cut short");
    const isRun = packed[at] === ESCAPE && packed[at + 1] === ESCAPE && at + 3 < packed.length;
    const [count, value] = isRun ? [packed[at + 2], packed[at + 3]] : [1, packed[at]];
    bytes.fill(value, filled, filled + count);
    filled += count;
    at += isRun ? 4 : 1;
  }
  return bytes;
}

function compress(bytes: Uint8Array): Uint8Array {
  const writer = new ByteWriter();
  for (let at = 0; at < bytes.length;) {
    const value = bytes[at];
    let count = 1;
    while (count < 0xff && bytes[at + count] === value) count++;
    if (count >= (value === ESCAPE ? 2 : SHORTEST_RUN)) writer.u8(ESCAPE).u8(ESCAPE).u8(count).u8(value);
    else {
      // A run straight after a lone ED would be misread, so the next byte goes as it is.
      count = value === ESCAPE ? 2 : 1;
      writer.bytes(bytes.subarray(at, at + count));
    }
    at += count;
  }
  return writer.finish();
}

/** The header has no signature, and an Acorn OS starts with a font that passes for one. */
function mayStartPages(bytes: Uint8Array): boolean {
  const at = HEADER_SIZE + 2 + word(bytes, HEADER_SIZE);
  return at + 3 > bytes.length || (word(bytes, at) >= SHORTEST_PAGE && bytes[at + 2] <= LAST_PAGE);
}
