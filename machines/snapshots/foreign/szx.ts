import { Unzlib, zlibSync } from "fflate";
import { ByteReader, ByteWriter, hasText, joinBytes, splitBytes, textOf } from "../../../tapes/common/bytes.ts";
import { BANK_SIZE } from "../../spectrum/memory-map.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { Spectrum128 } from "../../spectrum/spectrum128.ts";
import { EAR, MIC } from "../../spectrum/tape-and-beeper.ts";
import { inflateExactly, refuseDamaged } from "../container.ts";
import type { ForeignFormat } from "./format.ts";
import {
  banksOf,
  fitOwnRom,
  interruptModeOf,
  ownRomOf,
  ramBank,
  readPairs,
  refuseModel,
  refusePagedRom,
  setSound,
  snapshotOf,
  spectrumOf,
  writePairs,
} from "./spectrum-image.ts";

const SIGNATURE = "ZXST";
const VERSION = [1, 4];
/** By their numbers in the header. */
const MODELS = ["16k", "48k", "128k", "plus2"];
const OTHER_MODELS: readonly (readonly [string, readonly number[]])[] = [
  ["a Spectrum +2A or +3", [4, 5, 6]],
  ["a Pentagon", [7, 13, 14]],
  ["a Timex", [8, 9, 12]],
  ["a Scorpion", [10]],
  ["an NTSC Spectrum", [15]],
];
const LATE_TIMING = 1;
const ISSUE_2 = 1;
const NO_JOYSTICK = 8;
/** The blocks of interfaces that have a ROM, and the flag with which each says that it is paged in. */
const PAGED_FLAGS = new Map<string, readonly [string, number]>([
  ["IF1\0", ["Interface 1", 4]],
  ["B128", ["a TR-DOS disc interface", 4]],
  ["PLSD", ["a +D disc interface", 1]],
]);
const PAIRS = [
  "af",
  "bc",
  "de",
  "hl",
  "alternateAf",
  "alternateBc",
  "alternateDe",
  "alternateHl",
  "ix",
  "iy",
  "sp",
  "pc",
] as const;
const [AFTER_EI, HALTED, FLAGS_JUST_SET] = [1, 2, 4];
const COMPRESSED = 1;
const HALT = 0x76;

/** ZX-State: a header and named blocks. Those for hardware that we lack are skipped. */
export const SZX: ForeignFormat = {
  extension: "szx",
  machine: "spectrum",
  recognises: (bytes) => hasText(bytes, SIGNATURE),

  read(bytes) {
    const reader = new ByteReader(bytes, SIGNATURE.length + VERSION.length);
    const [number, flags] = reader.bytes(2);
    const other = OTHER_MODELS.find(([, numbers]) => numbers.includes(number))?.[0];
    const model = MODELS[number] ?? refuseModel(other ?? "another kind of Spectrum");
    const blocks: [string, Uint8Array][] = [];
    while (reader.remaining > 0) blocks.push([textOf(reader.bytes(4)), reader.bytes(reader.u32())]);
    const isIssue2 = blocks.some(([id, body]) => id === "KEYB" && (body[0] & ISSUE_2) !== 0);

    return snapshotOf({ model, isLate: (flags & LATE_TIMING) !== 0, isIssue2 }, (spectrum) => {
      const { cpu } = spectrum;
      const lacking = new Set(banksOf(model));
      let frameTick: number | undefined;
      for (const [id, body] of blocks) {
        const block = new ByteReader(body);
        const [device, pagedFlag] = PAGED_FLAGS.get(id) ?? ["", 0];
        if (body[0] & pagedFlag) refusePagedRom(device);
        if (id === "Z80R") frameTick = readRegisters(block, spectrum);
        else if (id === "SPCR") readPorts(block, spectrum);
        else if (id === "RAMP") readPage(block, spectrum, lacking);
        else if (id === "ROM\0") readRom(block, spectrum);
        else if (id === "IF2R") fitOwnRom(spectrum, [unpack(block.skip(4), COMPRESSED, BANK_SIZE)]);
        else if (id === "AY\0\0" && spectrum instanceof Spectrum128)
          setSound(spectrum, block.skip(1).u8(), block.bytes(16));
      }
      if (frameTick === undefined || lacking.size > 0) refuseDamaged("it lacks its registers or some of its memory");
      if (cpu.halted && spectrum.peek(cpu.pc) === HALT) cpu.pc = (cpu.pc + 1) & 0xffff;
      return frameTick;
    });
  },

  write(snapshot) {
    const spectrum = spectrumOf(snapshot);
    const { model, timing, board } = spectrum.spec.chosen;
    const header = Uint8Array.of(...VERSION, MODELS.indexOf(model), timing === "late" ? LATE_TIMING : 0);
    const writer = new ByteWriter().text(SIGNATURE).bytes(header);
    const add = (id: string, block: ByteWriter): unknown => writer.text(id).u32(block.length).bytes(block.finish());
    add("Z80R", writeRegisters(spectrum));
    add("SPCR", writePorts(spectrum));
    if (board === "issue2") add("KEYB", new ByteWriter().u32(ISSUE_2).u8(NO_JOYSTICK));
    const rom = joinBytes(ownRomOf(spectrum));
    if (rom.length > 0) add("ROM\0", new ByteWriter().u16(COMPRESSED).u32(rom.length).bytes(zlibSync(rom)));
    for (const bank of banksOf(model)) {
      add(
        "RAMP",
        new ByteWriter()
          .u16(COMPRESSED)
          .u8(bank)
          .bytes(zlibSync(ramBank(spectrum, bank))),
      );
    }
    if (spectrum instanceof Spectrum128) {
      add("AY\0\0", new ByteWriter().u8(0).u8(spectrum.ay.address).bytes(spectrum.ay.registers));
    }
    return writer.finish();
  },
};

/** Returns how far into the frame the machine is. */
function readRegisters(block: ByteReader, { cpu }: Spectrum): number {
  readPairs(block, cpu, PAIRS);
  cpu.i = block.u8();
  cpu.r = block.u8();
  cpu.iff1 = block.u8() !== 0;
  cpu.iff2 = block.u8() !== 0;
  cpu.interruptMode = interruptModeOf(block.u8());
  const frameTick = block.u32();
  const flags = block.skip(1).u8();
  if (flags & AFTER_EI) cpu.enabledAt = 0;
  cpu.halted = (flags & HALTED) !== 0;
  cpu.q = flags & FLAGS_JUST_SET ? cpu.f : 0;
  cpu.memptr = block.u16();
  return frameTick;
}

function writeRegisters({ cpu, clock, frameTick, timing }: Spectrum): ByteWriter {
  const block = new ByteWriter();
  writePairs(block, cpu, PAIRS);
  block.bytes(Uint8Array.of(cpu.i, cpu.r, Number(cpu.iff1), Number(cpu.iff2), cpu.interruptMode)).u32(frameTick);
  const flags = (cpu.enabledAt === clock.now ? AFTER_EI : 0) | (cpu.halted ? HALTED : 0) | (cpu.q ? FLAGS_JUST_SET : 0);
  return block.u8(timing.interruptTicks).u8(flags).u16(cpu.memptr);
}

function readPorts(block: ByteReader, spectrum: Spectrum): void {
  const [border, paging, , output] = block.bytes(4);
  spectrum.video.border = border & 7;
  spectrum.tapeAndBeeper.output = output & (EAR | MIC);
  if (spectrum instanceof Spectrum128) spectrum.setPaging(paging);
}

function writePorts(spectrum: Spectrum): ByteWriter {
  const { border } = spectrum.video;
  const paging = spectrum instanceof Spectrum128 ? spectrum.paging : 0;
  return new ByteWriter().bytes(Uint8Array.of(border, paging, 0, border | spectrum.tapeAndBeeper.output)).u32(0);
}

function readPage(block: ByteReader, spectrum: Spectrum, lacking: Set<number>): void {
  const [flags, bank] = [block.u16(), block.u8()];
  if (lacking.delete(bank)) ramBank(spectrum, bank).set(unpack(block, flags, BANK_SIZE));
}

function readRom(block: ByteReader, spectrum: Spectrum): void {
  const [flags, size] = [block.u16(), block.u32()];
  if (size !== spectrum.spec.sockets.length * BANK_SIZE) refuseDamaged("its ROM is the wrong size for its machine");
  fitOwnRom(spectrum, splitBytes(unpack(block, flags, size), BANK_SIZE));
}

function unpack(block: ByteReader, flags: number, size: number): Uint8Array {
  return flags & COMPRESSED ? inflateExactly(block.bytes(block.remaining), size, Unzlib) : block.bytes(size);
}
