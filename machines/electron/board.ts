import { BOARD, type Board, Bus, CONTENDED, type Contention, PAGE_SIZE } from "../../cores/bus.ts";
import type { Clock } from "../../cores/clock.ts";
import { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { RAM_SIZE } from "../acorn/memory.ts";
import type { Machine } from "../machine.ts";
import { KeyScanner } from "./key-scanner.ts";
import { RamWaits } from "./ram-waits.ts";
import { CYCLE_TICKS, SLOT_TICKS } from "./timing.ts";
import { Ula } from "./ula.ts";
import type { UlaVideo } from "./video.ts";

const ROM_SIZE = 0x4000;
const PAGED_ROM = 0x8000;
const OS_ROM = 0xc000;
/** Two pages for expansions, and then the ULA's. */
const IO_START = 0xfc00;
const ULA_PAGE = 0xfe00;
const IO_END = 0xff00;

/** The CPU, and all that it can address. It runs at 2 MHz in ROM, and falls in with the ULA's 1 MHz elsewhere. */
export class ElectronBoard implements Board {
  readonly bus: Bus;
  readonly cpu: Mos6502;
  readonly ula: Ula;
  readonly keyboard: KeyScanner;
  /** Laid out as the address space is, with BASIC paged in. */
  private readonly memory = new Uint8Array(0x10000);
  private readonly clock: Clock;
  private readonly video: UlaVideo;
  private readonly waits: RamWaits;
  /** Writes from here to the top of RAM may change the picture. */
  private screenStart = 0;

  constructor(machine: Machine) {
    this.memory.set(machine.roms.basic.bytes, PAGED_ROM);
    this.memory.set(machine.roms.os.bytes, OS_ROM);
    this.clock = machine.clock;
    this.keyboard = new KeyScanner(this.clock, machine.keys.lines);
    this.bus = new Bus(this.clock, this.memory, this);
    this.bus.accessTicks = CYCLE_TICKS;
    this.bus.mapReads(0, RAM_SIZE, CONTENDED);
    this.bus.mapReads(OS_ROM, ROM_SIZE, OS_ROM);
    this.bus.mapReads(IO_START, IO_END - IO_START, BOARD);
    this.cpu = new Mos6502(this.bus, machine.watchpoints);
    this.ula = new Ula(machine, this.memory, this.cpu.irq.connect());
    this.video = this.ula.video;
    this.waits = new RamWaits(this.clock, this.video);
  }

  reset(): void {
    this.ula.reset();
    this.mapPagedRom();
    this.cpu.reset();
  }

  readCycle(address: number): number {
    if (address >= RAM_SIZE) return this.readAboveRam(address);
    this.waits.cycle();
    return this.memory[address];
  }

  writeCycle(address: number, value: number): void {
    if (address >= RAM_SIZE) return this.writeAboveRam(address, value);
    this.waits.cycle();
    this.store(address, value);
  }

  idleCycles(_address: number, count: number): void {
    this.clock.now += count * CYCLE_TICKS;
  }

  contention(): Contention {
    this.waits.update();
    this.watchScreen();
    return this.waits;
  }

  /** Where nothing answers, the data bus keeps the last byte that crossed it. */
  peek(address: number): number {
    if (isIo(address)) return (isUla(address) ? this.ula.peek(address) : undefined) ?? this.cpu.dataBus;
    if (address < PAGED_ROM || address >= OS_ROM || this.ula.paged === "basic") return this.memory[address];
    return this.ula.paged === "keyboard" ? this.keyboard.read(address) : this.cpu.dataBus;
  }

  poke(address: number, value: number): void {
    if (address < RAM_SIZE) this.store(address, value);
  }

  serialise(state: State): void {
    state.array("ram", this.memory.subarray(0, RAM_SIZE));
    state.part("cpu", this.cpu);
    state.part("ula", this.ula);
    state.part("keyboard", this.keyboard);
    this.videoChanged();
    this.mapPagedRom();
  }

  private videoChanged(): void {
    this.waits.forget();
    this.watchScreen();
  }

  private watchScreen(): void {
    const start = this.video.lowestAddress & -PAGE_SIZE;
    if (start === this.screenStart) return;
    this.screenStart = start;
    this.bus.mapWrites(0, start, CONTENDED);
    this.bus.mapWrites(start, RAM_SIZE - start, BOARD);
  }

  private store(address: number, value: number): void {
    if (address >= this.video.lowestAddress && value !== this.memory[address]) this.video.beforeStore(address);
    this.memory[address] = value;
  }

  /** The I/O pages and the keyboard are slow too, but never wait for the picture. */
  private cycleAboveRam(address: number): void {
    const slow = address < OS_ROM ? this.ula.paged === "keyboard" : isIo(address);
    this.clock.now += slow ? this.video.ticksToSlot + SLOT_TICKS : CYCLE_TICKS;
    this.clock.ringDueAlarms();
  }

  private readAboveRam(address: number): number {
    this.cycleAboveRam(address);
    return (isUla(address) ? this.ula.read(address) : undefined) ?? this.peek(address);
  }

  private writeAboveRam(address: number, value: number): void {
    this.cycleAboveRam(address);
    if (!isUla(address)) return;
    const { paged, video } = this.ula;
    const { mode } = video;
    this.ula.write(address, value);
    if (video.mode !== mode || video.lowestAddress < this.screenStart) this.videoChanged();
    if (this.ula.paged !== paged) this.mapPagedRom();
  }

  private mapPagedRom(): void {
    this.bus.mapReads(PAGED_ROM, ROM_SIZE, this.ula.paged === "basic" ? PAGED_ROM : BOARD);
  }
}

function isIo(address: number): boolean {
  return address >= IO_START && address < IO_END;
}

function isUla(address: number): boolean {
  return address >= ULA_PAGE && address < IO_END;
}
