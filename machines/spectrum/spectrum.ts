import { BOARD, type Board, Bus } from "../../cores/bus.ts";
import type { State } from "../../cores/state.ts";
import { type Ports, Z80 } from "../../cores/z80/z80.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { readScreen } from "./screen-text.ts";
import { SinclairRom } from "./sinclair-rom.ts";
import { TapeAndBeeper } from "./tape-and-beeper.ts";
import { CONTENTION, fetchedAddress, FRAME_TICKS, INTERRUPT_TICKS, SCREEN_END } from "./timing.ts";
import { Video } from "./video.ts";

/** The lower RAM, which the ULA shares. ROM lies below it, and RAM that is the CPU's alone above. */
export const RAM_START = 0x4000;
const UPPER_RAM = 0x8000;
const MEMORY_SIZE = 0x10000;

/** The ULA answers every port with A0 low, and the Kempston interface those with A5-A7 low. */
const ULA_SELECT = 0x01;
const KEMPSTON_SELECT = 0xe0;
const BORDER_BITS = 0x07;
const KEY_LINES = 8;
const EAR_INPUT = 0x40;
const IDLE_BUS = 0xff;
const JOYSTICK_THRESHOLD = 0.5;

const isShared = (address: number): boolean => (address & 0xc000) === RAM_START;

/** A 48K ZX Spectrum, issue 3, with a Kempston joystick interface. */
export class Spectrum extends Machine implements Board, Ports {
  readonly memory = new Uint8Array(MEMORY_SIZE);
  readonly bus: Bus = new Bus(this.clock, this.memory, this);
  readonly cpu: Z80 = new Z80(this.bus, this.watchpoints, this);
  readonly video = new Video(this.memory, this.display);
  readonly tapeAndBeeper: TapeAndBeeper = new TapeAndBeeper(this);
  readonly basic: SinclairRom;
  private frameStart = 0;
  private readonly frameAlarm = this.clock.alarm((at) => this.endFrame(at));
  private readonly interruptPin = this.cpu.irq.connect();

  constructor(parts: MachineParts) {
    super(parts);
    const { roms } = parts;
    this.memory.set(roms.system.bytes.subarray(0, RAM_START));
    this.basic = new SinclairRom(this);
    this.bus.mapReads(0, MEMORY_SIZE, 0);
    this.bus.mapReads(RAM_START, UPPER_RAM - RAM_START, BOARD);
    this.bus.mapWrites(UPPER_RAM, MEMORY_SIZE - UPPER_RAM, UPPER_RAM);
    this.bus.mapIdles(0, MEMORY_SIZE, true);
    this.bus.mapIdles(RAM_START, UPPER_RAM - RAM_START, false);
    this.startFrame(0);
  }

  /** T-states since the frame interrupt began. */
  get frameTick(): number {
    return (this.clock.now - this.frameStart) | 0;
  }

  startFrame(at: number): void {
    this.frameStart = at;
    this.interruptPin(true, at);
    this.interruptPin(false, at + INTERRUPT_TICKS);
    this.frameAlarm.set(at + FRAME_TICKS);
  }

  reset(): void {
    this.cpu.reset();
  }

  peek(address: number): number {
    return this.memory[address & 0xffff];
  }

  poke(address: number, value: number): void {
    if (address >= RAM_START) this.memory[address] = value;
  }

  screenText(): string[] {
    return readScreen(this.memory);
  }

  readCycle(address: number): number {
    this.contendedTicks(3);
    return this.memory[address];
  }

  writeCycle(address: number, value: number): void {
    if (address < RAM_START) return void (this.clock.now += 3);
    this.contendedTicks(3);
    // The data lands on the second of the three T-states.
    if (address < SCREEN_END) this.video.drawUntil(this.frameTick - 2);
    this.memory[address] = value;
  }

  idleCycles(_address: number, count: number): void {
    for (let cycle = 0; cycle < count; cycle++) this.contendedTicks(1);
  }

  readPort(port: number): number {
    this.startPortCycle(port);
    this.finishPortCycle(port);
    this.clock.ringDueAlarms();
    if ((port & ULA_SELECT) === 0) return this.readUla(port >> 8);
    if ((port & KEMPSTON_SELECT) === 0) return this.readKempston();
    // Nothing drives the bus, so the CPU sees what the ULA was fetching on the third T-state.
    const fetched = fetchedAddress(this.frameTick - 2);
    return fetched === undefined ? IDLE_BUS : this.memory[fetched];
  }

  writePort(port: number, value: number): void {
    this.startPortCycle(port);
    if ((port & ULA_SELECT) === 0) {
      this.clock.ringDueAlarms();
      this.video.drawUntil(this.frameTick);
      this.video.border = value & BORDER_BITS;
      this.tapeAndBeeper.write(value);
    }
    this.finishPortCycle(port);
  }

  interruptVector(): number {
    return IDLE_BUS;
  }

  protected execute(): void {
    this.cpu.run();
  }

  protected catchUp(): void {
    this.video.drawUntil(this.frameTick);
    this.tapeAndBeeper.catchUp();
  }

  /** The matrix and the joystick are only ever sampled. */
  protected inputChanged(): void {}

  protected serialiseBoard(state: State): void {
    state.array("ram", this.memory.subarray(RAM_START));
    state.part("cpu", this.cpu);
    state.part("video", this.video);
    state.part("sockets", this.tapeAndBeeper);
    this.frameStart = this.clock.now - state.integer("frameTick", this.frameTick, 0, FRAME_TICKS - 1);
    this.frameAlarm.set(this.frameStart + FRAME_TICKS);
  }

  private contendedTicks(length: number): void {
    this.clock.now += CONTENTION[this.frameTick] + length;
  }

  /** The ULA cannot tell a port from an address, so one that looks like its RAM is stalled too. */
  private startPortCycle(port: number): void {
    if (isShared(port)) this.contendedTicks(1);
    else this.clock.now += 1;
  }

  private finishPortCycle(port: number): void {
    if ((port & ULA_SELECT) === 0) this.contendedTicks(3);
    else if (isShared(port)) this.idleCycles(port, 3);
    else this.clock.now += 3;
  }

  /** Each low address line selects half a row of keys. */
  private readUla(lines: number): number {
    let pressed = 0;
    for (let line = 0; line < KEY_LINES; line++) if (((lines >> line) & 1) === 0) pressed |= this.keys.lines[line];
    return IDLE_BUS & ~pressed & ~(this.tapeAndBeeper.read() ? 0 : EAR_INPUT);
  }

  private readKempston(): number {
    const { x, y, fire } = this.joystick;
    const switches = [x, -x, y, -y, Number(fire)];
    return switches.reduce((bits, push, bit) => (push > JOYSTICK_THRESHOLD ? bits | (1 << bit) : bits), 0);
  }

  private endFrame(at: number): void {
    this.video.drawUntil(FRAME_TICKS);
    this.video.startFrame();
    this.display.endFrame();
    this.startFrame(at);
  }
}
