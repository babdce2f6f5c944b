// Each CPU runs twice from the same start: once with its short cuts, and once making every cycle.
import { expect } from "vitest";
import { BOARD, Bus, CONTENDED, PAGE_SIZE } from "../../cores/bus.ts";
import { Clock, NEVER } from "../../cores/clock.ts";
import { RUNNING } from "../../cores/mc6809/interrupts.ts";
import { Mc6809 } from "../../cores/mc6809/mc6809.ts";
import { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import { State } from "../../cores/state.ts";
import { Watchpoints } from "../../cores/watchpoints.ts";
import { Z80 } from "../../cores/z80/z80.ts";
import { randomFrom } from "../support/random.ts";

export const CASES = Number(process.env.TYPEIN_CASES ?? 6);
const SOME_STALLS = Uint8Array.from({ length: 0x4000 }, (_, tick) => [6, 5, 4, 3, 2, 1, 0, 0][tick % 8]);

export const CPUS = {
  6502: {
    create: (bus, watchpoints) => new Mos6502(bus, watchpoints),
    prefixes: [[]],
    stalls: Uint8Array.of(5, 4, 3, 2, 1, 2, 1, 6),
    registers: (byte) => ({ a: byte(), x: byte(), y: byte(), s: byte(), p: byte() & (byte() | 0xf7), jammed: false }),
  },
  Z80: {
    create: (bus, watchpoints, ports) => new Z80(bus, watchpoints, ports),
    prefixes: [[], [0xcb], [0xed], [0xdd], [0xfd], [0xdd, 0xcb, 0x7f], [0xfd, 0xcb, 0x80]],
    stalls: SOME_STALLS,
    registers: (byte, word) => ({
      ...Object.fromEntries(["af", "bc", "de", "hl", "ix", "iy", "sp", "memptr"].map((name) => [name, word()])),
      i: byte(),
      halted: false,
      iff1: byte() > 0x80,
    }),
  },
  6809: {
    create: (bus, watchpoints) => new Mc6809(bus, watchpoints),
    prefixes: [[], [0x10], [0x11]],
    registers: (byte, word) => ({
      ...Object.fromEntries(["d", "x", "y", "u", "s"].map((name) => [name, word()])),
      dp: byte(),
      cc: byte(),
      activity: RUNNING,
      nmiArmed: true,
    }),
  },
};

/** Every eighth page is a chip's, which logs its cycles, and the next logs its writes. With `stalls`, the pages below `sharedEnd` are contended. */
export function rigFor({ create, stalls }, sharedEnd, isEager) {
  const clock = new Clock();
  const random = randomFrom(1982);
  const memory = Uint8Array.from({ length: 0x10000 }, () => random(0x100));
  const contention = stalls && sharedEnd > 0 ? { stalls, from: 0, until: NEVER } : undefined;
  const rig = { clock, memory, contention, log: [], portValue: () => 0xff, onChip: undefined };
  const isChip = (address) => (address & 0x700) === 0x500;
  const isScreen = (address) => (address & 0x700) === 0x600;
  const cycle = (address, length) => {
    if (isChip(address)) rig.log.push(clock.now, address);
    if (contention && address < sharedEnd) clock.now += stalls[(clock.now - contention.from) % stalls.length];
    clock.now += length;
    if (isChip(address)) rig.onChip?.(address);
  };
  const bus = new Bus(clock, memory, {
    readCycle: (address) => (cycle(address, bus.accessTicks), memory[address]),
    writeCycle: (address, value) => {
      if (isScreen(address)) rig.log.push(clock.now, address, value);
      cycle(address, bus.accessTicks);
      memory[address] = value;
    },
    idleCycles: (address, count) => Array.from({ length: count }, () => cycle(address & ~0x700, 1)),
    contention: contention && (() => contention),
  });
  for (let page = 0; page < 0x10000; page += PAGE_SIZE) {
    const isShared = contention && page < sharedEnd;
    const entry = isChip(page) ? BOARD : isShared ? CONTENDED + page : page;
    bus.mapReads(page, PAGE_SIZE, entry);
    bus.mapWrites(page, PAGE_SIZE, isScreen(page) ? BOARD : entry);
    bus.mapIdles(page, PAGE_SIZE, !isShared);
  }
  if (isEager) bus.observeEveryCycle(() => {});
  const watchpoints = new Watchpoints(clock);
  const portCycle = (port) => (
    rig.log.push(clock.now, port),
    (clock.now += 4),
    rig.onChip?.(port),
    rig.portValue(clock.now)
  );
  const cpu = create(bus, watchpoints, { readPort: portCycle, writePort: portCycle, interruptVector: () => 0xff });
  return Object.assign(rig, { bus, cpu, watchpoints, irq: cpu.irq.connect(), nmi: cpu.nmi.connect() });
}

/** Starts both rigs alike, runs them for `ticks`, and compares all that they did. */
export function compare(rigs, code, registers, ticks, prepare?) {
  const [fast, eager] = rigs.map((rig) => {
    const { clock, cpu, memory, contention } = rig;
    rig.log = [];
    if (contention) contention.from = clock.now - (clock.now % 8);
    code.forEach((byte, at) => (memory[(registers.pc + at) & 0xffff] = byte));
    Object.assign(cpu, registers);
    const undo = prepare?.(rig);
    clock.deadline = NEVER;
    clock.stopAt(clock.now + ticks);
    cpu.run();
    undo?.();
    return JSON.stringify([code, registers, clock.now, State.save(cpu), rig.log]);
  });
  if (fast !== eager) expect(JSON.parse(fast)).toEqual(JSON.parse(eager));
  if (Buffer.compare(rigs[0].memory, rigs[1].memory) !== 0) expect.fail(`memory differs after ${fast}`);
}

export const pairOfRigs = (kind, sharedEnd) => [false, true].map((isEager) => rigFor(kind, sharedEnd, isEager));
