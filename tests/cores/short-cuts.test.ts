import { describe, expect, test, vi } from "vitest";
import { BOARD, PAGE_SIZE } from "../../cores/bus.ts";
import { NEVER } from "../../cores/clock.ts";
import { State } from "../../cores/state.ts";
import { randomFrom } from "../support/random.ts";
import { CASES, compare, CPUS, pairOfRigs, rigFor } from "./paired-rigs.ts";

const EDGES = [0, 1, 0x0f, 0x10, 0x7f, 0x80, 0xfe, 0xff];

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

  test("notices what a chip does when it is touched: an interrupt, a deadline, or another map", () => {
    const rigs = pairOfRigs(kind, 0);
    let touched = 0;
    for (let turn = 0; turn < 400 * CASES; turn++) {
      const [effect, delay] = [turn % 4, random(12)];
      // Most addresses in this code are a chip's, and on a Z80 it soon writes to a port.
      const code = Array.from({ length: 24 }, (_, at) => (at % 3 === 2 ? 0x05 : at % 3 === 0 ? byte() | 0x8c : byte()));
      if (turn % 8 < 4 && kind === CPUS.Z80) code.splice(0, 1, 0x00, 0xd3);
      const registers = start();
      const page = registers.pc & 0xff00;
      compare(rigs, code, registers, 100, (rig) => {
        const { bus, clock, irq, nmi } = rig;
        const isChipPage = (page & 0x700) === 0x500;
        rig.onChip = () => {
          touched++;
          if (effect === 0) irq(true, clock.now + delay);
          if (effect === 1) nmi(true, clock.now + delay);
          if (effect === 2) clock.deadline = Math.min(clock.deadline, clock.now + delay);
          if (effect === 3 && !isChipPage) bus.mapReads(page, PAGE_SIZE, page ^ 0x1000);
        };
        return () => {
          for (const pin of [irq, nmi]) pin(false, clock.now);
          if (!isChipPage) bus.mapReads(page, PAGE_SIZE, page);
        };
      });
    }
    expect(touched).toBeGreaterThan(400);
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

test("a 6502 enters an IRQ's handler alike, wherever its stack is and whenever an NMI comes", () => {
  const random = randomFrom(1986);
  const rigs = pairOfRigs(CPUS[6502], 0);
  const alarms = rigs.map((rig) => rig.clock.alarm((at) => rig.nmi(true, at)));
  let [entries, counted] = [0, 0];
  for (const rig of rigs) rig.watchpoints.watchInterrupts((from) => (entries++, rig.log.push(rig.clock.now, from)));
  for (let turn = 0; turn < 200 * CASES; turn++) {
    const registers = { ...CPUS[6502].registers(() => EDGES[random(EDGES.length)]), pc: random(0x10000) };
    const nmiAfter = random(30);
    compare(rigs, [0x58, 0xea, 0xea], registers, 0, (rig) => {
      const { bus, clock, cpu, irq, nmi } = rig;
      const [alarm, end] = [alarms[rigs.indexOf(rig)], clock.now + 20];
      const pushes = vi.spyOn(bus, "write");
      irq(true, clock.now);
      clock.stopAt(end);
      for (alarm.set(clock.now + nmiAfter); clock.now < end; cpu.run()) clock.ringDueAlarms();
      if (cpu.interruptDisable && pushes.mock.calls.length === 0) counted++;
      pushes.mockRestore();
      alarm.set(NEVER);
      for (const pin of [irq, nmi]) pin(false, clock.now);
    });
  }
  expect(entries).toBeGreaterThan(300 * CASES);
  expect(counted).toBeGreaterThan(40 * CASES);
});

test("a 6502 writes through the map that the board leaves when it is asked about contention", () => {
  const { bus, clock, contention, cpu, log, memory } = rigFor(CPUS["6502"], 0x8000, false);
  // As on an Electron, the page joins the screen only when the board catches up.
  bus.mapWrites(0x8600, PAGE_SIZE, 0x8600);
  bus.board.contention = () => (bus.mapWrites(0x8600, PAGE_SIZE, BOARD), contention);
  // STA $8600
  memory.set([0x8d, 0x00, 0x86], 0x9000);
  Object.assign(cpu, { pc: 0x9000, a: 42, pollAt: 1 });
  clock.deadline = (clock.now = 10) + 1;
  cpu.run();
  expect(log.slice(1)).toEqual([0x8600, 42]);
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
