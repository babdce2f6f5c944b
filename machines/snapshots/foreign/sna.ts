import { ByteReader, ByteWriter } from "../../../tapes/common/bytes.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { BANK_OFFSETS, BANK_SIZE, RAM_START } from "../../spectrum/memory-map.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { RAM_BANK, Spectrum128 } from "../../spectrum/spectrum128.ts";
import { setWord, word } from "../../spectrum/system-variables.ts";
import { refuseDamaged } from "../container.ts";
import type { ForeignFormat } from "./format.ts";
import {
  interruptModeOf,
  ownRomOf,
  RAM_SIZE,
  ramBank,
  readPairs,
  refusePagedRom,
  snapshotOf,
  spectrumOf,
  writePairs,
} from "./spectrum-image.ts";

const SIZE_48K = 27 + RAM_SIZE;
const SIZES_128K = [5, 6].map((banks) => SIZE_48K + 4 + banks * BANK_SIZE);
const PAIRS = ["alternateHl", "alternateDe", "alternateBc", "alternateAf", "hl", "de", "bc", "iy", "ix"] as const;
const IFF2 = 0x04;
const INTERRUPT_MODE_OFFSET = 25;

/**
 * The registers as a snapshot button's NMI would leave them, and then the RAM that is paged in. A 48K's has PC on the
 * stack. A 128K's goes on with PC, the paging latch and the other banks.
 */
export const SNA: ForeignFormat = {
  extension: "sna",
  machine: "spectrum",
  recognises: (bytes) => [SIZE_48K, ...SIZES_128K].includes(bytes.length) && bytes[INTERRUPT_MODE_OFFSET] <= 2,

  read: (bytes) =>
    snapshotOf({ model: bytes.length === SIZE_48K ? "48k" : "128k" }, (spectrum) => {
      const { cpu, memory, timing, video } = spectrum;
      const reader = new ByteReader(bytes);
      cpu.i = reader.u8();
      readPairs(reader, cpu, PAIRS);
      cpu.iff1 = cpu.iff2 = (reader.u8() & IFF2) !== 0;
      cpu.r = reader.u8();
      readPairs(reader, cpu, ["af", "sp"]);
      cpu.interruptMode = interruptModeOf(reader.u8());
      video.border = reader.u8() & 7;
      if (spectrum instanceof Spectrum128) readBanks(reader, spectrum, bytes[SIZE_48K + 2]);
      else {
        memory.set(reader.bytes(RAM_SIZE), RAM_START);
        cpu.pc = word(memory, cpu.sp);
        cpu.sp = (cpu.sp + 2) & 0xffff;
      }
      return timing.interruptTicks + 1;
    }),

  write(snapshot) {
    const spectrum = spectrumOf(snapshot);
    const { cpu, memory, video } = spectrum;
    if (ownRomOf(spectrum).length > 0) throw new InputError("a .sna file cannot hold a cartridge; use .z80 or .szx");
    if (!(spectrum instanceof Spectrum128)) stackPc(spectrum);
    const writer = new ByteWriter().u8(cpu.i);
    writePairs(writer, cpu, PAIRS);
    writer.u8(cpu.iff2 ? IFF2 : 0).u8(cpu.r);
    writePairs(writer, cpu, ["af", "sp"]);
    writer.u8(cpu.interruptMode).u8(video.border);
    if (spectrum instanceof Spectrum128) writeBanks(writer, spectrum);
    else writer.bytes(memory.subarray(RAM_START, RAM_START + RAM_SIZE));
    return writer.finish();
  },
};

function stackPc({ cpu, memory }: Spectrum): void {
  cpu.sp = (cpu.sp - 2) & 0xffff;
  if (cpu.sp < RAM_START || cpu.sp === 0xffff) {
    throw new InputError("a .sna file keeps PC on the stack, which is in ROM just now; use .z80 or .szx");
  }
  setWord(memory, cpu.sp, cpu.pc);
}

/** The banks that are paged in, one of which may come twice, and then the rest. */
function bankOrder(paging: number): [number[], number[]] {
  const paged = [5, 2, paging & RAM_BANK];
  return [paged, [...BANK_OFFSETS.keys()].filter((bank) => !paged.includes(bank))];
}

function readBanks(reader: ByteReader, spectrum: Spectrum128, paging: number): void {
  const [paged, others] = bankOrder(paging);
  for (const bank of paged) ramBank(spectrum, bank).set(reader.bytes(BANK_SIZE));
  spectrum.cpu.pc = reader.u16();
  spectrum.setPaging(reader.u8());
  if (reader.u8() === 1) refusePagedRom("a TR-DOS disc interface");
  if (reader.remaining !== others.length * BANK_SIZE) refuseDamaged("its length does not fit its paging");
  for (const bank of others) ramBank(spectrum, bank).set(reader.bytes(BANK_SIZE));
}

function writeBanks(writer: ByteWriter, spectrum: Spectrum128): void {
  const [paged, others] = bankOrder(spectrum.paging);
  for (const bank of paged) writer.bytes(ramBank(spectrum, bank));
  writer.u16(spectrum.cpu.pc).u8(spectrum.paging).u8(0);
  for (const bank of others) writer.bytes(ramBank(spectrum, bank));
}
