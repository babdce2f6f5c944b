import { BOARD, Bus, PAGE_SIZE } from "../../cores/bus.ts";
import { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { readCartridge } from "../../tapes/cartridges/cartridge.ts";
import { COMMODORE_RATE } from "../../tapes/cassette/encodings/commodore-rates.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import type { Via6522 } from "../chips/via6522.ts";
import { REGISTER, Vic6561 } from "../chips/vic6561.ts";
import { Deck } from "../io/deck.ts";
import { Machine, type MachineParts } from "../machine.ts";
import { Vic20Basic } from "./basic.ts";
import { COLOUR_RAM, contains, EMPTY, isOnVideoBus, Memory, VIDEO_RAM_END, videoAddress } from "./memory.ts";
import { EXPANSIONS, type Span } from "./ram-cartridges.ts";
import { Ports } from "./ports.ts";
import { readScreen } from "./screen-text.ts";
import { RAM_AT_A000, VIDEO_CHIPS } from "./specs.ts";

/** Within this block the 6561 answers in the first page, and each VIA wherever its own address line is high. */
const CHIPS: Span = { start: 0x9000, end: 0x9400 };
const VIC: Span = { start: 0x9000, end: 0x9100 };
const FIRST_VIA_SELECT = 0x10;
const SECOND_VIA_SELECT = 0x20;
const FIRST_VIA = 0x9110;
const SECOND_VIA = 0x9120;
const REGISTER_MASK = 0x0f;

/** The VIC-20. The CPU and the video chip take turns on the bus, so every cycle is one tick. */
export class Vic20 extends Machine {
  /**
   * Both models hear a tape in the same number of cycles, as the .tap format intends. In real time a PAL tape is 8% fast
   * for an NTSC machine, whose KERNAL then sometimes misses a block's second copy and waits for ever.
   */
  override readonly deck = new Deck(this.clock, COMMODORE_RATE);
  readonly memory: Memory;
  readonly bus: Bus;
  readonly cpu: Mos6502;
  readonly vic: Vic6561;
  readonly basic: Vic20Basic;
  private readonly ports: Ports;
  /** The tick of the first instruction. */
  private readonly startTick: number;

  constructor(parts: MachineParts) {
    super(parts);
    const { chosen } = this.spec;
    this.memory = new Memory(this.roms, EXPANSIONS[chosen.expansion], chosen[RAM_AT_A000] === "on");
    this.bus = new Bus(this.clock, this.memory.bytes, {
      readCycle: (address) => this.readCycle(address),
      writeCycle: (address, value) => this.writeCycle(address, value),
      answersUntil: (address, value) => this.viaAloneAt(address)?.answersUntil(address & REGISTER_MASK, value) ?? 0,
      idleCycles: (_, count) => (this.clock.now += count),
    });
    this.cpu = new Mos6502(this.bus, this.watchpoints);
    const { video, colours } = this.memory;
    this.vic = new Vic6561(this.clock, video, colours, this.display, this.speaker, VIDEO_CHIPS[chosen.model]);
    this.ports = new Ports(this, this.cpu);
    this.basic = new Vic20Basic(this);
    this.mapMemory();
    this.reset();
    this.startTick = this.clock.now;
  }

  /** The 6561 has no reset pin. */
  reset(): void {
    this.ports.catchUp();
    this.ports.reset();
    this.cpu.reset();
  }

  peek(address: number): number {
    const offset = this.memory.offsetOf(address);
    return offset === EMPTY ? this.readBeyondMemory(address, "peek") : this.memory.bytes[offset];
  }

  poke(address: number, value: number): void {
    const { memory } = this;
    const isColour = contains(COLOUR_RAM, address);
    if (!isColour && !memory.isRam(address)) return;
    const offset = isColour ? videoAddress(address) : memory.offsetOf(address);
    const stored = isColour ? value & 0x0f : value;
    if (memory.bytes[offset] === stored) return;
    if (isOnVideoBus(address)) this.vic.catchUpFetches();
    memory.bytes[offset] = stored;
  }

  screenText(): string[] {
    return readScreen(this.vic, this.memory.video);
  }

  protected execute(): void {
    this.cpu.run();
  }

  protected catchUp(): void {
    this.ports.catchUp();
    this.vic.catchUp();
  }

  protected serialiseBoard(state: State): void {
    state.part("cpu", this.cpu);
    state.part("memory", this.memory);
    state.part("vic", this.vic);
    state.part("ports", this.ports);
    state.part("basic", this.basic);
    if (state.loading) this.watchDisplayedRam();
  }

  /** The KERNAL looks for a cartridge only at power-on and after a reset. */
  protected override mediumChanged(_slot: string, medium: NamedBytes | undefined): void {
    this.memory.plugIn(medium && readCartridge(medium));
    if (medium && this.clock.now === this.startTick) this.memory.fillAsAtPowerOn();
    this.mapMemory();
    this.watchDisplayedRam();
  }

  protected inputChanged(): void {
    this.ports.keysChanged();
  }

  private mapMemory(): void {
    for (let page = 0; page < 0x10000; page += PAGE_SIZE) {
      const offset = this.memory.offsetOf(page);
      this.bus.mapReads(page, PAGE_SIZE, offset === EMPTY ? BOARD : offset);
      this.bus.mapWrites(page, PAGE_SIZE, this.memory.isRam(page) ? offset : BOARD);
    }
  }

  private readCycle(address: number): number {
    this.clock.now++;
    this.clock.ringDueAlarms();
    return this.viaAloneAt(address)?.read(address & REGISTER_MASK) ?? this.readBeyondMemory(address, "read");
  }

  /** For the addresses that programs use. At others several chips may answer. */
  private viaAloneAt(address: number): Via6522 | undefined {
    const base = address & ~REGISTER_MASK;
    return base === SECOND_VIA ? this.ports.second : base === FIRST_VIA ? this.ports.first : undefined;
  }

  private readBeyondMemory(address: number, how: "read" | "peek"): number {
    if (contains(COLOUR_RAM, address)) {
      return (this.openBus(address) & 0xf0) | this.memory.colours[address - COLOUR_RAM.start];
    }
    const viaSelects = contains(CHIPS, address) ? address & (FIRST_VIA_SELECT | SECOND_VIA_SELECT) : 0;
    if (viaSelects === 0 && !contains(VIC, address)) return this.openBus(address);
    // Where chips answer together, a low bit wins.
    const register = address & REGISTER_MASK;
    let value = contains(VIC, address) ? this.vic.read(register) : 0xff;
    if (viaSelects & FIRST_VIA_SELECT) value &= this.ports.first[how](register);
    if (viaSelects & SECOND_VIA_SELECT) value &= this.ports.second[how](register);
    return value;
  }

  /** A bus that nothing drives keeps its last byte. On the video bus, that may be the 6561's from half a cycle ago. */
  private openBus(address: number): number {
    return isOnVideoBus(address) ? this.vic.leftOnBus(this.cpu.dataBus) : this.cpu.dataBus;
  }

  private writeCycle(address: number, value: number): void {
    this.clock.now++;
    if (!contains(CHIPS, address)) return this.poke(address, value);
    this.clock.ringDueAlarms();
    const register = address & REGISTER_MASK;
    if (address & FIRST_VIA_SELECT) this.ports.first.write(register, value);
    if (address & SECOND_VIA_SELECT) this.ports.writeSecond(register, value);
    if (!contains(VIC, address)) return;
    this.vic.write(register, value);
    if (register >= REGISTER.columns && register <= REGISTER.bases) this.watchDisplayedRam();
  }

  /** Writes to RAM that the 6561 may fetch come to the board, so that the picture can catch up first. */
  private watchDisplayedRam(): void {
    const { memory, vic } = this;
    for (let page = 0; page < VIDEO_RAM_END; page += PAGE_SIZE) {
      const offset = memory.offsetOf(page);
      const displayed = offset < memory.video.length && vic.mayFetch(offset);
      this.bus.mapWrites(page, PAGE_SIZE, offset === EMPTY || displayed ? BOARD : offset);
    }
  }
}
