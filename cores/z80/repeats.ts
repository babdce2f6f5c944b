// Short cuts for a Z80 that does one thing over and over: a HALT, or a block copy.
import { offsetOf } from "../bus.ts";
import type { Watchpoints } from "../watchpoints.ts";
import type { Z80 } from "./z80.ts";

export const NOT_PLAIN = -1;

const HALT_TICKS = 4;
const [ED_PREFIX, LDIR, LDDR] = [0xed, 0xb0, 0xb8];
const [COPY_FETCH_TICKS, COPY_IDLE_TICKS] = [8, 7];
/** More than a turn takes with every cycle contended. */
const LONGEST_COPY_TICKS = 100;
const WITHIN_BANK = 0x3fff;

/** Passes every turn of a HALT up to the deadline. */
export function passHalt(cpu: Z80): void {
  const { clock } = cpu;
  if (plainByte(cpu, cpu.pc) === NOT_PLAIN) return;
  const turns = clock.cyclesToRun(clock.now, clock.deadline, HALT_TICKS);
  clock.now += turns * HALT_TICKS;
  cpu.refreshCount = (cpu.refreshCount + turns) & 0x7f;
  cpu.q = 0;
}

/** Makes turns of an LDIR or LDDR without setting the flags, and so always leaves one to follow at once. */
export function passBlockCopy(cpu: Z80, { marks }: Watchpoints): void {
  const { bus, clock, pc } = cpu;
  if (plainByte(cpu, pc) !== ED_PREFIX || marks[pc] !== 0 || bus.isWatched) return;
  const opcode = plainByte(cpu, (pc + 1) & 0xffff);
  if (opcode !== LDIR && opcode !== LDDR) return;
  const step = opcode === LDIR ? 1 : -1;
  const end = clock.deadline - LONGEST_COPY_TICKS;
  let { bc, de, hl } = cpu;
  // It must not write over itself, in whichever bank it is.
  for (; bc > 2 && clock.now < end && ((de - pc) & WITHIN_BANK) > 1; bc--) {
    clock.now += COPY_FETCH_TICKS;
    bus.write(de, bus.read(hl));
    bus.idle(de, COPY_IDLE_TICKS);
    de = (de + step) & 0xffff;
    hl = (hl + step) & 0xffff;
  }
  cpu.refreshCount = (cpu.refreshCount + 2 * (cpu.bc - bc)) & 0x7f;
  cpu.bc = bc;
  cpu.de = de;
  cpu.hl = hl;
}

/** The byte at an address, if it and the two after it are memory that is neither contended nor watched. */
export function plainByte({ bus }: Z80, address: number): number {
  const page = bus.fastPages[address >> 8];
  return page < 0 || bus.fastPages[((address + 2) >> 8) & 0xff] < 0 ? NOT_PLAIN : bus.memory[offsetOf(page, address)];
}
