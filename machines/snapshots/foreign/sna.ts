import { ByteReader, ByteWriter } from "../../../tapes/common/bytes.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { RAM_START } from "../../spectrum/memory-map.ts";
import { setWord, word } from "../../spectrum/system-variables.ts";
import { TIMING_48K } from "../../spectrum/timing.ts";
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

const SIZE_48K = 27 + RAM_SIZE;
const SIZES_128K = [5, 6].map((banks) => SIZE_48K + 4 + banks * BANK_SIZE);
const PAIRS = ["alternateHl", "alternateDe", "alternateBc", "alternateAf", "hl", "de", "bc", "iy", "ix"] as const;
const IFF2 = 0x04;
const INTERRUPT_MODE_OFFSET = 25;

/** The registers as a snapshot button's NMI would leave them, with PC on the stack, and then the RAM. */
export const SNA: ForeignFormat = {
  extension: "sna",
  machine: "spectrum",
  recognises: (bytes) => [SIZE_48K, ...SIZES_128K].includes(bytes.length) && bytes[INTERRUPT_MODE_OFFSET] <= 2,

  read(bytes) {
    if (bytes.length !== SIZE_48K) refuseModel("a 128K Spectrum");
    const reader = new ByteReader(bytes);
    return snapshotOf(({ cpu, memory, video }) => {
      cpu.i = reader.u8();
      readPairs(reader, cpu, PAIRS);
      cpu.iff1 = cpu.iff2 = (reader.u8() & IFF2) !== 0;
      cpu.r = reader.u8();
      readPairs(reader, cpu, ["af", "sp"]);
      cpu.interruptMode = interruptModeOf(reader.u8());
      video.border = reader.u8() & 7;
      memory.set(reader.bytes(RAM_SIZE), RAM_START);
      cpu.pc = word(memory, cpu.sp);
      cpu.sp = (cpu.sp + 2) & 0xffff;
      return TIMING_48K.interruptTicks + 1;
    });
  },

  write(snapshot) {
    const { cpu, memory, video } = spectrumOf(snapshot);
    cpu.sp = (cpu.sp - 2) & 0xffff;
    if (cpu.sp < RAM_START || cpu.sp === 0xffff) {
      throw new InputError("a .sna file keeps PC on the stack, which is in ROM just now; use .z80 or .szx");
    }
    setWord(memory, cpu.sp, cpu.pc);
    const writer = new ByteWriter().u8(cpu.i);
    writePairs(writer, cpu, PAIRS);
    writer.u8(cpu.iff2 ? IFF2 : 0).u8(cpu.r);
    writePairs(writer, cpu, ["af", "sp"]);
    return writer.u8(cpu.interruptMode).u8(video.border).bytes(memory.subarray(RAM_START)).finish();
  },
};
