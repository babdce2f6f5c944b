import type { Bus } from "../bus.ts";
import { type Clock, NEVER } from "../clock.ts";
import { InterruptLine } from "../interrupt-line.ts";
import type { State } from "../state.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { interrupt, JAM_ADDRESS, NO_POLL, reset, STACK_PAGE } from "./control.ts";
import { preparePatterns } from "./fast-forms.ts";
import { enterIrqFast, rehearseLoop, runFast } from "./run-fast.ts";
import { ALWAYS_SET, CARRY, DECIMAL, INTERRUPT_DISABLE, NEGATIVE, OVERFLOW, ZERO } from "./flags.ts";
import { OPCODES } from "./opcodes.ts";
import { WaitingLoops } from "./waiting.ts";

/** The NMOS 6502. Every one of its cycles is a read or a write. */
export class Mos6502 {
  a = 0;
  x = 0;
  y = 0;
  s = 0;
  pc = 0;
  /** The last result. Z is set if its low byte is zero, and N if bit 7 or bit 8 is set, so that both can be. */
  nz = 1;
  /** 0 or 1. */
  carry = 0;
  /** V is bit 7. */
  overflowBits = 0;
  decimal = false;
  interruptDisable = true;
  /** The I flag as the last poll saw it. CLI, SEI and PLP change the flag itself just too late for their own poll. */
  maskedAtPoll = true;
  /** The start of the latest cycle. An instruction polls for interrupts on the tick before its last cycle starts. */
  pollAt = NO_POLL;
  /** The last byte to cross the data bus, which is what a read of nothing finds there. */
  dataBus = 0;
  /** A JAM opcode has stopped the CPU until it is reset. */
  jammed = false;
  readonly irq = new InterruptLine();
  readonly nmi = new InterruptLine();
  readonly clock: Clock;
  readonly watchpoints: Watchpoints;
  private readonly bus: Bus;
  private readonly waitingLoops = new WaitingLoops();

  constructor(bus: Bus, watchpoints: Watchpoints) {
    this.bus = bus;
    this.clock = bus.clock;
    this.watchpoints = watchpoints;
    if (bus.board.contention !== undefined) preparePatterns();
    rehearseLoop(Mos6502);
  }

  get overflow(): boolean {
    return (this.overflowBits & 0x80) !== 0;
  }

  set overflow(isSet: boolean) {
    this.overflowBits = isSet ? 0x80 : 0;
  }

  get zero(): boolean {
    return (this.nz & 0xff) === 0;
  }

  get negative(): boolean {
    return (this.nz & 0x180) !== 0;
  }

  /** The status register, as an interrupt pushes it. */
  get p(): number {
    return (
      (this.negative ? NEGATIVE : 0) |
      (this.overflow ? OVERFLOW : 0) |
      ALWAYS_SET |
      (this.decimal ? DECIMAL : 0) |
      (this.interruptDisable ? INTERRUPT_DISABLE : 0) |
      (this.zero ? ZERO : 0) |
      this.carry
    );
  }

  set p(value: number) {
    this.setNegativeAndZero(value, ~value & ZERO);
    this.overflow = (value & OVERFLOW) !== 0;
    this.decimal = (value & DECIMAL) !== 0;
    this.interruptDisable = (value & INTERRUPT_DISABLE) !== 0;
    this.carry = value & CARRY;
  }

  /** Takes N from bit 7 of one byte, and Z from whether another is zero. */
  setNegativeAndZero(signed: number, tested: number): void {
    this.nz = ((signed & NEGATIVE) << 1) | (tested === 0 ? 0 : 1);
  }

  /** Makes the seven cycles of the reset sequence at once, so the vector must be mapped. */
  reset(): void {
    reset(this);
  }

  run(): void {
    const { bus, clock, waitingLoops } = this;
    while (clock.now < clock.deadline) {
      if (this.isUndisturbed()) {
        const isPlain = bus.readsMemoryAt(this.pc) && this.watchpoints.marks[this.pc] === 0;
        if (isPlain && (waitingLoops.pass(this, bus) || runFast(this, bus) || clock.now >= clock.deadline)) continue;
      } else if (this.irqIsDue() && !this.jammed && enterIrqFast(this, bus)) continue;
      this.step();
    }
  }

  /**
   * One instruction, or the entry to an interrupt. The last instruction's poll is made here, after the fact, so that
   * due alarms have had their chance to say when a line fell.
   */
  step(): void {
    if (this.jammed) return void this.read(JAM_ADDRESS);
    if (this.pollAt > this.nmi.edgeAt || this.irqIsDue()) return interrupt(this);
    if (this.watchpoints.marks[this.pc] !== 0 && this.watchpoints.reached(this.pc)) return;
    const { pc } = this;
    this.pc = (pc + 1) & 0xffff;
    this.maskedAtPoll = this.interruptDisable;
    OPCODES[this.bus.read(pc)](this);
  }

  read(address: number): number {
    this.pollAt = this.clock.now;
    return (this.dataBus = this.bus.read(address));
  }

  write(address: number, value: number): void {
    this.pollAt = this.clock.now;
    this.dataBus = value;
    this.bus.write(address, value);
  }

  fetch(): number {
    const { pc } = this;
    this.pc = (pc + 1) & 0xffff;
    return this.read(pc);
  }

  push(value: number): void {
    this.write(STACK_PAGE | this.s, value);
    this.s = (this.s - 1) & 0xff;
  }

  pull(): number {
    this.s = (this.s + 1) & 0xff;
    return this.read(STACK_PAGE | this.s);
  }

  serialise(state: State): void {
    this.a = state.u8("a", this.a);
    this.x = state.u8("x", this.x);
    this.y = state.u8("y", this.y);
    this.s = state.u8("s", this.s);
    this.p = state.u8("p", this.p);
    this.pc = state.u16("pc", this.pc);
    this.maskedAtPoll = state.bool("maskedAtPoll", this.maskedAtPoll);
    this.pollAt = state.integer("pollAt", this.pollAt);
    this.dataBus = state.u8("dataBus", this.dataBus);
    this.jammed = state.bool("jammed", this.jammed);
    state.part("irq", this.irq);
    state.part("nmi", this.nmi);
  }

  /** No interrupt can be taken until an alarm rings or a chip is touched, whatever the I flag does. */
  linesAreIdle(): boolean {
    return this.pollAt > this.irq.quietFrom && this.nmi.edgeAt === NEVER && !this.jammed;
  }

  /** No interrupt can be taken until an alarm rings, a chip is touched or the I flag is cleared. */
  isUndisturbed(): boolean {
    const irqIsHarmless = this.pollAt > this.irq.quietFrom || (this.maskedAtPoll && this.interruptDisable);
    return irqIsHarmless && this.nmi.edgeAt === NEVER && !this.jammed;
  }

  private irqIsDue(): boolean {
    return !this.maskedAtPoll && this.irq.assertedAt(this.pollAt - 1);
  }
}
