// Each CPU has a fast loop, for the everyday instructions. No chip can see their cycles in plain memory, so those are
// counted and not made. An instruction's last access may go to the board, and is then made on its own tick. At anything
// else the loop stops, with the instruction not begun, and leaves it to the opcode table.
//
// The loops are written to suit the JavaScript engine, in six ways:
// - The commonest opcodes have a case each, which moves PC and the time by literal amounts. The host's CPU can then
//   start on the next instruction before this one is done.
// - Their cases call nothing but the board, since the engine inlines only so many calls in one function.
// - They look up the program's page once for each stretch of instructions that stays in it, clear of marks.
// - The 6502's and the Z80's mask their counters before each instruction. That changes no value, but shows the engine
//   that no sum can overflow, so it checks none.
// - They bind their tables to local names first, which makes the tables' addresses constants.
// - They are rehearsed. The engine compiles only the cases that it has seen, and starts again at each new one.
import { BOARD, Bus, CONTENDED } from "./bus.ts";
import { Clock } from "./clock.ts";
import { selectMap } from "./fast-map.ts";
import { Watchpoints } from "./watchpoints.ts";

/** The mask for the time in a loop, which is never negative and is far less than this. */
export const TIME_BITS = 0x3fffffff;

/** Sets every register to `data`, as far as it can, and runs one instruction. */
export type RunFrom = (pc: number, data: number) => void;

/** An address in each kind of page. The board sees writes to the screen, but not reads. */
export const DATA = { plain: 0x2020, contended: 0x4040, screen: 0x5050, board: 0x6060 } as const;
const PROGRAM = 0x8000;

const rehearsed = new Set<unknown>();

/**
 * Runs each of `starts`, followed by each byte, in a made-up machine. A start is an address for data, and then any
 * prefixes. It does so only once for the same `starts`.
 */
export function rehearse(
  starts: readonly (readonly number[])[],
  prepare: (bus: Bus, watchpoints: Watchpoints) => RunFrom,
): void {
  if (rehearsed.has(starts)) return;
  rehearsed.add(starts);
  const memory = new Uint8Array(0x10000);
  const bus = new Bus(new Clock(), memory, { readCycle: () => 0, writeCycle() {}, idleCycles() {} });
  const watchpoints = new Watchpoints(bus.clock);
  for (const [address, length, offset] of [
    [0, memory.length, 0],
    [0x4000, 0x2000, CONTENDED + 0x4000],
    [0x6000, 0x2000, BOARD],
  ]) {
    bus.mapReads(address, length, offset);
    bus.mapWrites(address, length, offset);
  }
  bus.mapWrites(0x5000, 0x1000, BOARD);
  const runFrom = prepare(bus, watchpoints);
  selectMap(bus, watchpoints);
  // The engine takes no notes of a function's first few calls.
  [starts[0], ...starts].forEach(([data, ...start], index) => {
    for (let byte = 0; byte < 0x100; byte++) {
      // Some instructions straddle pages, and some branches leave them.
      const pc = PROGRAM + ((byte + 0x6f * index) & 0xff);
      memory.set(start, pc);
      memory[pc + start.length] = byte;
      memory[pc + start.length + 1] = memory[pc + start.length + 2] = data;
      runFrom(pc, data);
    }
  });
}
