import type { Bus } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { InterruptLine } from "../interrupt-line.ts";
import type { State } from "../state.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { rehearseLoop, runFast } from "./fast-loop.ts";
import { FIRQ_MASK, IRQ_MASK } from "./flags.ts";
import { FREE_RUNNING, RESETTING, RUNNING, attend } from "./interrupts.ts";
import { OPCODES } from "./opcodes.ts";

/** The address on the bus while the CPU works internally. */
export const DEAD_ADDRESS = 0xffff;
/** In place of a byte: whatever answers at the dead address. */
export const AFTER_DEAD_CYCLE = -1;

/** The Motorola MC6809E. It steps by instruction, and makes every bus cycle in order. */
export class Mc6809 {
  a = 0;
  b = 0;
  dp = 0;
  cc = 0;
  x = 0;
  y = 0;
  u = 0;
  s = 0;
  pc = 0;
  /** RUNNING, or what it is doing in place of instructions. */
  activity = RESETTING;
  /** NMI is ignored from reset until S has been loaded. */
  nmiArmed = false;
  /** The last byte on the data bus, or AFTER_DEAD_CYCLE. A board on which it can be seen saves it. */
  dataBus = 0;
  readonly irq = new InterruptLine();
  readonly firq = new InterruptLine();
  readonly nmi = new InterruptLine();
  readonly bus: Bus;
  private readonly watchpoints: Watchpoints;

  constructor(bus: Bus, watchpoints: Watchpoints) {
    this.bus = bus;
    this.watchpoints = watchpoints;
    rehearseLoop();
  }

  get d(): number {
    return (this.a << 8) | this.b;
  }

  set d(value: number) {
    this.a = value >> 8;
    this.b = value & 0xff;
  }

  /** The interrupt inputs take a cycle to synchronise, so the CPU acts on how they stood a cycle ago. */
  get pollTick(): number {
    return this.bus.clock.now - this.bus.idleTicks;
  }

  /** The reset sequence is the next step. */
  reset(): void {
    this.activity = RESETTING;
  }

  /** Runs whole instructions up to the clock's deadline. */
  run(): void {
    const { bus } = this;
    const { clock } = bus;
    while (clock.now < clock.deadline) {
      const mayRunFast = bus.readsMemoryAt(this.pc) && bus.idlesPlainlyAt(DEAD_ADDRESS) && this.isUndisturbed;
      if (mayRunFast && runFast(this, this.watchpoints)) this.dataBus = AFTER_DEAD_CYCLE;
      if (clock.now < clock.deadline) this.step();
    }
  }

  /** One instruction, one interrupt sequence, or one cycle of waiting. */
  step(): void {
    if (attend(this)) return;
    if (this.watchpoints.marks[this.pc] !== 0 && this.watchpoints.reached(this.pc)) return;
    OPCODES[this.fetch()](this);
  }

  loadS(value: number): void {
    this.s = value;
    if (!this.nmiArmed) this.nmi.takeEdge(this.bus.clock.now);
    this.nmiArmed = true;
  }

  read(address: number): number {
    return (this.dataBus = this.bus.read(address));
  }

  write(address: number, value: number): void {
    this.dataBus = value;
    this.bus.write(address, value);
  }

  readWord(address: number): number {
    return (this.read(address) << 8) | this.read((address + 1) & 0xffff);
  }

  writeWord(address: number, value: number): void {
    this.write(address, value >> 8);
    this.write((address + 1) & 0xffff, value & 0xff);
  }

  fetch(): number {
    const { pc } = this;
    this.pc = (pc + 1) & 0xffff;
    return this.read(pc);
  }

  fetchWord(): number {
    const { pc } = this;
    this.pc = (pc + 2) & 0xffff;
    return this.readWord(pc);
  }

  /** Reads the next byte of the program, and neither uses it nor moves past it. */
  lookAhead(): void {
    this.read(this.pc);
  }

  idle(cycles: number): void {
    this.dataBus = AFTER_DEAD_CYCLE;
    this.bus.idle(DEAD_ADDRESS, cycles);
  }

  serialise(state: State): void {
    this.a = state.u8("a", this.a);
    this.b = state.u8("b", this.b);
    this.dp = state.u8("dp", this.dp);
    this.cc = state.u8("cc", this.cc);
    this.x = state.u16("x", this.x);
    this.y = state.u16("y", this.y);
    this.u = state.u16("u", this.u);
    this.s = state.u16("s", this.s);
    this.pc = state.u16("pc", this.pc);
    this.activity = state.integer("activity", this.activity, RUNNING, FREE_RUNNING);
    this.nmiArmed = state.bool("nmiArmed", this.nmiArmed);
    state.part("irq", this.irq);
    state.part("firq", this.firq);
    state.part("nmi", this.nmi);
  }

  /** No interrupt can be taken, nor NMI armed, until an alarm rings, a chip is touched or a mask is cleared. */
  private get isUndisturbed(): boolean {
    const { cc, pollTick } = this;
    const irqIsHarmless = (cc & IRQ_MASK) !== 0 || pollTick >= this.irq.quietFrom;
    const firqIsHarmless = (cc & FIRQ_MASK) !== 0 || pollTick >= this.firq.quietFrom;
    return irqIsHarmless && firqIsHarmless && this.nmi.edgeAt === NEVER && this.nmiArmed && this.activity === RUNNING;
  }
}
