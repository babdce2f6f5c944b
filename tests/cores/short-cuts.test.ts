// Each CPU runs twice from the same start: once with its short cuts, and once making every cycle.
import { describe, expect, test } from "vitest";
import { BOARD, Bus, CONTENDED, PAGE_SIZE } from "../../cores/bus.ts";
import { Clock, NEVER } from "../../cores/clock.ts";
import { RUNNING } from "../../cores/mc6809/interrupts.ts";
import { Mc6809 } from "../../cores/mc6809/mc6809.ts";
import { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import { State } from "../../cores/state.ts";
import { Watchpoints } from "../../cores/watchpoints.ts";
import { Z80 } from "../../cores/z80/z80.ts";
import { randomFrom } from "../support/random.ts";

const CASES = Number(process.env.TYPEIN_CASES ?? 6);
const EDGES = [0, 1, 0x0f, 0x10, 0x7f, 0x80, 0xfe, 0xff];
const SOME_STALLS = Uint8Array.from({ length: 0x4000 }, (_, tick) => [6, 5, 4, 3, 2, 1, 0, 0][tick % 8]);

const CPUS = {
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

/** Every eighth page is a chip's, which logs its cycles. With `stalls`, the pages below `sharedEnd` are contended. */
function rigFor({ create, stalls }, sharedEnd, isEager) {
  const clock = new Clock();
  const random = randomFrom(1982);
  const memory = Uint8Array.from({ length: 0x10000 }, () => random(0x100));
  const contention = stalls && sharedEnd > 0 ? { stalls, from: 0, until: NEVER } : undefined;
  const rig = { clock, memory, contention, log: [], portValue: () => 0xff };
  const isChip = (address) => (address & 0x700) === 0x500;
  const cycle = (address, length) => {
    if (isChip(address)) rig.log.push(clock.now, address);
    if (contention && address < sharedEnd) clock.now += stalls[(clock.now - contention.from) % stalls.length];
    clock.now += length;
  };
  const bus = new Bus(clock, memory, {
    readCycle: (address) => (cycle(address, bus.accessTicks), memory[address]),
    writeCycle: (address, value) => (cycle(address, bus.accessTicks), (memory[address] = value)),
    idleCycles: (address, count) => Array.from({ length: count }, () => cycle(address & ~0x700, 1)),
    contention: contention && (() => contention),
  });
  for (let page = 0; page < 0x10000; page += PAGE_SIZE) {
    const isShared = contention && page < sharedEnd;
    const entry = isChip(page) ? BOARD : isShared ? CONTENDED + page : page;
    bus.mapReads(page, PAGE_SIZE, entry);
    bus.mapWrites(page, PAGE_SIZE, entry);
    bus.mapIdles(page, PAGE_SIZE, !isShared);
  }
  if (isEager) bus.observeEveryCycle(() => {});
  const watchpoints = new Watchpoints(clock);
  const portCycle = (port) => (rig.log.push(clock.now, port), rig.portValue((clock.now += 4)));
  const cpu = create(bus, watchpoints, { readPort: portCycle, writePort: portCycle, interruptVector: () => 0xff });
  return Object.assign(rig, { bus, cpu, watchpoints, irq: cpu.irq.connect() });
}

/** Starts both rigs alike, runs them for `ticks`, and compares all that they did. */
function compare(rigs, code, registers, ticks, prepare?) {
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

const pairOfRigs = (kind, sharedEnd) => [false, true].map((isEager) => rigFor(kind, sharedEnd, isEager));

describe.each(Object.entries(CPUS))("the %s's fast loop", (_, kind) => {
  const random = randomFrom(1984);
  const byte = () => (random(3) === 0 ? EDGES[random(EDGES.length)] : random(0x100));
  const word = () => (byte() << 8) | byte();
  const start = () => ({ ...kind.registers(byte, word), pc: word() });

  test.each([0, 0x8000])("does what the opcode table does, with RAM contended below %i", (sharedEnd) => {
    const rigs = pairOfRigs(kind, sharedEnd);
    for (const prefix of kind.prefixes) {
      for (let turn = 0; turn < 0x100 * 4 * CASES; turn++) {
        compare(rigs, [...prefix, turn & 0xff, byte(), byte(), byte()], start(), random(2) ? 1 : random(60));
      }
    }
  });

  test("meets interrupts, hooks, breakpoints and watched memory on the same cycles", () => {
    const rigs = pairOfRigs(kind, 0x8000);
    let heard = 0;
    for (let turn = 0; turn < 200 * CASES; turn++) {
      const registers = start();
      const [hook, stop, watched] = [8, 24, 24].map((reach) => (registers.pc + random(reach)) & 0xffff);
      const [isAsserted, delay, access] = [random(4) === 0, random(20), ["read", "write"][random(2)]];
      compare(rigs, Array.from({ length: 24 }, byte), registers, 200, ({ bus, clock, cpu, irq, log, watchpoints }) => {
        const note = () => void (heard++, log.push(clock.now, State.save(cpu)));
        irq(isAsserted, clock.now + delay);
        const hooks = [watchpoints.add(hook, note), watchpoints.addBreakpoint(stop)];
        if (turn % 4 === 0) hooks.push(bus.watch(access, watched & 0xf000, watched, note));
        return () => hooks.forEach((remove) => remove());
      });
    }
    expect(heard).toBeGreaterThan(100);
  });

  test("is used: plain memory is read without a call to the bus", () => {
    const { bus, clock, cpu, memory } = rigFor(kind, 0, false);
    // On each CPU, this is an instruction that works on registers alone.
    memory.fill(0x4a, 0x8000, 0x8100);
    Object.assign(
      cpu,
      kind.registers(
        () => 0,
        () => 0,
      ),
      { pc: 0x8000, pollAt: 1 },
    );
    bus.read = () => expect.fail("the bus was called");
    clock.deadline = (clock.now = 10) + 100;
    cpu.run();
    expect(cpu.pc).toBeGreaterThan(0x8010);
  });
});

describe("a Z80 that repeats itself", () => {
  // prettier-ignore
  const LOOPS = {
    "in a HALT": [0x76],
    "copying upwards": [0xed, 0xb0, 0x18, 0xfc],
    "copying downwards": [0x06, 0x00, 0xed, 0xb8, 0x18, 0xfa],
    "in a delay loop": [0x3d, 0x20, 0xfd, 0x0d, 0x20, 0xfd, 0x10, 0xfe, 0x18, 0xf6],
    // INC B; RET Z; LD A,7F; IN A,(FE); RRA; RET NC; XOR C; AND 20; JR Z back; then the edge is noted in C.
    "for an edge, as loaders do": [
      0x04, 0xc8, 0x3e, 0x7f, 0xdb, 0xfe, 0x1f, 0xd0, 0xa9, 0xe6, 0x20, 0x28, 0xf3, 0x79, 0x2f, 0x4f, 0x18, 0xee,
    ],
    "for an edge, counting down": [0xaf, 0xdb, 0xfe, 0xe6, 0x40, 0xc0, 0x15, 0x20, 0xf7, 0x18, 0xf5],
  };

  test.each(Object.entries(LOOPS))("%s ends in the same state, as do loops that differ by a byte", (_, loop) => {
    const random = randomFrom(1983);
    const rigs = pairOfRigs(CPUS.Z80, 0x8000);
    for (let turn = 0; turn < 100 * CASES; turn++) {
      const code = turn % 3 === 0 ? loop : loop.with(random(loop.length), random(0x100));
      const registers = CPUS.Z80.registers(
        () => random(0x100),
        () => random(0x10000),
      );
      const pulse = 1 + random(3000);
      compare(rigs, code, { ...registers, pc: random(0x10000) }, random(4000), (rig) => {
        rig.portValue = (tick) => (Math.floor(tick / pulse) % 2 ? 0xff : 0xbf);
      });
    }
  });
});

test("a 6502 in a loop that changes nothing ends in the same state, as do loops that differ by a byte", () => {
  // PHP; SEI; BIT $FF; PLP; LDA $10; STA $11; PHA; PLA; CLC; BCC back.
  const loop = [0x08, 0x78, 0x24, 0xff, 0x28, 0xa5, 0x10, 0x85, 0x11, 0x48, 0x68, 0x18, 0x90, 0xf2];
  const random = randomFrom(1985);
  const rigs = pairOfRigs(CPUS[6502], 0);
  for (let turn = 0; turn < 200 * CASES; turn++) {
    const code = turn % 2 === 0 ? loop : loop.with(random(loop.length), random(0x100));
    const registers = { ...CPUS[6502].registers(() => random(0x100)), pc: random(0x10000) };
    const [gap, interruptAfter] = [20 + random(200), random(4000)];
    compare(rigs, code, registers, 2000, ({ clock, cpu, irq }) => {
      const end = clock.now + 3000;
      clock.stopAt(end);
      const interruptAt = clock.now + interruptAfter;
      for (irq(false, clock.now); clock.now < end; cpu.run()) {
        irq(clock.now >= interruptAt, clock.now);
        clock.deadline = Math.min(end, clock.now + gap);
      }
    });
  }
});
