import { State } from "../../../cores/state.ts";
import type { Z80 } from "../../../cores/z80/z80.ts";
import { recognise } from "../../../roms-loader/recognise.ts";
import { socketsFor } from "../../../roms-loader/sockets.ts";
import { type ByteReader, type ByteWriter, joinBytes } from "../../../tapes/common/bytes.ts";
import { InputError } from "../../../tapes/common/input-error.ts";
import type { MachineOptions } from "../../machine.ts";
import { BANK_OFFSETS, BANK_ORDER, BANK_SIZE, RAM_START } from "../../spectrum/memory-map.ts";
import { spectrumModel } from "../../spectrum/model.ts";
import { CARTRIDGE } from "../../spectrum/specs.ts";
import type { Spectrum } from "../../spectrum/spectrum.ts";
import { Spectrum128 } from "../../spectrum/spectrum128.ts";
import type { Snapshot } from "../snapshot.ts";

// The Spectrum's formats are read into, and written from, a Spectrum with empty ROMs that never runs. RAM banks are
// numbered as on the 128K, whatever the model.

export const RAM_SIZE = 3 * BANK_SIZE;
/** These formats have no clock. Ours starts late enough that nobody takes the machine to be booting. */
const FIRST_FRAME = 250;

type Pair = "af" | "bc" | "de" | "hl" | `alternate${"Af" | "Bc" | "De" | "Hl"}` | "ix" | "iy" | "sp" | "pc";

/** What a file says of the machine that it was made on. */
export interface Hardware {
  readonly model: string;
  readonly isLate?: boolean;
  readonly isIssue2?: boolean;
}

function blankSpectrum(options: MachineOptions): Spectrum {
  const sockets = socketsFor({ machine: "spectrum", options });
  const roms = Object.fromEntries(sockets.map(({ role, size }) => [role, { bytes: new Uint8Array(size) }]));
  return spectrumModel.create(roms, options);
}

/**
 * `fill` sets the machine up, and returns how far into the frame it is. A 16K machine's snapshot runs on the 48K,
 * with FF in the RAM that it lacked.
 */
export function snapshotOf({ model, isLate, isIssue2 }: Hardware, fill: (spectrum: Spectrum) => number): Snapshot {
  const isSmall = model === "16k" || model === "48k";
  const spectrum = blankSpectrum({
    ...(!isSmall && { model }),
    ...(isLate && { timing: "late" }),
    ...(isIssue2 && { board: "issue2" }),
  });
  const { clock, cpu, timing, options } = spectrum;
  const frameStart = FIRST_FRAME * timing.frameTicks;
  spectrum.memory.fill(0xff, RAM_START);
  const frameTick = fill(spectrum) % timing.frameTicks;
  spectrum.startFrame(frameStart);
  clock.now = frameStart + frameTick;
  if (spectrum instanceof Spectrum128) spectrum.ay.countedTo = clock.now;
  // Only the format can say that the last instruction was EI, and only now is it known when that was.
  if (cpu.enabledAt === 0) cpu.enabledAt = clock.now;
  const { media } = spectrum;
  return { machine: "spectrum", options, roms: {}, state: State.save(spectrum), ...(CARTRIDGE in media && { media }) };
}

/** Other emulators leave PC on a HALT, and know nothing of a prefix that waits for its opcode. */
export function spectrumOf({ options, state, tape, media }: Snapshot): Spectrum {
  const spectrum = blankSpectrum(options);
  const { cpu, deck } = spectrum;
  deck.insert(tape);
  spectrum.insert(CARTRIDGE, media?.[CARTRIDGE]);
  State.load(spectrum, state);
  if (cpu.halted || cpu.pendingPrefix !== 0) cpu.pc = (cpu.pc - 1) & 0xffff;
  return spectrum;
}

export function banksOf(model: string): number[] {
  return BANK_ORDER.slice(0, model === "16k" ? 1 : model === "48k" ? 3 : undefined);
}

export function ramBank({ memory }: Spectrum, bank: number): Uint8Array {
  return memory.subarray(BANK_OFFSETS[bank], BANK_OFFSETS[bank] + BANK_SIZE);
}

/** A ROM that a file holds goes with the machine as its cartridge, unless it is the machine's usual one. */
export function fitOwnRom(spectrum: Spectrum, images: readonly Uint8Array[]): void {
  const { sockets } = spectrum.spec;
  const isUsual = (image: Uint8Array): boolean =>
    recognise(image).some(({ role, revision }) => revision !== "opense" && sockets.some((one) => one.role === role));
  if (!images.every(isUsual)) spectrum.insert(CARTRIDGE, { name: "the snapshot's ROM", bytes: joinBytes([...images]) });
}

/** An image for each of the machine's sockets if it has a cartridge in, and otherwise none. */
export function ownRomOf({ media, spec }: Spectrum): Uint8Array[] {
  const bytes = media[CARTRIDGE]?.bytes;
  if (bytes === undefined) return [];
  return spec.sockets.map((_, socket) => bytes.subarray((socket * BANK_SIZE) % bytes.length).subarray(0, BANK_SIZE));
}

/** `registers` are the AY's sixteen. */
export function setSound({ ay }: Spectrum128, address: number, registers: Uint8Array): void {
  registers.forEach((value, register) => {
    ay.address = register;
    ay.write(value, 0);
  });
  ay.address = address;
}

export function readPairs(reader: ByteReader, cpu: Z80, pairs: readonly Pair[]): void {
  for (const pair of pairs) cpu[pair] = reader.u16();
}

export function writePairs(writer: ByteWriter, cpu: Z80, pairs: readonly Pair[]): void {
  for (const pair of pairs) writer.u16(cpu[pair]);
}

export function refuseModel(model: string): never {
  throw new InputError(`it is a snapshot of ${model}, and Typein has the 16K, 48K, 128K and +2 Spectrums`);
}

export function refusePagedRom(device: string): never {
  throw new InputError(`it was made while the ROM of ${device} was running, and Typein does not have that`);
}

export function interruptModeOf(bits: number): number {
  return Math.min(bits & 3, 2);
}
