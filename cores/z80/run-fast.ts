// The way into the Z80's fast loop, and out again.
import { NO_STALLS } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { DATA, rehearse } from "../fast-loops.ts";
import { isSelected, selectMap } from "../fast-map.ts";
import { DELAY_TICKS, loop, PORT, RUN } from "./fast-loop.ts";
import { Byte, BYTES, Pair, PAIRS, returnRegisters, takeRegisters } from "./fast-registers.ts";
import { TABLES } from "./fast-tables.ts";
import type { Z80 } from "./z80.ts";

const LONGEST_RUN = TABLES.stalls.length - 0x100;
/** Of an instruction that writes to the board. No alarm may ring within it, since the CPU's registers are away. */
const LONGEST_WRITE_TICKS = 48;

let stallsCopied = NO_STALLS;

/** Whose run it is, and the tick from which it counts. */
const current = { cpu: undefined as Z80 | undefined, origin: 0 };

/** Runs towards the clock's deadline, and stops before a marked address. No interrupt may be due. */
export function runFast(cpu: Z80): void {
  const { bus, clock, watchpoints } = cpu;
  const contention = bus.board.contention?.();
  const origin = contention === undefined ? clock.now : contention.from;
  const start = (clock.now - origin) | 0;
  const end = Math.min(clock.cyclesToRun(origin, contention === undefined ? NEVER : contention.until, 1), LONGEST_RUN);
  if (contention !== undefined && contention.stalls !== stallsCopied) {
    TABLES.stalls.set((stallsCopied = contention.stalls));
  }
  selectMap(bus, watchpoints);
  takeRegisters(cpu);
  current.cpu = cpu;
  current.origin = origin;
  const now = loop(
    bus,
    start,
    end,
    watchpoints.onPort === undefined && !bus.isWatched ? end - LONGEST_WRITE_TICKS : 0,
    writeToBoard,
  );
  if (now === start) return;
  clock.now = origin + now;
  returnRegisters(cpu);
}

function writeToBoard(address: number, value: number, now: number): number {
  const cpu = current.cpu as Z80;
  const { bus, clock } = cpu;
  const { deadline } = clock;
  clock.now = current.origin + now;
  if (address >= PORT) cpu.ports.writePort(address - PORT, value);
  else bus.write(address, value);
  RUN.mayGoOn = clock.deadline === deadline && isSelected(bus, cpu.watchpoints) && cpu.isUndisturbed;
  return (clock.now - current.origin) | 0;
}

/** The last is a delay loop. */
const REHEARSED = [
  [DATA.plain],
  [DATA.contended],
  [DATA.screen],
  [DATA.plain, 0xcb],
  [DATA.contended, 0xed],
  [DATA.screen, 0xed],
  [DATA.plain, 0xfd],
  [DATA.plain, 0x3d, 0x20],
];

/** A call that has met two functions is compiled for any. */
const STAND_INS = [() => 0xfe, () => 0xff];

export function rehearseLoop(): void {
  rehearse(REHEARSED, (bus) => (pc, data) => {
    for (const write of STAND_INS.slice(data === DATA.screen ? 0 : 1)) {
      PAIRS.fill(data).fill(pc, Pair.PC);
      // DJNZ ends at a count of 1.
      if (bus.memory[pc] === 0x10) BYTES[Byte.B] = pc & 1;
      loop(bus, 0, bus.memory[pc] === 0x3d ? 4 * DELAY_TICKS : 1, 1, write);
    }
  });
}
