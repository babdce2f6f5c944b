import { ByteReader, ByteWriter, hasText } from "../../../tapes/common/bytes.ts";
import { BANK_SIZE, RAM_START } from "../../spectrum/memory-map.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { Spectrum128 } from "../../spectrum/spectrum128.ts";
import { word } from "../../spectrum/system-variables.ts";
import { has128K } from "../../spectrum/timing.ts";
import { refuseDamaged } from "../container.ts";
import type { ForeignFormat } from "./format.ts";
import {
  banksOf,
  fitOwnRom,
  interruptModeOf,
  ownRomOf,
  RAM_SIZE,
  ramBank,
  readPairs,
  refuseModel,
  refusePagedRom,
  setSound,
  snapshotOf,
  spectrumOf,
  writePairs,
} from "./spectrum-image.ts";
import { compress, expand } from "./z80-packing.ts";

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
const UNCOMPRESSED_PAGE = 0xffff;
const MODE_OFFSET = 29;
const ISSUE_2 = 0x04;

/** In the second header, after PC: the hardware, its paging, flags, the AY's state, and version 3's T-state counter. */
const [HARDWARE, PAGING, INTERFACE_1_PAGED, HARDWARE_FLAGS, AY_ADDRESS, AY_REGISTERS] = [2, 3, 4, 5, 6, 7];
const [COUNTER, MGT_PAGED] = [23, 27];
const PAGED = 0xff;
/** It makes a 48K a 16K, and a 128K a +2. */
const MODIFIED = 0x80;
const USES_AY = 0x04;
/** Version 3's numbers for each model: alone, with Interface 1, and with an MGT interface. */
const HARDWARE_48K = [0, 1, 3];
const HARDWARE_128K = [4, 5, 6];
const HARDWARE_PLUS_2 = 12;
const OTHER_HARDWARE: Readonly<Record<number, string | undefined>> = {
  2: "a Spectrum with SamRam",
  7: "a Spectrum +3",
  8: "a Spectrum +3",
  9: "a Pentagon",
  10: "a Scorpion",
  11: "a Didaktik",
  13: "a Spectrum +2A",
};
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

  read(bytes) {
    const isIssue2 = (bytes[MODE_OFFSET] & ISSUE_2) !== 0;
    const reader = new ByteReader(bytes, HEADER_SIZE);
    const extra = word(bytes, PC_OFFSET) === 0 ? reader.bytes(reader.u16()) : undefined;
    const model = extra === undefined ? "48k" : modelIn(extra);
    return snapshotOf({ model, isIssue2 }, (spectrum) => {
      readHeader(new ByteReader(bytes), spectrum, flagsOf(bytes));
      if (extra !== undefined) {
        readPages(reader, spectrum, model);
        return readExtraHeader(extra, spectrum);
      }
      const rest = reader.bytes(reader.remaining);
      spectrum.memory.set(flagsOf(bytes) & COMPRESSED ? expand(rest, RAM_SIZE) : rest, RAM_START);
      return spectrum.timing.interruptTicks + 1;
    });
  },

  write(snapshot) {
    const spectrum = spectrumOf(snapshot);
    const { model } = spectrum.spec.chosen;
    const writer = writeHeader(spectrum).u16(VERSION_3_EXTRA).bytes(writeExtraHeader(spectrum));
    const addPage = (page: number, bytes: Uint8Array): void => {
      const packed = compress(bytes);
      if (packed.length < BANK_SIZE) writer.u16(packed.length).u8(page).bytes(packed);
      else writer.u16(UNCOMPRESSED_PAGE).u8(page).bytes(bytes);
    };
    ownRomOf(spectrum).forEach((image, socket) => addPage(romPagesOf(model)[socket], image));
    for (const bank of banksOf(model)) addPage(pageOf(bank, model), ramBank(spectrum, bank));
    return writer.finish();
  },
};

function pageOf(bank: number, model: string): number {
  return has128K(model) || bank === 5 ? bank + 3 : bank === 2 ? 4 : 5;
}

/** In the order of the machine's sockets. */
function romPagesOf(model: string): number[] {
  return has128K(model) ? [2, 0] : [0];
}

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

function writeHeader({ cpu, spec, video }: Spectrum): ByteWriter {
  const writer = new ByteWriter().u16BigEndian(cpu.af).u16(cpu.bc).u16(cpu.hl).u16(0).u16(cpu.sp);
  writer
    .u8(cpu.i)
    .u8(cpu.r & 0x7f)
    .u8((cpu.r >> 7) | (video.border << 1));
  writePairs(writer, cpu, MIDDLE_PAIRS);
  writer.u16BigEndian(cpu.alternateAf).u16(cpu.iy).u16(cpu.ix);
  return writer
    .u8(Number(cpu.iff1))
    .u8(Number(cpu.iff2))
    .u8(cpu.interruptMode | (spec.chosen.board === "issue2" ? ISSUE_2 : 0));
}

function modelIn(extra: Uint8Array): string {
  // Version 2 has no number for an MGT interface.
  const hardware = extra[HARDWARE] + Number(extra.length === VERSION_2_EXTRA && [3, 4].includes(extra[HARDWARE]));
  const isModified = (extra[HARDWARE_FLAGS] & MODIFIED) !== 0;
  const fitted = Math.max(HARDWARE_48K.indexOf(hardware), HARDWARE_128K.indexOf(hardware));
  if (fitted === 1 && extra[INTERFACE_1_PAGED] === PAGED) refusePagedRom("Interface 1");
  if (fitted === 2 && extra[MGT_PAGED] === PAGED) refusePagedRom("an MGT disc interface");
  if (HARDWARE_48K.includes(hardware)) return isModified ? "16k" : "48k";
  if (HARDWARE_128K.includes(hardware)) return isModified ? "plus2" : "128k";
  return hardware === HARDWARE_PLUS_2 ? "plus2" : refuseModel(OTHER_HARDWARE[hardware] ?? "a Timex");
}

/** Returns how far into the frame the machine is. */
function readExtraHeader(extra: Uint8Array, spectrum: Spectrum): number {
  const { frameTicks, interruptTicks } = spectrum.timing;
  spectrum.cpu.pc = word(extra, 0);
  if (spectrum instanceof Spectrum128) {
    spectrum.setPaging(extra[PAGING]);
    setSound(spectrum, extra[AY_ADDRESS], extra.subarray(AY_REGISTERS, COUNTER));
  }
  if (extra.length === VERSION_2_EXTRA) return interruptTicks + 1;
  // The counter runs down through each quarter of the frame, and the quarters are numbered from 3.
  const quarter = (extra[COUNTER + 2] + 1) % 4;
  return Math.max(0, ((quarter + 1) * frameTicks) / 4 - 1 - word(extra, COUNTER));
}

function writeExtraHeader(spectrum: Spectrum): Uint8Array {
  const { cpu, frameTick, spec, timing } = spectrum;
  const quarter = timing.frameTicks / 4;
  const writer = new ByteWriter().u16(cpu.pc);
  if (spectrum instanceof Spectrum128) {
    const { ay, paging } = spectrum;
    const hardware = spec.chosen.model === "plus2" ? HARDWARE_PLUS_2 : HARDWARE_128K[0];
    writer.bytes(Uint8Array.of(hardware, paging, 0, USES_AY, ay.address, ...ay.registers));
  } else writer.bytes(Uint8Array.of(HARDWARE_48K[0], 0, 0, spec.chosen.model === "16k" ? MODIFIED : 0));
  writer.fill(0, COUNTER - writer.length);
  writer.u16(quarter - 1 - (frameTick % quarter)).u8((Math.floor(frameTick / quarter) + 3) % 4);
  return writer
    .bytes(ROM_FLAGS)
    .fill(0, VERSION_3_EXTRA - writer.length)
    .finish();
}

/** Whatever follows the last page of RAM, other than a ROM, is passed over. */
function readPages(reader: ByteReader, spectrum: Spectrum, model: string): void {
  const lacking = new Map(banksOf(model).map((bank) => [pageOf(bank, model), bank]));
  const romPages = romPagesOf(model);
  const roms = new Map<number, Uint8Array>();
  while (lacking.size > 0 || reader.remaining >= SHORTEST_PAGE) {
    const [length, page] = [reader.u16(), reader.u8()];
    if (lacking.size === 0 && (length < SHORTEST_PAGE || !romPages.includes(page))) break;
    const bytes = length === UNCOMPRESSED_PAGE ? reader.bytes(BANK_SIZE) : expand(reader.bytes(length), BANK_SIZE);
    const bank = lacking.get(page);
    if (bank !== undefined) ramBank(spectrum, bank).set(bytes);
    else if (romPages.includes(page)) roms.set(page, bytes);
    lacking.delete(page);
  }
  fitOwnRom(
    spectrum,
    romPages.flatMap((page) => roms.get(page) ?? []),
  );
  if (ownRomOf(spectrum).length > roms.size) refuseDamaged("it holds only one of the machine's two ROMs");
}

/** The header has no signature, and an Acorn OS starts with a font that passes for one. */
function mayStartPages(bytes: Uint8Array): boolean {
  const at = HEADER_SIZE + 2 + word(bytes, HEADER_SIZE);
  return at + 3 > bytes.length || (word(bytes, at) >= SHORTEST_PAGE && bytes[at + 2] <= LAST_PAGE);
}
