import { BOARD, type Board, Bus, PAGE_SIZE } from "../../cores/bus.ts";
import { NEVER } from "../../cores/clock.ts";
import { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { withFileName } from "../../tapes/common/with-file-name.ts";
import { AcornBasic } from "../acorn/acorn-basic.ts";
import { RAM_SIZE } from "../acorn/memory.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { Devices } from "./devices.ts";
import type { DfsDisc } from "./discs/dfs-disc.ts";
import { deviceAt, IO_END, IO_START, isSlow, ROM_SELECT } from "./io-map.ts";
import { BREAK_LINE } from "./keyboard.ts";
import { BANK_SIZE, PAGED_ROM, Sideways } from "./sideways.ts";
import { DRIVE_SLOTS } from "./specs.ts";
import { teletextHint } from "./teletext-hints.ts";
import { BBC_TYPING } from "./typing.ts";

const OS_ROM = 0xc000;

const isPaged = (address: number): boolean => address >= PAGED_ROM && address < OS_ROM;

/** The BBC Micro Model B: its memory, and the timing of its bus. A tick is a cycle of the 2 MHz clock. */
export class Bbc extends Machine implements Board {
  readonly bus: Bus;
  readonly cpu: Mos6502;
  readonly basic: AcornBasic;
  private readonly memory: Uint8Array;
  private readonly sideways: Sideways;
  private readonly devices: Devices;
  private ramIsPaged = false;
  /** Writes from here to the top of RAM may change the picture. */
  private screenStart = RAM_SIZE;
  private heldInReset = false;

  constructor(parts: MachineParts) {
    super(parts);
    const { roms, spec } = parts;
    this.sideways = new Sideways(spec.chosen, roms);
    this.memory = this.sideways.memory;
    this.memory.set(roms.os.bytes, OS_ROM);
    this.bus = new Bus(this.clock, this.memory, this);
    this.bus.mapReads(0, 0x10000, 0);
    this.bus.mapReads(IO_START, IO_END - IO_START, BOARD);
    this.bus.mapWrites(0, RAM_SIZE, 0);
    this.mapBank();
    this.watchScreenFrom(0);
    this.cpu = new Mos6502(this.bus, this.watchpoints);
    this.devices = new Devices(this, this.cpu, (address) => this.watchScreenFrom(address));
    this.basic = new AcornBasic(this, this.cpu, BBC_TYPING);
    this.cpu.reset();
  }

  reset(): void {
    this.clock.ringDueAlarms();
    this.devices.reset();
    this.cpu.reset();
  }

  readCycle(address: number): number {
    this.ioCycle(address);
    return this.devices.read(address);
  }

  writeCycle(address: number, value: number): void {
    if (address >= IO_START && address < IO_END) {
      this.ioCycle(address);
      if (deviceAt(address) === ROM_SELECT) {
        this.sideways.select(value);
        this.mapBank();
      } else this.devices.write(address, value);
    } else {
      // The video has RAM in the first half of each cycle, and the CPU in the second.
      this.clock.now++;
      this.poke(address, value);
    }
  }

  idleCycles(_address: number, count: number): void {
    this.clock.now += count;
  }

  override get driveIsWorking(): boolean {
    return this.devices.discs?.isWorking ?? false;
  }

  override contentsOf(slot: string): Uint8Array | undefined {
    return this.discIn(slot)?.contents() ?? super.contentsOf(slot);
  }

  override lastWriteTo(slot: string): number | undefined {
    const tick = this.discIn(slot)?.writtenAt;
    return tick === NEVER ? undefined : tick;
  }

  override bankAt(address: number): string | undefined {
    return isPaged(address) ? this.sideways.bank.name : undefined;
  }

  peek(address: number): number {
    if (address >= IO_START && address < IO_END) return this.devices.peek(address);
    return this.memory[isPaged(address) ? this.sideways.bank.offset + address - PAGED_ROM : address];
  }

  poke(address: number, value: number): void {
    if (this.ramIsPaged && isPaged(address)) this.memory[this.sideways.bank.offset + address - PAGED_ROM] = value;
    if (address >= RAM_SIZE || this.memory[address] === value) return;
    this.clock.ringDueAlarms();
    this.devices.video.beforeStore(address);
    this.memory[address] = value;
  }

  screenText(): string[] {
    return this.basic.screen.rows(this.devices.video.layout);
  }

  override hintFor(character: string): string | undefined {
    return this.devices.video.layout.depth === 0 ? teletextHint(character) : undefined;
  }

  override litLamps(): string[] {
    return this.devices.litLamps();
  }

  protected execute(): void {
    if (this.heldInReset) this.clock.now = Math.max(this.clock.now, this.clock.deadline);
    else this.cpu.run();
  }

  protected catchUp(): void {
    this.devices.catchUp();
  }

  protected override mediumChanged(slot: string, medium: NamedBytes | undefined): void {
    if (!DRIVE_SLOTS.includes(slot)) return this.sideways.insert(slot, medium);
    withFileName(medium?.name ?? slot, () => this.devices.discs?.insert(DRIVE_SLOTS.indexOf(slot), medium));
  }

  protected inputChanged(): void {
    const wasHeld = this.heldInReset;
    this.heldInReset = this.keys.lines[BREAK_LINE] !== 0;
    this.devices.inputChanged();
    if (wasHeld && !this.heldInReset) this.reset();
  }

  protected serialiseBoard(state: State): void {
    state.array("ram", this.memory.subarray(0, RAM_SIZE));
    state.part("cpu", this.cpu);
    this.sideways.serialise(state);
    this.mapBank();
    this.heldInReset = this.keys.lines[BREAK_LINE] !== 0;
    this.devices.serialise(state);
  }

  /** A slow device stretches the cycle to the end of the first whole microsecond. */
  private ioCycle(address: number): void {
    const { clock } = this;
    clock.now += isSlow(address) ? 2 + (clock.now % 2) : 1;
    clock.ringDueAlarms();
  }

  private mapBank(): void {
    const { offset, isRam } = this.sideways.bank;
    this.bus.mapReads(PAGED_ROM, BANK_SIZE, offset);
    // The OS changes banks at every interrupt, so the writes are mapped only when they change.
    if (isRam || this.ramIsPaged) this.bus.mapWrites(PAGED_ROM, BANK_SIZE, isRam ? offset : BOARD);
    this.ramIsPaged = isRam === true;
  }

  private discIn(slot: string): DfsDisc | undefined {
    return this.devices.discs?.discIn(DRIVE_SLOTS.indexOf(slot));
  }

  private watchScreenFrom(address: number): void {
    const start = address - (address % PAGE_SIZE);
    if (start === this.screenStart) return;
    this.screenStart = start;
    this.bus.mapWrites(0, start, 0);
    this.bus.mapWrites(start, RAM_SIZE - start, BOARD);
  }
}
