import type { Bus } from "../../cores/bus.ts";
import type { Alarm } from "../../cores/clock.ts";
import { AFTER_DEAD_CYCLE, Mc6809 } from "../../cores/mc6809/mc6809.ts";
import type { State } from "../../cores/state.ts";
import { Acia6551 } from "../chips/acia6551.ts";
import { Pia6821, type PiaPort } from "../chips/pia6821.ts";
import type { Device } from "../chips/sam6883.ts";
import { ARTIFACTS } from "../chips/vdg6847-modes.ts";
import { isInPadding, SyncPulses } from "../chips/vdg6847-sync.ts";
import { Vdg6847 } from "../chips/vdg6847.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { DragonAudio } from "./audio.ts";
import { DragonBasic } from "./basic.ts";
import { BOARDS, type DragonBoard, romImages } from "./boards.ts";
import { DragonMemory, isEmpty, type Peripherals } from "./memory.ts";
import { readScreen } from "./screen-text.ts";

const KEY_COLUMNS = 8;
/** On PIA 0's port A. The fire buttons share the keyboard's first two rows. */
const RIGHT_FIRE = 0x01;
const LEFT_FIRE = 0x02;
const JOYSTICK_ABOVE_DAC = 0x80;
/** The bits of the multiplexer's selection. */
const VERTICAL_AXIS = 1;
const LEFT_PORT = 2;
/** On PIA 1's port A. */
const CASSETTE_INPUT = 0x01;
/** On PIA 1's port B. The printer is never busy. */
const PRINTER_BUSY = 0x01;
const SIZE_OR_ROM_SELECT = 0x04;
const VDG_MODE_SHIFT = 3;
const KEY_COLUMN_6 = 0x40;
/** On a Dragon 64 this address line chooses between PIA 0 and the ACIA. */
const ACIA_SELECT = 0x04;

/**
 * The Dragon 32, the Dragon 64 and the CoCo 2.
 *
 *   PIA 0, on IRQ    port A: key rows, fire buttons, joystick comparator    CA1: HS    CA2: multiplexer, low bit
 *                    port B: key columns                                    CB1: FS    CB2: multiplexer, high bit
 *   PIA 1, on FIRQ   port A: cassette input, DAC                                       CA2: cassette motor
 *                    port B: one-bit sound, VDG mode                                   CB2: sound enable
 */
export class Dragon extends Machine implements Peripherals {
  readonly bus: Bus;
  readonly cpu: Mc6809;
  readonly basic: DragonBasic;
  readonly board: DragonBoard;
  private readonly memory: DragonMemory;
  private readonly acia: Acia6551 | undefined;
  private readonly vdg: Vdg6847;
  private readonly pia0: Pia6821;
  private readonly pia1: Pia6821;
  private readonly audio: DragonAudio;
  private readonly horizontalSync: SyncPulses;
  private readonly fieldSync: SyncPulses;
  private readonly syncAlarm: Alarm;

  constructor(parts: MachineParts) {
    super(parts);
    const { chosen } = this.spec;
    this.board = BOARDS[chosen.model];
    const { ramSize, frame, syncsInPadding, hasAcia } = this.board;
    this.memory = new DragonMemory(this.clock, ramSize, romImages(this.board, this.roms), this);
    this.acia = hasAcia ? new Acia6551() : undefined;
    this.bus = this.memory.bus;
    this.cpu = new Mc6809(this.bus, this.watchpoints);
    this.vdg = new Vdg6847(this.clock, this.display, this.memory.sam, frame, ARTIFACTS[chosen.artifacts]);
    const { irq, firq } = this.cpu;
    this.pia0 = new Pia6821(
      { irq: irq.connect(), input: () => this.keyRows() & this.joystickPins() },
      { irq: irq.connect(), input: () => this.keyColumns() },
    );
    this.pia1 = new Pia6821(
      { irq: firq.connect(), input: () => ~CASSETTE_INPUT | this.deck.level },
      { irq: firq.connect(), input: () => ~(PRINTER_BUSY | (this.sizeLinkIsLow() ? SIZE_OR_ROM_SELECT : 0)) },
    );
    this.audio = new DragonAudio(this, this.pia0, this.pia1);
    this.horizontalSync = SyncPulses.horizontal((level, at) => {
      if (syncsInPadding || !isInPadding(frame, at)) this.pia0.a.setC1(level, at);
    });
    this.fieldSync = SyncPulses.field(frame, (level, at) => {
      this.pia0.b.setC1(level, at);
      this.vdg.catchUp();
      if (level) this.memory.watchVideo();
    });
    this.syncAlarm = this.clock.alarm(() => this.catchUpSync());
    this.basic = new DragonBasic(this, this.cpu);
    this.reset();
  }

  reset(): void {
    this.catchUp();
    this.memory.reset();
    this.pia0.reset(this.clock.now);
    this.pia1.reset(this.clock.now);
    this.acia?.reset();
    this.pinsChanged();
    this.cpu.reset();
  }

  peek(address: number): number {
    return this.memory.peek(address & 0xffff);
  }

  poke(address: number, value: number): void {
    this.memory.poke(address & 0xffff, value);
  }

  screenText(): string[] {
    return readScreen(this.vdg.readField(this.memory.sam.spareCounter()), this.vdg.mode);
  }

  override bankAt(address: number): string | undefined {
    const { sam, romBank } = this.memory;
    const device = sam.deviceAt(address);
    if (device === "ram") return address < 0x8000 && sam.ramOffset > 0 ? "ram1" : "ram";
    if (device !== "rom") return undefined;
    return this.board.romBanks[romBank].at(address < 0xa000 ? 0 : -1);
  }

  override hintFor(character: string): string | undefined {
    return character === "^" || character === "_"
      ? `The ${this.spec.chosen.model === "coco" ? "CoCo" : "Dragon"} draws ^ as an up arrow and _ as a left arrow.`
      : undefined;
  }

  catchUpVideo(): void {
    this.vdg.catchUp();
  }

  finishVideoLines(): void {
    this.vdg.finishLines();
  }

  lastOnBus(): number | undefined {
    return this.cpu.dataBus === AFTER_DEAD_CYCLE ? undefined : this.cpu.dataBus;
  }

  peekChip(device: Device, address: number): number {
    return this.aciaAt(device, address)?.read(address) ?? this.piaPort(device, address).peek(address);
  }

  readChip(device: Device, address: number): number {
    if (this.aciaAt(device, address)) return this.peekChip(device, address);
    this.catchUpPias();
    const port = this.piaPort(device, address);
    const { c2 } = port;
    const value = port.read(address, this.clock.now);
    if (port.c2 !== c2) this.pinsChanged();
    return value;
  }

  writeChip(device: Device, address: number, value: number): void {
    const acia = this.aciaAt(device, address);
    if (acia) return acia.write(address, value);
    this.catchUpPias();
    this.piaPort(device, address).write(address, value, this.clock.now);
    this.pinsChanged();
  }

  protected execute(): void {
    this.cpu.run();
  }

  protected catchUp(): void {
    this.catchUpPias();
    this.vdg.catchUp();
  }

  protected serialiseBoard(state: State): void {
    const { now } = this.clock;
    state.part("cpu", this.cpu);
    state.part("memory", this.memory);
    state.part("vdg", this.vdg);
    state.part("pia0", this.pia0);
    state.part("pia1", this.pia1);
    state.part("audio", this.audio);
    if (this.acia) state.part("acia", this.acia);
    this.selectRom();
    // Between instructions the bus's last byte matters only if it is about to be taken for an opcode.
    const serialise = (part: State): void => {
      this.cpu.dataBus = part.integer("byte", this.cpu.dataBus, AFTER_DEAD_CYCLE, 0xff);
    };
    if (isEmpty(this.memory.sam.deviceAt(this.cpu.pc))) state.optionalPart("floatingBus", { serialise });
    state.part("horizontalSync", { serialise: (part) => this.horizontalSync.serialise(part, now) });
    state.part("fieldSync", { serialise: (part) => this.fieldSync.serialise(part, now) });
    this.setSyncAlarm();
  }

  /** Keys and joysticks raise no interrupts. */
  protected inputChanged(): void {}

  private aciaAt(device: Device, address: number): Acia6551 | undefined {
    return device === "io0" && address & ACIA_SELECT ? this.acia : undefined;
  }

  private sizeLinkIsLow(): boolean {
    const { portB2 } = this.board;
    return portB2 === "ground" || (portB2 === "keyColumn6" && (this.pia0.b.pins & KEY_COLUMN_6) === 0);
  }

  private selectRom(): void {
    if (this.board.portB2 === "romSelect") this.memory.selectRom(this.pia1.b.pins & SIZE_OR_ROM_SELECT ? 0 : 1);
  }

  private piaPort(device: Device, address: number): PiaPort {
    return (device === "io0" ? this.pia0 : this.pia1).portAt(address);
  }

  private catchUpPias(): void {
    this.clock.ringDueAlarms();
    this.catchUpSync();
    this.audio.catchUp();
  }

  private catchUpSync(): void {
    this.horizontalSync.catchUp(this.clock.now);
    this.fieldSync.catchUp(this.clock.now);
    this.setSyncAlarm();
  }

  private setSyncAlarm(): void {
    const { nextEdge } = this.fieldSync;
    this.syncAlarm.set(this.pia0.a.interruptsOnC1 ? Math.min(nextEdge, this.horizontalSync.nextEdge) : nextEdge);
  }

  private pinsChanged(): void {
    const { output, direction } = this.pia1.b;
    this.vdg.setMode((output & direction) >> VDG_MODE_SHIFT);
    this.selectRom();
    this.audio.pinsChanged();
    this.setSyncAlarm();
  }

  /** A closed key joins its row to its column, so that either can pull the other low. */
  private keyRows(): number {
    const columns = this.pia0.b.pins;
    let low = 0;
    for (let column = 0; column < KEY_COLUMNS; column++) if (!((columns >> column) & 1)) low |= this.keys.lines[column];
    return ~low;
  }

  private keyColumns(): number {
    const lowRows = ~this.pia0.a.pins;
    let low = 0;
    for (let column = 0; column < KEY_COLUMNS; column++) if (this.keys.lines[column] & lowRows) low |= 1 << column;
    return ~low;
  }

  /** The joystick in the other port stays centred. */
  private joystickPins(): number {
    const { x, y, fire } = this.joystick;
    const { selected, dac } = this.audio;
    const inLeftPort = this.spec.chosen.joystick === "left";
    const axis = inLeftPort !== ((selected & LEFT_PORT) !== 0) ? 0 : selected & VERTICAL_AXIS ? y : x;
    const button = !fire ? 0 : inLeftPort ? LEFT_FIRE : RIGHT_FIRE;
    return ~(button | (0x80 * (axis + 1) >= dac ? 0 : JOYSTICK_ABOVE_DAC));
  }
}
