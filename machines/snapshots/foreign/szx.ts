import { Unzlib, zlibSync } from "fflate";
import { ByteReader, ByteWriter, hasText, textOf } from "../../../tapes/common/bytes.ts";
import { EAR, MIC } from "../../spectrum/tape-and-beeper.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { TIMING_48K } from "../../spectrum/timing.ts";
import { inflateExactly, refuseDamaged } from "../container.ts";
import type { ForeignFormat } from "./format.ts";
import {
  BANK_SIZE,
  interruptModeOf,
  readPairs,
  refuseModel,
  snapshotOf,
  spectrumOf,
  writePairs,
} from "./spectrum-image.ts";

const SIGNATURE = "ZXST";
const VERSION = [1, 4];
const [MODEL_16K, MODEL_48K] = [0, 1];
const OTHER_MODELS: Readonly<Record<number, string | undefined>> = {
  8: "a Timex",
  9: "a Timex",
  12: "a Timex",
  15: "an NTSC Spectrum",
};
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
/** Pages are numbered as on the 128K. */
const PAGE_ADDRESSES = new Map([
  [5, 0x4000],
  [2, 0x8000],
  [0, 0xc000],
]);

/** ZX-State: a header and named blocks. Those for hardware that we lack are skipped. */
export const SZX: ForeignFormat = {
  extension: "szx",
  machine: "spectrum",
  recognises: (bytes) => hasText(bytes, SIGNATURE),

  read(bytes) {
    const reader = new ByteReader(bytes, SIGNATURE.length + VERSION.length);
    const model = reader.u8();
    if (model !== MODEL_16K && model !== MODEL_48K) refuseModel(OTHER_MODELS[model] ?? "a 128K Spectrum");
    reader.skip(1);
    return snapshotOf((spectrum) => {
      const { cpu, memory } = spectrum;
      const lacking = new Set([...PAGE_ADDRESSES.keys()].slice(0, model === MODEL_16K ? 1 : undefined));
      let frameTick: number | undefined;
      while (reader.remaining > 0) {
        const id = textOf(reader.bytes(4));
        const block = new ByteReader(reader.bytes(reader.u32()));
        if (id === "Z80R") frameTick = readRegisters(block, spectrum);
        else if (id === "SPCR") readUla(block, spectrum);
        else if (id === "RAMP") readPage(block, spectrum, lacking);
      }
      if (frameTick === undefined || lacking.size > 0) refuseDamaged("it lacks its registers or some of its memory");
      if (cpu.halted && memory[cpu.pc] === HALT) cpu.pc = (cpu.pc + 1) & 0xffff;
      return frameTick;
    });
  },

  write(snapshot) {
    const spectrum = spectrumOf(snapshot);
    const { memory, tapeAndBeeper, video } = spectrum;
    const writer = new ByteWriter().text(SIGNATURE).bytes(Uint8Array.of(...VERSION, MODEL_48K, 0));
    const add = (id: string, block: ByteWriter): unknown => writer.text(id).u32(block.length).bytes(block.finish());
    add("Z80R", writeRegisters(spectrum));
    add(
      "SPCR",
      new ByteWriter()
        .u8(video.border)
        .u16(0)
        .u8(video.border | tapeAndBeeper.output)
        .u32(0),
    );
    for (const [page, address] of PAGE_ADDRESSES) {
      add(
        "RAMP",
        new ByteWriter()
          .u16(COMPRESSED)
          .u8(page)
          .bytes(zlibSync(memory.subarray(address, address + BANK_SIZE))),
      );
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

function writeRegisters({ cpu, clock, frameTick }: Spectrum): ByteWriter {
  const block = new ByteWriter();
  writePairs(block, cpu, PAIRS);
  block.bytes(Uint8Array.of(cpu.i, cpu.r, Number(cpu.iff1), Number(cpu.iff2), cpu.interruptMode)).u32(frameTick);
  const flags = (cpu.enabledAt === clock.now ? AFTER_EI : 0) | (cpu.halted ? HALTED : 0) | (cpu.q ? FLAGS_JUST_SET : 0);
  return block.u8(TIMING_48K.interruptTicks).u8(flags).u16(cpu.memptr);
}

function readUla(block: ByteReader, { video, tapeAndBeeper }: Spectrum): void {
  video.border = block.u8() & 7;
  tapeAndBeeper.output = block.skip(2).u8() & (EAR | MIC);
}

function readPage(block: ByteReader, { memory }: Spectrum, lacking: Set<number>): void {
  const [flags, page] = [block.u16(), block.u8()];
  if (!lacking.delete(page)) return;
  const bank =
    flags & COMPRESSED ? inflateExactly(block.bytes(block.remaining), BANK_SIZE, Unzlib) : block.bytes(BANK_SIZE);
  memory.set(bank, PAGE_ADDRESSES.get(page));
}
