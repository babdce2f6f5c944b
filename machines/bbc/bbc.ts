import { BOARD, type Board, Bus, PAGE_SIZE } from "../../cores/bus.ts";
import { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { AcornBasic } from "../acorn/acorn-basic.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { Devices } from "./devices.ts";
import { deviceAt, IO_END, IO_START, isSlow, ROM_SELECT } from "./io-map.ts";
import { BREAK_LINE } from "./keyboard.ts";
import { teletextHint } from "./teletext-hints.ts";
import { BBC_TYPING } from "./typing.ts";

const RAM_SIZE = 0x8000;
const ROM_SIZE = 0x4000;
const PAGED_ROM = 0x8000;
const OS_ROM = 0xc000;
/** `memory` is the address space with BASIC paged in, and then what an empty socket reads as. */
const EMPTY_SOCKET = 0x10000;
/** Only two bits of the ROM select latch are decoded, so each socket answers to four numbers. */
const SOCKET_MASK = 3;
const BASIC_SOCKET = 3;

/** The BBC Micro Model B: its memory, and the timing of its bus. A tick is a cycle of the 2 MHz clock. */
export class Bbc extends Machine implements Board {
  readonly bus: Bus;
  readonly cpu: Mos6502;
  readonly basic: AcornBasic;
  private readonly memory = new Uint8Array(EMPTY_SOCKET + ROM_SIZE).fill(0xff, RAM_SIZE);
  private readonly devices: Devices;
  private socket = 0;
  /** Writes from here to the top of RAM may change the picture. */
  private screenStart = RAM_SIZE;
  private heldInReset = false;

  constructor(parts: MachineParts) {
    super(parts);
    const { roms } = parts;
    this.memory.set(roms.basic.bytes, PAGED_ROM);
    this.memory.set(roms.os.bytes, OS_ROM);
    this.bus = new Bus(this.clock, this.memory, this);
    this.bus.mapReads(0, 0x10000, 0);
    this.bus.mapReads(IO_START, IO_END - IO_START, BOARD);
    this.bus.mapWrites(0, RAM_SIZE, 0);
    this.selectSocket(0);
    this.watchScreenFrom(0);
    this.cpu = new Mos6502(this.bus, this.watchpoints);
    this.devices = new Devices(this, this.cpu.irq, (address) => this.watchScreenFrom(address));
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
      if (deviceAt(address) === ROM_SELECT) this.selectSocket(value & SOCKET_MASK);
      else this.devices.write(address, value);
    } else {
      // The video has RAM in the first half of each cycle, and the CPU in the second.
      this.clock.now++;
      this.poke(address, value);
    }
  }

  idleCycles(_address: number, count: number): void {
    this.clock.now += count;
  }

  override bankAt(address: number): string | undefined {
    if (address < PAGED_ROM || address >= OS_ROM) return undefined;
    return this.socket === BASIC_SOCKET ? "basic" : `socket${this.socket}`;
  }

  peek(address: number): number {
    if (address >= IO_START && address < IO_END) return this.devices.peek(address);
    return address >= PAGED_ROM && address < OS_ROM && this.socket !== BASIC_SOCKET ? 0xff : this.memory[address];
  }

  poke(address: number, value: number): void {
    if (address >= RAM_SIZE || this.memory[address] === value) return;
    this.clock.ringDueAlarms();
    this.devices.video.catchUp();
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

  protected inputChanged(): void {
    const wasHeld = this.heldInReset;
    this.heldInReset = this.keys.lines[BREAK_LINE] !== 0;
    this.devices.inputChanged();
    if (wasHeld && !this.heldInReset) this.reset();
  }

  protected serialiseBoard(state: State): void {
    state.array("ram", this.memory.subarray(0, RAM_SIZE));
    state.part("cpu", this.cpu);
    this.selectSocket(state.integer("socket", this.socket, 0, SOCKET_MASK));
    this.heldInReset = this.keys.lines[BREAK_LINE] !== 0;
    this.devices.serialise(state);
  }

  /** A slow device stretches the cycle to the end of the first whole microsecond. */
  private ioCycle(address: number): void {
    const { clock } = this;
    clock.now += isSlow(address) ? 2 + (clock.now % 2) : 1;
    clock.ringDueAlarms();
  }

  private selectSocket(socket: number): void {
    this.socket = socket;
    this.bus.mapReads(PAGED_ROM, ROM_SIZE, socket === BASIC_SOCKET ? PAGED_ROM : EMPTY_SOCKET);
  }

  private watchScreenFrom(address: number): void {
    const start = address - (address % PAGE_SIZE);
    if (start === this.screenStart) return;
    this.screenStart = start;
    this.bus.mapWrites(0, start, 0);
    this.bus.mapWrites(start, RAM_SIZE - start, BOARD);
  }
}
