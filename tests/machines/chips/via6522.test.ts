import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Clock } from "../../../cores/clock.ts";
import { InterruptLine } from "../../../cores/interrupt-line.ts";
import { State } from "../../../cores/state.ts";
import { ACR, FLAG, REGISTER } from "../../../machines/chips/via6522-registers.ts";
import { Timer1, Timer2 } from "../../../machines/chips/via6522-timers.ts";
import { Via6522 } from "../../../machines/chips/via6522.ts";

const { orb, ora, ddra, ddrb, t1Low, t1High, t1LatchLow, t1LatchHigh, t2Low, t2High, shift, acr, pcr, ifr, ier } =
  REGISTER;
const ORA_NO_HANDSHAKE = 15;

/** A VIA on its own. `read` and `write` take one cycle each, and `wait` lets cycles go by. */
function bench(ticksPerCycle = 1) {
  const clock = new Clock();
  const line = new InterruptLine();
  const pins = { a: 0xff, b: 0xff };
  const heard = { ca2: [], cb2: [] };
  const via = new Via6522(clock, ticksPerCycle, {
    irq: line.connect(),
    inputA: () => pins.a,
    inputB: () => pins.b,
    ca2: (level, at) => heard.ca2.push([level, at]),
    cb2: (level, at) => heard.cb2.push([level, at]),
  });
  const wait = (cycles: number) => {
    clock.now += cycles * ticksPerCycle;
    clock.ringDueAlarms();
  };
  const read = (register: number) => (wait(1), via.read(register));
  const write = (register: number, value: number) => (wait(1), via.write(register, value));
  const reads = (register: number, count: number) => Array.from({ length: count }, () => read(register));
  const startTimer1 = (count: number) => (write(t1Low, count), write(t1High, 0));
  const startTimer2 = (count: number) => (write(t2Low, count), write(t2High, 0));
  return { clock, line, pins, heard, via, wait, read, write, reads, startTimer1, startTimer2 };
}

// The figures come from the datasheet, and from scarybeasts' measurements of a real BBC Micro.
describe("timers", () => {
  test("timer 1 shows $FF for a cycle and reloads; timer 2 rolls on", () => {
    const { reads, startTimer1, startTimer2 } = bench();
    startTimer1(4);
    expect(reads(t1Low, 9)).toEqual([4, 3, 2, 1, 0, 255, 4, 3, 2]);
    startTimer2(4);
    expect(reads(t2Low, 9)).toEqual([4, 3, 2, 1, 0, 255, 254, 253, 252]);
  });

  test.each([1, 2, 16])("IRQ falls N + 1.5 cycles after the write, at %i ticks to a cycle", (ticks) => {
    const { clock, line, wait, write, startTimer1 } = bench(ticks);
    write(ier, FLAG.any | FLAG.timer1);
    startTimer1(100);
    const falls = clock.now + Math.floor(101.5 * ticks);
    wait(1000);
    expect([line.assertedAt(falls - 1), line.assertedAt(falls)]).toEqual([false, true]);
  });

  test("a latch that is written on the cycle of the time-out is reloaded, and one a cycle later is not", () => {
    const reloaded = (cyclesBefore: number) => {
      const { wait, read, write, startTimer1 } = bench();
      startTimer1(3);
      wait(cyclesBefore);
      write(t1LatchLow, 0xff);
      wait(2);
      return read(t1Low);
    };
    expect([reloaded(4), reloaded(5)]).toEqual([253, 0]);
  });

  test.each([
    ["one-shot", 0, 0, 0, 0],
    ["continuous", 0x40, 0x40, 0, 0x40],
    ["continuous from the cycle before", 0, 0x40, 6, 0x40],
    ["continuous from that very cycle", 0, 0x40, 7, 0],
    ["one-shot from that very cycle", 0x40, 0, 7, 0],
    ["one-shot from a cycle later", 0x40, 0, 8, 0x40],
  ])("whether timer 1 interrupts again: %s", (_, before, after, cyclesBefore, again) => {
    const { wait, read, write, startTimer1 } = bench();
    write(acr, before);
    startTimer1(6);
    wait(cyclesBefore);
    write(acr, after);
    wait(10 - cyclesBefore);
    expect(read(ifr)).toBe(FLAG.timer1);
    read(t1Low);
    wait(8);
    expect(read(ifr)).toBe(again);
  });

  test("a flag survives being cleared on the cycle that raises it, and writing the high latch clears it", () => {
    const { wait, read, write, startTimer1 } = bench();
    startTimer1(3);
    wait(4);
    write(ifr, 0x7f);
    expect(read(ifr)).toBe(FLAG.timer1);
    write(t1LatchHigh, 0);
    expect(read(ifr)).toBe(0);
  });

  test("timer 1 takes PB7 whatever its direction, low until the time-out", () => {
    const { reads, write, startTimer1 } = bench();
    write(acr, ACR.timer1DrivesPb7 | ACR.timer1Continuous);
    startTimer1(1);
    expect(reads(orb, 9).map((value) => value >> 7)).toEqual([0, 0, 1, 1, 1, 0, 0, 0, 1]);
  });

  test("timer 2 stops and starts a cycle after its mode changes", () => {
    const { wait, read, write, startTimer2 } = bench();
    startTimer2(255);
    wait(3);
    write(acr, ACR.timer2CountsPulses);
    wait(9);
    expect(read(t2Low)).toBe(251);
    write(acr, 0);
    wait(2);
    expect(read(t2Low)).toBe(249);
  });

  test("timer 2 counts falls of PB6, its own included, and interrupts on passing zero", () => {
    const { clock, via, read, write, startTimer2 } = bench();
    write(acr, ACR.timer2CountsPulses);
    startTimer2(1);
    write(ddrb, 0xff);
    write(ddrb, 0);
    expect([read(ifr), read(t2Low)]).toEqual([0, 0]);
    via.setPb6(false, clock.now);
    expect([read(ifr), read(t2Low)]).toEqual([FLAG.timer2, 0xff]);
  });
});

describe("ports", () => {
  test("a load on an output shows on port A and not on port B", () => {
    const { pins, read, write } = bench();
    pins.a = pins.b = 0x55;
    for (const register of [ddra, ddrb]) write(register, 0x0f);
    for (const register of [ora, orb]) write(register, 0x03);
    expect([read(ora), read(orb)]).toEqual([0x51, 0x53]);
  });

  test("the chosen edge of CA1 latches the port until it is read with a handshake", () => {
    const { clock, pins, via, read, write } = bench();
    write(acr, ACR.latchA);
    write(pcr, 0x01);
    via.setCa1(false, clock.now);
    expect(read(ifr)).toBe(0);
    pins.a = 0x12;
    via.setCa1(true, clock.now);
    pins.a = 0x34;
    expect([ORA_NO_HANDSHAKE, ifr, ora, ifr, ora].map(read)).toEqual([0x12, FLAG.ca1, 0x12, 0, 0x34]);
  });

  test("reading the port clears CA2's flag, unless it is independent", () => {
    const flagAfterRead = (control: number) => {
      const { clock, via, read, write } = bench();
      write(pcr, control);
      via.setCa2(false, clock.now);
      read(ora);
      return read(ifr);
    };
    expect([flagAfterRead(0), flagAfterRead(2)]).toEqual([0, FLAG.ca2]);
  });

  test("a handshake holds its line low until the answer, and a pulse for one cycle; port B's need a write", () => {
    const { clock, heard, via, wait, read, write } = bench(2);
    write(pcr, 0xa8);
    [ora, orb].forEach(read);
    write(orb, 0);
    wait(6);
    via.setCa1(false, clock.now);
    expect(heard.ca2.flat()).toEqual([false, 4, true, 20]);
    expect(heard.cb2.flat()).toEqual([false, 8, true, 11]);
  });

  test("reset makes every pin an input and withdraws the interrupt", () => {
    const { clock, line, via, wait, write, startTimer1 } = bench();
    write(ddra, 0xff);
    write(ier, 0xff);
    startTimer1(0);
    wait(5);
    expect([via.portA, line.assertedAt(clock.now)]).toEqual([0, true]);
    via.reset();
    expect([via.portA, line.assertedAt(clock.now), via.peek(ier)]).toEqual([0xff, false, 0x80]);
  });
});

describe("shift register", () => {
  const mode = (number: number) => number << 2;

  test("sends a bit in two cycles from the system clock, top bit first, and interrupts after eight", () => {
    const { heard, via, wait, reads, write } = bench();
    write(acr, mode(6));
    write(shift, 0b01100101);
    expect(reads(ifr, 17).indexOf(FLAG.shift)).toBe(16);
    wait(100);
    expect(heard.cb2.map(([, at]) => at)).toEqual([3, 5, 9, 13, 15, 17]);
    expect(via.peek(shift)).toBe(0b01100101);
  });

  test("runs free from timer 2's low byte, and never interrupts", () => {
    const { heard, wait, read, write, startTimer2 } = bench();
    write(acr, mode(4));
    startTimer2(8);
    write(shift, 0x0f);
    wait(1000);
    const gaps = heard.cb2.slice(1).map(([, at], index) => at - heard.cb2[index][1]);
    expect(gaps).toEqual(new Array(12).fill(4 * 2 * (8 + 2)));
    expect(read(ifr) & FLAG.shift).toBe(0);
  });

  test("takes a byte from CB2 on an outside clock", () => {
    const { clock, via, read, write } = bench();
    write(acr, mode(3));
    read(shift);
    for (const bit of "10110010") {
      expect(read(ifr) & FLAG.shift).toBe(0);
      via.setCb1(false, clock.now);
      via.setCb2(bit === "1", clock.now);
      via.setCb1(true, clock.now);
    }
    expect([read(ifr) & FLAG.shift, read(shift)]).toEqual([FLAG.shift, 0b10110010]);
  });
});

test("any accesses give the same results lazily, on every cycle, and across a saved state", () => {
  const access = fc.tuple(fc.nat(40), fc.nat(15), fc.option(fc.oneof(fc.nat(5), fc.nat(255))));
  const play = (accesses, style: "lazy" | "eager" | "restored") => {
    let rig = bench(2);
    const { heard } = rig;
    const seen = accesses.map(([cycles, register, value]) => {
      if (style === "restored") {
        const old = rig;
        rig = bench(2);
        for (const part of ["clock", "line", "via"]) State.load(rig[part], State.save(old[part]));
      }
      for (let cycle = 0; cycle < cycles && style === "eager"; cycle++) {
        rig.wait(1);
        rig.via.catchUp();
      }
      if (style !== "eager") rig.wait(cycles);
      const line = State.save(rig.line);
      const result = value === null ? rig.read(register) : rig.write(register, value);
      if (style === "restored") for (const pin of ["ca2", "cb2"]) heard[pin].push(...rig.heard[pin]);
      return [line, result];
    });
    return JSON.stringify([seen, heard, State.save(rig.via)]);
  };
  const property = fc.property(fc.array(access, { minLength: 60, maxLength: 60 }), (accesses) => {
    expect(play(accesses, "eager")).toBe(play(accesses, "lazy"));
    expect(play(accesses, "restored")).toBe(play(accesses, "lazy"));
  });
  fc.assert(property, { seed: 6522, numRuns: 60 });
});

test("a timer that skips its quiet cycles ends as one that runs them, a borrow on the last included", () => {
  const started = (latch: number) => {
    const timers = [Object.assign(new Timer1(), { latch: 0x100 + latch }), Object.assign(new Timer2(), { latch })];
    for (const timer of timers) timer.start(1);
    return timers;
  };
  for (const latch of [0, 1, 0xff]) {
    const running = started(latch);
    for (let cycles = 1; cycles <= 0x101 + latch; cycles++) {
      started(latch).forEach((skipping, index) => {
        expect(skipping.quietCycles).toBe(0x101 + latch);
        skipping.skip(cycles);
        expect(running[index].tick()).toBe(false);
        expect(skipping).toEqual(running[index]);
      });
    }
  }
});
