import { type Alarm, type Clock, NEVER } from "../../cores/clock.ts";
import type { InterruptPin } from "../../cores/interrupt-line.ts";
import type { State } from "../../cores/state.ts";
import { Interrupts } from "./via6522-interrupts.ts";
import { Port } from "./via6522-port.ts";
import { ACR, FLAG, REGISTER } from "./via6522-registers.ts";
import { Shifter } from "./via6522-shifter.ts";
import { ENDLESS, Timer1, Timer2 } from "./via6522-timers.ts";

/** What the chip's pins are soldered to. */
export interface ViaWiring {
  readonly irq: InterruptPin;
  /** A port's pins as the outside leaves them: a clear bit pulls its pin low. */
  inputA?(): number;
  inputB?(): number;
  /** `portA` or `portB` may have changed, by a write or a reset. Timer 1 moves PB7 without telling. */
  outputsChanged?(): void;
  /** The chip has moved a control line. As an input, it floats high. */
  ca2?(level: boolean, at: number): void;
  cb2?(level: boolean, at: number): void;
}

const PB6 = 0x40;
const PB7 = 0x80;

/**
 * The 6522 Versatile Interface Adapter. Its cycles start on multiples of `ticksPerCycle`, and its counters and flags
 * move in the middle of each. Read and write it with the clock at the end of the bus cycle, and due alarms rung.
 */
export class Via6522 {
  /** The levels at which the chip leaves these lines. Only the chip sets them. */
  ca2 = true;
  cb2 = true;
  private readonly a = new Port(FLAG.ca1, FLAG.ca2);
  private readonly b = new Port(FLAG.cb1, FLAG.cb2);
  private readonly timer1 = new Timer1();
  private readonly timer2 = new Timer2();
  private readonly shifter = new Shifter();
  private readonly interrupts = new Interrupts();
  private auxiliary = 0;
  /** The level that the outside puts on PB6, for timer 2 to count. */
  private pb6 = true;

  /** The middle of the first cycle that has not been run. */
  private nextCycleAt = 0;
  /** How many cycles from there on hold nothing but counting. */
  private quietCycles = 0;
  /** A pulse or the shift register will soon move a control line. */
  private linesAreMoving = false;
  /** The level at which it has left IRQ. */
  private requesting = false;
  private readonly clock: Clock;
  private readonly ticksPerCycle: number;
  private readonly wiring: ViaWiring;
  private readonly alarm: Alarm;

  constructor(clock: Clock, ticksPerCycle: number, wiring: ViaWiring) {
    this.clock = clock;
    this.ticksPerCycle = ticksPerCycle;
    this.wiring = wiring;
    this.nextCycleAt = ticksPerCycle >> 1;
    this.alarm = clock.alarm((at) => this.runTo(at));
  }

  /** The port's pins as the chip leaves them: inputs float high. */
  get portA(): number {
    return this.a.driven;
  }

  get portB(): number {
    if ((this.auxiliary & ACR.timer1DrivesPb7) === 0) return this.b.driven;
    return (this.b.driven & ~PB7) | (this.timer1.output ? PB7 : 0);
  }

  /** Whether CA1's next edge is the one that does nothing. */
  get nextCa1EdgeIsIdle(): boolean {
    return this.a.c1 === this.a.c1ActiveLevel;
  }

  /** The counters, their latches and the shift register keep their values. */
  reset(): void {
    for (const register of [REGISTER.acr, REGISTER.pcr, REGISTER.ddra, REGISTER.ddrb, REGISTER.ora, REGISTER.orb]) {
      this.write(register, 0);
    }
    this.timer1.armed = this.timer2.armed = false;
    this.interrupts.flags = this.interrupts.enabled = 0;
    this.settle(this.clock.now);
  }

  catchUp(): void {
    this.runTo(this.clock.now);
  }

  read(register: number): number {
    const { interrupts, timer2 } = this;
    const cycles = this.runEventsTo(this.clock.now);
    // Programs poll these. Reading them changes nothing, so the quiet cycles can be left for later.
    if (register === REGISTER.ifr) return interrupts.status;
    const counter = timer2.counterAfter(cycles);
    if (register === REGISTER.t2High) return counter >> 8;
    if (register === REGISTER.t2Low && (interrupts.flags & FLAG.timer2) === 0) return counter & 0xff;
    return this.readWithEffects(register);
  }

  /** What a read would give, without its side effects. */
  peek(register: number): number {
    this.catchUp();
    const { a, b, timer1, timer2, interrupts } = this;
    // prettier-ignore
    switch (register) {
      case REGISTER.orb: return this.readB();
      case REGISTER.ddrb: return b.direction;
      case REGISTER.ddra: return a.direction;
      case REGISTER.t1Low: return timer1.counter & 0xff;
      case REGISTER.t1High: return timer1.counter >> 8;
      case REGISTER.t1LatchLow: return timer1.latch & 0xff;
      case REGISTER.t1LatchHigh: return timer1.latch >> 8;
      case REGISTER.t2Low: return timer2.counter & 0xff;
      case REGISTER.t2High: return timer2.counter >> 8;
      case REGISTER.shift: return this.shifter.value;
      case REGISTER.acr: return this.auxiliary;
      case REGISTER.pcr: return (b.control << 4) | a.control;
      case REGISTER.ifr: return interrupts.status;
      case REGISTER.ier: return interrupts.enabled | FLAG.any;
      default: return this.auxiliary & ACR.latchA && interrupts.flags & FLAG.ca1 ? a.latch : this.pinsA();
    }
  }

  /** The tick before which the flag register goes on giving `value`, if no input moves. Otherwise 0. */
  answersUntil(register: number, value: number): number {
    if (register !== REGISTER.ifr || this.read(register) !== value) return 0;
    return this.nextCycleAt + this.quietCycles * this.ticksPerCycle + 1;
  }

  write(register: number, value: number): void {
    this.catchUp();
    const { timer1, timer2 } = this;
    switch (register) {
      case REGISTER.t1Low:
      case REGISTER.t1LatchLow:
        timer1.latch = (timer1.latch & 0xff00) | value;
        if (!timer1.reloading) return;
        break;
      case REGISTER.t1High:
      case REGISTER.t1LatchHigh:
        timer1.latch = (value << 8) | (timer1.latch & 0xff);
        if (register === REGISTER.t1High) timer1.start();
        this.interrupts.clear(FLAG.timer1);
        break;
      case REGISTER.t2Low:
        timer2.latch = value;
        return;
      case REGISTER.t2High:
        timer2.start(value);
        this.interrupts.clear(FLAG.timer2);
        break;
      case REGISTER.ifr:
        this.interrupts.clear(value);
        break;
      case REGISTER.ier:
        this.interrupts.writeEnabled(value);
        break;
      default:
        return this.writeControl(register, value);
    }
    this.settleFlags(this.clock.now);
  }

  /** Inputs are given in order of time, each no later than the clock. An idle edge of CA1 may be given late. */
  setCa1(level: boolean, at: number): void {
    if (level === this.a.c1 || level !== this.a.c1ActiveLevel) return void this.a.setC1(level);
    this.runTo(at);
    this.a.setC1(level);
    if (this.auxiliary & ACR.latchA) this.a.latch = this.pinsA();
    this.interrupts.raise(FLAG.ca1);
    // The edge can end a handshake, which raises CA2.
    if (this.ca2) this.settleFlags(at);
    else this.settle(at);
  }

  setCb1(level: boolean, at: number): void {
    if (level === this.b.c1) return;
    this.runTo(at);
    if (this.b.setC1(level)) {
      if (this.auxiliary & ACR.latchB) this.b.latch = this.inputB();
      this.interrupts.raise(FLAG.cb1);
    }
    if (this.shifter.clock === "cb1" && this.shifter.edge(level, this.b.c2)) this.interrupts.raise(FLAG.shift);
    this.settle(at);
  }

  setCa2(level: boolean, at: number): void {
    this.setC2(this.a, level, at);
  }

  setCb2(level: boolean, at: number): void {
    this.setC2(this.b, level, at);
  }

  /** Pulses for timer 2 to count. What a read of port B finds on the pin still comes from the wiring. */
  setPb6(level: boolean, at: number): void {
    this.runTo(at);
    if (this.pb6 && !level && this.b.driven & PB6) this.countPulse();
    this.pb6 = level;
    this.settle(at);
  }

  serialise(state: State): void {
    if (!state.loading) this.catchUp();
    this.interrupts.serialise(state);
    state.part("a", this.a);
    state.part("b", this.b);
    state.part("timer1", this.timer1);
    state.part("timer2", this.timer2);
    state.part("shifter", this.shifter);
    this.auxiliary = state.u8("auxiliary", this.auxiliary);
    this.pb6 = state.bool("pb6", this.pb6);
    this.ca2 = state.bool("ca2", this.ca2);
    this.cb2 = state.bool("cb2", this.cb2);
    const { now } = this.clock;
    this.nextCycleAt = state.integer("nextCycleAt", this.nextCycleAt, now, now + this.ticksPerCycle);
    if (!state.loading) return;
    this.requesting = this.interrupts.requesting;
    this.setModes();
    this.findMovingLines();
    this.plan();
  }

  private pinsA(): number {
    return this.a.driven & (this.wiring.inputA?.() ?? 0xff);
  }

  private inputB(): number {
    return this.wiring.inputB?.() ?? 0xff;
  }

  /** Unlike port A, it gives an output's level as it is driven, whatever the load on the pin. */
  private readB(): number {
    const outputs = this.b.direction | (this.auxiliary & ACR.timer1DrivesPb7 ? PB7 : 0);
    const inputs = this.auxiliary & ACR.latchB && this.interrupts.flags & FLAG.cb1 ? this.b.latch : this.inputB();
    return this.portB & (inputs | outputs);
  }

  private readWithEffects(register: number): number {
    const value = this.peek(register);
    if (register === REGISTER.shift) {
      this.accessShifter();
      this.settle(this.clock.now);
    } else if (register === REGISTER.ora && this.a.strobes) {
      this.handshake(this.a);
      this.settle(this.clock.now);
    } else if ((this.interrupts.flags & this.clearedByReading(register)) !== 0) {
      this.interrupts.clear(this.clearedByReading(register));
      this.settleFlags(this.clock.now);
    }
    return value;
  }

  private clearedByReading(register: number): number {
    if (register === REGISTER.ora) return this.a.acknowledged;
    if (register === REGISTER.orb) return this.b.acknowledged;
    return register === REGISTER.t1Low ? FLAG.timer1 : register === REGISTER.t2Low ? FLAG.timer2 : 0;
  }

  /** The registers that can move a pin other than IRQ. */
  private writeControl(register: number, value: number): void {
    switch (register) {
      case REGISTER.shift:
        this.shifter.value = value;
        this.accessShifter();
        break;
      case REGISTER.acr:
        this.writeAuxiliary(value);
        break;
      case REGISTER.pcr:
        this.a.setControl(value & 0xf);
        this.b.setControl(value >> 4);
        break;
      default:
        this.writePort(register, value);
    }
    this.settle(this.clock.now);
  }

  private writePort(register: number, value: number): void {
    const { a, b } = this;
    const before = b.driven;
    if (register === REGISTER.orb) b.output = value;
    else if (register === REGISTER.ddrb) b.direction = value;
    else if (register === REGISTER.ddra) a.direction = value;
    else a.output = value;
    if (register === REGISTER.orb) this.handshake(b);
    if (register === REGISTER.ora) this.handshake(a);
    if (before & ~b.driven & PB6 && this.pb6) this.countPulse();
    this.wiring.outputsChanged?.();
  }

  private writeAuxiliary(value: number): void {
    const { timer1 } = this;
    // The timer's output is held high until it is given the pin.
    if ((this.auxiliary & ACR.timer1DrivesPb7) === 0) timer1.output = true;
    this.auxiliary = value;
    this.setModes();
    if ((value & ACR.shiftMode) === 0) this.interrupts.clear(FLAG.shift);
    // On the very cycle of a time-out, one-shot mode wins whether it is coming or going (measured on a BBC Micro).
    if (this.interrupts.justRaised & FLAG.timer1 && !timer1.continuous) timer1.armed = false;
  }

  private setModes(): void {
    this.timer1.continuous = (this.auxiliary & ACR.timer1Continuous) !== 0;
    this.timer2.countsPulses = (this.auxiliary & ACR.timer2CountsPulses) !== 0;
    this.shifter.setMode((this.auxiliary & ACR.shiftMode) >> 2);
    this.timer2.clocksShifter = this.shifter.clock === "timer2";
  }

  private setC2(port: Port, level: boolean, at: number): void {
    if (level === port.c2) return;
    this.runTo(at);
    if (port.setC2(level)) this.interrupts.raise(port.c2Flag);
    this.settle(at);
  }

  private countPulse(): void {
    if (this.timer2.countsPulses && this.timer2.count()) this.interrupts.raise(FLAG.timer2);
  }

  private handshake(port: Port): void {
    this.interrupts.clear(port.acknowledged);
    port.strobe();
  }

  private accessShifter(): void {
    this.interrupts.clear(FLAG.shift);
    this.shifter.accessed();
  }

  /** Runs the cycles whose middles come before `tick`. */
  private runTo(tick: number): void {
    const cycles = this.runEventsTo(tick);
    if (cycles > 0) this.count(cycles);
  }

  /** Like `runTo`, but leaves any quiet cycles at the end, and returns how many there are. */
  private runEventsTo(tick: number): number {
    const cycles = Math.ceil((tick - this.nextCycleAt) / this.ticksPerCycle) | 0;
    return cycles > this.quietCycles ? this.runEvents(cycles) : cycles;
  }

  /** Runs as far as the last of `cycles` that is not quiet, and returns how many are left. */
  private runEvents(cycles: number): number {
    while (cycles > this.quietCycles) {
      cycles -= this.quietCycles + 1;
      if (this.quietCycles > 0) this.count(this.quietCycles);
      this.tick();
    }
    return cycles;
  }

  /** Passes quiet cycles. */
  private count(cycles: number): void {
    this.timer1.skip(cycles);
    this.timer2.skip(cycles);
    this.interrupts.justRaised = 0;
    this.quietCycles -= cycles;
    this.nextCycleAt += cycles * this.ticksPerCycle;
  }

  private tick(): void {
    const { timer2, shifter, nextCycleAt: at } = this;
    this.nextCycleAt = at + this.ticksPerCycle;
    let raised = 0;
    if (this.timer1.tick()) raised |= FLAG.timer1;
    if (timer2.tick()) raised |= FLAG.timer2;
    if (shifter.running && shifter.tick(this.b.c2, timer2.borrowed)) raised |= FLAG.shift;
    this.a.tick();
    this.b.tick();
    this.interrupts.justRaised = raised;
    this.interrupts.raise(raised);
    this.settle(at);
  }

  private settle(at: number): void {
    const { wiring, shifter } = this;
    this.findMovingLines();
    this.settleFlags(at);
    if (this.a.c2Driven !== this.ca2) {
      this.ca2 = !this.ca2;
      wiring.ca2?.(this.ca2, at);
    }
    if ((shifter.outward ? shifter.output : this.b.c2Driven) !== this.cb2) {
      this.cb2 = !this.cb2;
      wiring.cb2?.(this.cb2, at);
    }
  }

  private findMovingLines(): void {
    this.linesAreMoving = this.a.pulsing || this.b.pulsing || this.shifter.edgeIsDue;
  }

  /** Enough after a change to nothing but the timers and the interrupts. */
  private settleFlags(at: number): void {
    this.plan();
    if (this.interrupts.requesting === this.requesting) return;
    this.requesting = !this.requesting;
    this.wiring.irq(this.requesting, at);
  }

  /** Finds the quiet cycles, and sets the alarm for the next cycle that could move a line. */
  private plan(): void {
    const { timer1, timer2 } = this;
    const { awaited } = this.interrupts;
    const quiet1 = timer1.quietCycles;
    const quiet2 = timer2.quietCycles;
    let unseen = this.linesAreMoving ? 0 : ENDLESS;
    this.quietCycles = Math.min(unseen, quiet1, quiet2);
    if (awaited & FLAG.timer1 && timer1.armed) unseen = Math.min(unseen, quiet1);
    const isTimer2Awaited = awaited & FLAG.timer2 && timer2.armed;
    if (isTimer2Awaited || (timer2.clocksShifter && this.shifter.running)) unseen = Math.min(unseen, quiet2);
    this.alarm.set(unseen === ENDLESS ? NEVER : this.nextCycleAt + unseen * this.ticksPerCycle + 1);
  }
}
