import type { Bus } from "../bus.ts";
import { type Clock, NEVER } from "../clock.ts";
import { InterruptLine } from "../interrupt-line.ts";
import type { State } from "../state.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { rehearseLoop, runFast } from "./run-fast.ts";
import { PARITY } from "./flags.ts";
import { OPCODES } from "./opcodes.ts";
import { PollingLoops } from "./polling.ts";
import { Registers } from "./registers.ts";
import { passBlockCopy, passHalt } from "./repeats.ts";

/** The I/O address space. Each call is a whole cycle of four T-states or more, and advances the clock. */
export interface Ports {
  readPort(port: number): number;
  writePort(port: number, value: number): void;
  /**
   * Passes over as many reads of `port`, up to `most`, as would give what the last did and end before the deadline.
   * Each comes `gap` T-states after the one before, with B moved by `stepOfB`. Returns how many there were.
   */
  passSteadyReads?(port: number, gap: number, most: number, stepOfB: number): number;
  /** The byte on the data bus when an interrupt is acknowledged. */
  interruptVector(): number;
}

export type Instruction = (cpu: Z80) => unknown;

const NMI_HANDLER = 0x66;
const MODE_1_HANDLER = 0x38;
/** An acknowledge cycle is an opcode fetch with two wait states. */
const ACKNOWLEDGE_TICKS = 6;

/** An NMOS Z80. The clock counts T-states, and plain memory takes three. */
export class Z80 extends Registers {
  readonly bus: Bus;
  readonly clock: Clock;
  readonly irq = new InterruptLine();
  readonly nmi = new InterruptLine();
  /** PC is already past the HALT. */
  halted = false;
  /** When the last EI ended. No maskable interrupt is taken straight after one. */
  enabledAt = -1;
  /** When the last LD A,I or LD A,R ended. An interrupt straight after one clears the copy of IFF2. */
  iff2ReadAt = -1;
  /** A DD or FD that followed another, and waits for its opcode. A run of them must not hold up the clock's alarms. */
  pendingPrefix = 0;
  readonly ports: Ports;
  readonly watchpoints: Watchpoints;
  private readonly pollingLoops = new PollingLoops();

  constructor(bus: Bus, watchpoints: Watchpoints, ports: Ports) {
    super();
    this.bus = bus;
    this.clock = bus.clock;
    this.watchpoints = watchpoints;
    this.ports = ports;
    bus.accessTicks = 3;
    rehearseLoop();
  }

  /**
   * Whether short cuts may be taken: no interrupt can come until an alarm rings, a port is touched or EI is run, and
   * nothing is felt of a refresh.
   */
  get isUndisturbed(): boolean {
    const linesAreHarmless = (!this.iff1 || this.clock.now > this.irq.quietFrom) && this.nmi.edgeAt === NEVER;
    return linesAreHarmless && this.pendingPrefix === 0 && this.bus.idlesPlainlyAt(this.i << 8);
  }

  reset(): void {
    this.pc = this.i = this.r = this.interruptMode = this.pendingPrefix = 0;
    this.af = this.sp = 0xffff;
    this.iff1 = this.iff2 = this.halted = false;
  }

  run(): void {
    const { clock } = this;
    while (clock.now < clock.deadline) {
      if (this.bus.readsPlainlyAt(this.pc) && this.isUndisturbed) this.takeShortCuts();
      else this.step();
    }
  }

  /** Runs one instruction, one turn of HALT, or the response to an interrupt. */
  step(): void {
    const { now } = this.clock;
    this.previousQ = this.q;
    this.q = 0;
    if ((now <= this.irq.quietFrom || now > this.nmi.edgeAt) && this.takeInterrupt()) return;
    if (this.halted) return this.dummyFetch();
    if (this.pendingPrefix !== 0) return this.resumePrefix();
    if (this.watchpoints.marks[this.pc] !== 0 && this.watchpoints.reached(this.pc)) {
      this.q = this.previousQ;
      return;
    }
    OPCODES[this.fetchOpcode()](this);
  }

  /** Runs the instruction at PC, when no interrupt or hook can come first. */
  execute(): void {
    this.previousQ = this.q;
    this.q = 0;
    OPCODES[this.fetchOpcode()](this);
  }

  fetchOpcode(): number {
    const opcode = this.fetch();
    this.clock.now += 1;
    this.refreshCount = (this.refreshCount + 1) & 0x7f;
    return opcode;
  }

  fetch(): number {
    const { pc } = this;
    this.pc = (pc + 1) & 0xffff;
    return this.bus.read(pc);
  }

  fetchWord(): number {
    return this.fetch() | (this.fetch() << 8);
  }

  read(address: number): number {
    return this.bus.read(address);
  }

  write(address: number, value: number): void {
    this.bus.write(address, value);
  }

  readPort(port: number): number {
    const value = this.ports.readPort(port);
    this.watchpoints.onPort?.("read", port);
    return value;
  }

  writePort(port: number, value: number): void {
    this.ports.writePort(port, value);
    this.watchpoints.onPort?.("write", port);
  }

  halt(): void {
    this.halted = true;
  }

  deferPrefix(prefix: number): void {
    this.pendingPrefix = prefix;
  }

  /** Internal T-states. The address left on the bus decides whether a Spectrum stalls them. */
  idle(address: number, count: number): void {
    this.bus.idle(address, count);
  }

  /** Internal T-states straight after an opcode fetch, with the refresh address still on the bus. */
  idleOnRefresh(count: number): void {
    this.bus.idle((this.i << 8) | this.r, count);
  }

  /** Internal T-states straight after an operand fetch. */
  idleOnOperand(count: number): void {
    this.bus.idle((this.pc - 1) & 0xffff, count);
  }

  push(value: number): void {
    this.bus.write((this.sp - 1) & 0xffff, value >> 8);
    this.sp = (this.sp - 2) & 0xffff;
    this.bus.write(this.sp, value & 0xff);
  }

  pop(): number {
    const { sp } = this;
    this.sp = (sp + 2) & 0xffff;
    return this.bus.read(sp) | (this.bus.read((sp + 1) & 0xffff) << 8);
  }

  override serialise(state: State): void {
    super.serialise(state);
    this.halted = state.bool("halted", this.halted);
    this.pendingPrefix = state.u8("pendingPrefix", this.pendingPrefix);
    this.enabledAt = state.integer("enabledAt", this.enabledAt);
    this.iff2ReadAt = state.integer("iff2ReadAt", this.iff2ReadAt);
    state.part("irq", this.irq);
    state.part("nmi", this.nmi);
  }

  /** Goes as far as the short cuts allow, and then one step further. */
  private takeShortCuts(): void {
    const { clock, watchpoints } = this;
    if (this.halted) passHalt(this);
    else runFast(this);
    if (clock.now >= clock.deadline) return;
    if (!this.halted) {
      if (this.pollingLoops.run(this, watchpoints)) return;
      passBlockCopy(this, watchpoints);
    }
    this.step();
  }

  private resumePrefix(): void {
    const prefix = this.pendingPrefix;
    this.pendingPrefix = 0;
    OPCODES[prefix](this);
  }

  private dummyFetch(): void {
    const { pc } = this;
    this.fetchOpcode();
    this.pc = pc;
  }

  /** The lines are sampled on an instruction's last T-state. */
  private takeInterrupt(): boolean {
    const { now } = this.clock;
    if (this.pendingPrefix !== 0) return false;
    if (this.nmi.takeEdge(now - 1)) this.takeNonMaskable();
    else if (this.iff1 && now !== this.enabledAt && this.irq.assertedAt(now - 1)) this.takeMaskable();
    else return false;
    return true;
  }

  private takeNonMaskable(): void {
    this.halted = this.iff1 = false;
    this.dummyFetch();
    this.idleOnRefresh(1);
    this.push(this.pc);
    this.pc = this.memptr = NMI_HANDLER;
  }

  private takeMaskable(): void {
    if (this.clock.now === this.iff2ReadAt) this.f &= ~PARITY;
    this.halted = this.iff1 = this.iff2 = false;
    this.refreshCount = (this.refreshCount + 1) & 0x7f;
    this.clock.now += ACKNOWLEDGE_TICKS;
    const vector = this.ports.interruptVector();
    if (this.interruptMode === 0) return void OPCODES[vector](this);
    this.clock.now += 1;
    this.push(this.pc);
    const entry = (this.i << 8) | vector;
    this.pc = this.interruptMode === 1 ? MODE_1_HANDLER : this.read(entry) | (this.read((entry + 1) & 0xffff) << 8);
    this.memptr = this.pc;
  }
}
