import { BOARD, type Board, Bus, CONTENDED, type Contention } from "../../cores/bus.ts";
import { NEVER } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import type { Ports, Z80 } from "../../cores/z80/z80.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { closedSwitches, pressJoystickKeys } from "./joystick.ts";
import { ADDRESS_SPACE, BANK_SIZE, EDITOR_ROM, RAM_START, ramEndOf, UPPER_RAM } from "./memory-map.ts";
import { readScreen } from "./screen-text.ts";
import { SinclairRom } from "./sinclair-rom.ts";
import { cpuFor } from "./cpu.ts";
import { CARTRIDGE } from "./specs.ts";
import { TapeAndBeeper } from "./tape-and-beeper.ts";
import { contentionTable, PAPER_LINES, SCREEN_END, timingOf } from "./timing.ts";
import { Video } from "./video.ts";

/** The ULA answers every port with A0 low, and the Kempston interface those with A5-A7 low. */
export const ULA_SELECT = 0x01;
const ULA_PORT = 0xfe;
const KEMPSTON_SELECT = 0xe0;
const BORDER_BITS = 0x07;
const KEY_LINES = 8;
const EAR_INPUT = 0x40;
const IDLE_BUS = 0xff;

/** A 16K or 48K ZX Spectrum with a joystick interface, and all that the 128K has in common with them. */
export class Spectrum extends Machine implements Board, Ports {
  readonly timing = timingOf(this.spec.chosen);
  readonly ramEnd = ramEndOf(this.spec.chosen.model);
  readonly memory = new Uint8Array(this.spec.chosen.model === "48k" ? ADDRESS_SPACE : EDITOR_ROM + BANK_SIZE);
  readonly bus: Bus = new Bus(this.clock, this.memory, this);
  readonly cpu: Z80 = cpuFor(this);
  readonly video = new Video(this.memory, this.display, this.timing);
  readonly tapeAndBeeper: TapeAndBeeper = new TapeAndBeeper(this);
  readonly basic: SinclairRom = this.describeFirmware();
  /** Its `from` is the start of the frame. */
  private readonly frame = { stalls: contentionTable(this.timing), from: 0, until: NEVER };
  private readonly hasKempston = this.spec.chosen.joystick === "kempston";
  /** The keys that a Sinclair or cursor joystick is pressing. */
  private readonly joystickKeys = new Uint8Array(KEY_LINES);
  private readonly frameAlarm = this.clock.alarm((at) => this.endFrame(at));
  private readonly interruptPin = this.cpu.irq.connect();

  constructor(parts: MachineParts) {
    super(parts);
    const { bus, memory, ramEnd } = this;
    this.mediumChanged(CARTRIDGE, undefined);
    bus.mapReads(0, ADDRESS_SPACE, 0);
    bus.mapIdles(0, ADDRESS_SPACE, true);
    this.mapSharedBank(RAM_START, RAM_START);
    // A 16K machine reads FF from its upper half, and its writes go where nothing reads them.
    memory.fill(IDLE_BUS, ramEnd, ADDRESS_SPACE);
    bus.mapWrites(UPPER_RAM, ADDRESS_SPACE - UPPER_RAM, ramEnd === UPPER_RAM ? ADDRESS_SPACE : UPPER_RAM);
    this.startFrame(0);
  }

  /** T-states since the frame interrupt began. */
  get frameTick(): number {
    return (this.clock.now - this.frame.from) | 0;
  }

  startFrame(at: number): void {
    this.frame.from = at;
    this.interruptFrom(this.timing.interruptFrom);
    this.frameAlarm.set(at + this.timing.frameTicks);
  }

  /** Pulls INT from this T-state of the frame, until the ULA lets it go. */
  interruptFrom(frameTick: number): void {
    const { frame, timing } = this;
    this.interruptPin(true, frame.from + frameTick);
    this.interruptPin(false, frame.from + timing.interruptFrom + timing.interruptTicks);
  }

  reset(): void {
    this.cpu.reset();
  }

  peek(address: number): number {
    return this.memory[this.offsetOf(address & 0xffff)];
  }

  poke(address: number, value: number): void {
    if (address >= RAM_START && address < Math.min(this.ramEnd, ADDRESS_SPACE)) {
      this.memory[this.offsetOf(address)] = value;
    }
  }

  screenText(): string[] {
    return readScreen(this.memory, this.video.screenOffset);
  }

  override bankAt(address: number): string | undefined {
    return address < RAM_START && this.media[CARTRIDGE] !== undefined ? CARTRIDGE : undefined;
  }

  /** Whether the ULA shares the RAM at an address. */
  isShared(address: number): boolean {
    return (address & 0xc000) === RAM_START;
  }

  readCycle(address: number): number {
    this.contendedTicks(3);
    return this.memory[address];
  }

  writeCycle(address: number, value: number): void {
    if (address < RAM_START) return void (this.clock.now += 3);
    this.contendedTicks(3);
    // The data lands on the second of the three T-states.
    if (address < SCREEN_END) this.video.beforeStore(address, this.frameTick - 2);
    this.memory[address] = value;
  }

  idleCycles(_address: number, count: number): void {
    const { stalls, from } = this.frame;
    let tick = this.frameTick;
    for (let cycle = 0; cycle < count; cycle++) tick += stalls[tick] + 1;
    this.clock.now = from + tick;
  }

  contention(): Contention {
    return this.frame;
  }

  readPort(port: number): number {
    this.startPortCycle(port);
    this.finishPortCycle(port);
    this.clock.ringDueAlarms();
    return this.readDevices(port);
  }

  passSteadyReads(port: number, gap: number, most: number, stepOfB: number): number {
    if ((port & 0xff) !== ULA_PORT || !this.tapeAndBeeper.isLoading) return 0;
    const { stalls, from } = this.frame;
    const end = (Math.min(this.deck.nextEdge, this.clock.deadline) - from) | 0;
    const isShared = this.isShared(port);
    let tick = this.frameTick;
    const { firstFetch, lineTicks } = this.timing;
    // Above and below the paper nothing stalls, so each read takes as long.
    const isInBorder = end <= firstFetch || tick >= firstFetch + PAPER_LINES * lineTicks;
    let reads = isInBorder && end > tick ? Math.min(most, ((end - 1 - tick) / (gap + 4)) | 0) : 0;
    tick += reads * (gap + 4);
    for (; reads < most && tick + gap < end; reads++) {
      const started = tick + gap + (isShared ? stalls[tick + gap] : 0) + 1;
      const ended = started + stalls[started] + 3;
      if (ended >= end) break;
      tick = ended;
    }
    this.clock.now = from + tick;
    this.tapeAndBeeper.noteLoaderRead();
    if (reads > 0) this.readsPassed?.(reads, stepOfB);
    return reads;
  }

  writePort(port: number, value: number): void {
    this.startPortCycle(port);
    this.writeDevices(port, value);
    this.finishPortCycle(port);
  }

  interruptVector(): number {
    return IDLE_BUS;
  }

  /** Pages in a bank that the ULA shares. It may hold a screen, which must be drawn up to date before it is written. */
  protected mapSharedBank(address: number, offset: number): void {
    const { bus } = this;
    bus.mapReads(address, BANK_SIZE, CONTENDED + offset);
    bus.mapWrites(address, BANK_SIZE, CONTENDED + offset);
    bus.mapWrites(address, SCREEN_END - RAM_START, BOARD);
    bus.mapIdles(address, BANK_SIZE, false);
  }

  /** Reads of the EAR socket have been passed over, with B moving by `stepOfB` from each to the next. */
  protected readsPassed?(reads: number, stepOfB: number): void;

  /** Where an address lies in `memory` just now. */
  protected offsetOf(address: number): number {
    return address;
  }

  /** Where the ROMs go in `memory`, in the order of their sockets. */
  protected get romOffsets(): readonly number[] {
    return [0];
  }

  protected describeFirmware(): SinclairRom {
    return new SinclairRom(this);
  }

  protected readDevices(port: number): number {
    if ((port & ULA_SELECT) === 0) return this.readUla(port >> 8);
    if ((port & KEMPSTON_SELECT) === 0 && this.hasKempston) return closedSwitches(this.joystick);
    // Nothing drives the bus, so the CPU sees what the ULA was fetching on the third T-state.
    return this.video.fetchedAt(this.frameTick - 2) ?? IDLE_BUS;
  }

  protected writeDevices(port: number, value: number): void {
    if ((port & ULA_SELECT) !== 0) return;
    this.clock.ringDueAlarms();
    this.video.drawUntil(this.frameTick);
    this.video.border = value & BORDER_BITS;
    this.tapeAndBeeper.write(value);
  }

  protected execute(): void {
    this.cpu.run();
  }

  protected catchUp(): void {
    this.video.drawUntil(this.frameTick);
    this.tapeAndBeeper.catchUp();
  }

  protected inputChanged(): void {
    pressJoystickKeys(this.joystickKeys.fill(0), this.spec.chosen.joystick, this.joystick);
  }

  /** On a 128K, a cartridge of 16K stands in for both ROMs, and one of 32K has an image for each. */
  protected override mediumChanged(_slot: string, cartridge: NamedBytes | undefined): void {
    const { romOffsets, roms, spec } = this;
    if (cartridge && ![BANK_SIZE, romOffsets.length * BANK_SIZE].includes(cartridge.bytes.length)) {
      throw new InputError(`${cartridge.name} has ${cartridge.bytes.length} bytes, and a Spectrum cartridge has 16K`);
    }
    romOffsets.forEach((offset, socket) => {
      const image = cartridge?.bytes.subarray((socket * BANK_SIZE) % cartridge.bytes.length);
      this.memory.set((image ?? roms[spec.sockets[socket].role].bytes).subarray(0, BANK_SIZE), offset);
    });
  }

  protected serialiseBoard(state: State): void {
    const { frameTicks } = this.timing;
    state.array("ram", this.memory.subarray(RAM_START, this.ramEnd));
    state.part("cpu", this.cpu);
    state.part("video", this.video);
    state.part("sockets", this.tapeAndBeeper);
    this.frame.from = this.clock.now - state.integer("frameTick", this.frameTick, 0, frameTicks - 1);
    this.frameAlarm.set(this.frame.from + frameTicks);
    if (state.loading) this.inputChanged();
  }

  protected contendedTicks(length: number): void {
    this.clock.now += this.frame.stalls[this.frameTick] + length;
  }

  /** The ULA cannot tell a port from an address, so one that looks like its RAM is stalled too. */
  private startPortCycle(port: number): void {
    if (this.isShared(port)) this.contendedTicks(1);
    else this.clock.now += 1;
  }

  private finishPortCycle(port: number): void {
    if ((port & ULA_SELECT) === 0) this.contendedTicks(3);
    else if (this.isShared(port)) for (let cycle = 0; cycle < 3; cycle++) this.contendedTicks(1);
    else this.clock.now += 3;
  }

  /** Each low address line selects half a row of keys. */
  private readUla(lines: number): number {
    let pressed = 0;
    for (let selected = ~lines & 0xff; selected !== 0; selected &= selected - 1) {
      const line = 31 - Math.clz32(selected & -selected);
      pressed |= this.keys.lines[line] | this.joystickKeys[line];
    }
    return IDLE_BUS & ~pressed & ~(this.tapeAndBeeper.read() ? 0 : EAR_INPUT);
  }

  private endFrame(at: number): void {
    this.video.drawUntil(this.timing.frameTicks);
    this.video.startFrame();
    this.display.endFrame();
    this.startFrame(at);
  }
}
