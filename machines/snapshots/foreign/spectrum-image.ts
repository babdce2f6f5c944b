import { State } from "../../../cores/state.ts";
import type { Z80 } from "../../../cores/z80/z80.ts";
import type { ByteReader, ByteWriter } from "../../../tapes/common/bytes.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import { spectrumModel } from "../../spectrum/model.ts";
import { RAM_START } from "../../spectrum/memory-map.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { TIMING_48K } from "../../spectrum/timing.ts";
import type { Snapshot } from "../snapshot.ts";

// The Spectrum's formats are read into, and written from, a Spectrum with an empty ROM that never runs.

export const BANK_SIZE = 0x4000;
export const RAM_SIZE = 3 * BANK_SIZE;
/** These formats have no clock. Ours starts late enough that nobody takes the machine to be booting. */
const FIRST_FRAME = 250 * TIMING_48K.frameTicks;

type Pair = "af" | "bc" | "de" | "hl" | `alternate${"Af" | "Bc" | "De" | "Hl"}` | "ix" | "iy" | "sp" | "pc";

function blankSpectrum(): Spectrum {
  return spectrumModel.create({ system: { bytes: new Uint8Array(RAM_START) } });
}

/** `fill` sets the machine up, and returns how far into the frame it is. RAM that a 16K machine lacks reads as FF. */
export function snapshotOf(fill: (spectrum: Spectrum) => number): Snapshot {
  const spectrum = blankSpectrum();
  spectrum.memory.fill(0xff, RAM_START);
  const frameTick = fill(spectrum) % TIMING_48K.frameTicks;
  spectrum.startFrame(FIRST_FRAME);
  spectrum.clock.now = FIRST_FRAME + frameTick;
  // Only the format can say that the last instruction was EI, and only now is it known when that was.
  if (spectrum.cpu.enabledAt === 0) spectrum.cpu.enabledAt = spectrum.clock.now;
  return { machine: "spectrum", options: {}, roms: {}, state: State.save(spectrum) };
}

/** Other emulators leave PC on a HALT, and know nothing of a prefix that waits for its opcode. */
export function spectrumOf({ state, tape }: Snapshot): Spectrum {
  const spectrum = blankSpectrum();
  const { cpu, deck } = spectrum;
  deck.insert(tape);
  State.load(spectrum, state);
  if (cpu.halted || cpu.pendingPrefix !== 0) cpu.pc = (cpu.pc - 1) & 0xffff;
  return spectrum;
}

export function readPairs(reader: ByteReader, cpu: Z80, pairs: readonly Pair[]): void {
  for (const pair of pairs) cpu[pair] = reader.u16();
}

export function writePairs(writer: ByteWriter, cpu: Z80, pairs: readonly Pair[]): void {
  for (const pair of pairs) writer.u16(cpu[pair]);
}

export function refuseModel(model: string): never {
  throw new InputError(`it is a snapshot of ${model}, and Typein has only the 48K Spectrum`);
}

export function interruptModeOf(bits: number): number {
  return Math.min(bits & 3, 2);
}
