import { BOARD, type Board, Bus, PAGE_SIZE } from "../../cores/bus.ts";
import type { Clock } from "../../cores/clock.ts";
import { DEAD_ADDRESS } from "../../cores/mc6809/mc6809.ts";
import type { State } from "../../cores/state.ts";
import { type Device, FAST_CYCLE_TICKS, IO_PAGE, Sam6883, SLOW_CYCLE_TICKS } from "../chips/sam6883.ts";

const ROM_SIZE = 0x4000;
const ROM_START = 0x8000;
const ADDRESS_SPACE = 0x10000;
/** The video counter may step back to the start of its row, or stop partway along one. */
const ROW_BYTES = 32;

/** Whether no chip answers a read. */
export function isEmpty(device: Device): boolean {
  return device === "cartridge" || device === "io2" || device === "nothing" || device === "control";
}

/** What lies beyond the SAM. */
export interface Peripherals {
  /** The picture is about to change. */
  catchUpVideo(): void;
  /** Draws the lines that the beam has left. */
  finishVideoLines(): void;
  /** The last byte that the CPU read or wrote, unless a dead cycle has come since. */
  lastOnBus(): number | undefined;
  peekChip(device: Device, address: number): number;
  readChip(device: Device, address: number): number;
  writeChip(device: Device, address: number, value: number): void;
}

/** The SAM, with the RAM and the BASIC ROMs behind it. No cartridge is fitted. */
export class DragonMemory implements Board {
  readonly bus: Bus;
  readonly ram: Uint8Array;
  readonly sam: Sam6883;
  /** Which of the ROMs is paged in. */
  romBank = 0;
  /** 32K appears twice in the all-RAM map. */
  private readonly ramMask: number;
  private readonly clock: Clock;
  private readonly peripherals: Peripherals;
  /** The pages that the beam may yet read in this frame. Writing to them makes it catch up. */
  private videoFrom = 0;
  private videoLength = 0;

  constructor(clock: Clock, ramSize: number, roms: readonly Uint8Array[], peripherals: Peripherals) {
    const memory = new Uint8Array(ramSize + roms.length * ROM_SIZE);
    roms.forEach((rom, bank) => memory.set(rom.subarray(0, ROM_SIZE), ramSize + bank * ROM_SIZE));
    this.ramMask = ramSize - 1;
    this.clock = clock;
    this.peripherals = peripherals;
    this.bus = new Bus(clock, memory, this);
    this.ram = memory.subarray(0, ramSize);
    this.sam = new Sam6883(this.ram);
    this.map();
  }

  reset(): void {
    this.sam.reset();
    this.samChanged();
  }

  selectRom(bank: number): void {
    if (bank === this.romBank) return;
    this.romBank = bank;
    this.map();
  }

  peek(address: number): number {
    return this.valueAt(this.sam.deviceAt(address), address);
  }

  poke(address: number, value: number): void {
    if (this.sam.deviceAt(address) !== "ram") return;
    this.peripherals.catchUpVideo();
    this.ram[this.inRam(address)] = value;
  }

  readCycle(address: number): number {
    const device = this.cycle(address);
    if (device === "io0" || device === "io1") return this.peripherals.readChip(device, address);
    // Nothing pulls the data bus up or down, so it keeps its last byte.
    return (isEmpty(device) ? this.peripherals.lastOnBus() : undefined) ?? this.valueAt(device, address);
  }

  writeCycle(address: number, value: number): void {
    const device = this.cycle(address);
    if (device === "ram") {
      const at = this.inRam(address);
      if (this.ram[at] === value) return;
      if (((at - this.videoFrom) & this.ramMask) < this.videoLength) this.beforeVideoStore(at);
      this.ram[at] = value;
    } else if (device === "control" && this.sam.isChangedBy(address)) {
      this.peripherals.catchUpVideo();
      this.sam.write(address);
      this.samChanged();
    } else if (device === "io0" || device === "io1") {
      this.peripherals.writeChip(device, address, value);
    }
  }

  idleCycles(address: number, count: number): void {
    for (let done = 0; done < count; done++) this.cycle(address);
  }

  /** Call it as each frame starts. */
  watchVideo(): void {
    if (this.findVideo()) this.map();
  }

  serialise(state: State): void {
    state.array("ram", this.ram);
    state.part("sam", this.sam);
    if (!state.loading) return;
    this.findVideo();
    this.map();
  }

  /** The line that the beam is on can wait, unless the counter is near enough to read this byte for it. */
  private beforeVideoStore(at: number): void {
    this.peripherals.finishVideoLines();
    const fromCounter = (at - (this.sam.videoAddress & -ROW_BYTES)) & this.ramMask;
    if (fromCounter < 2 * ROW_BYTES) this.peripherals.catchUpVideo();
  }

  private get romOffset(): number {
    return this.ram.length + this.romBank * ROM_SIZE;
  }

  private inRam(address: number): number {
    return (address + this.sam.ramOffset) & this.ramMask;
  }

  /** Data moves at the end of a cycle. */
  private cycle(address: number): Device {
    const device = this.sam.deviceAt(address);
    this.clock.now += this.sam.cycleTicks(device, this.clock.now);
    return device;
  }

  /** An empty address reads as it does after a dead cycle, in which the ROM answers. */
  private valueAt(device: Device, address: number): number {
    if (device === "ram") return this.ram[this.inRam(address)];
    if (device === "rom" || device === "vectors") return this.bus.memory[this.romOffset + (address % ROM_SIZE)];
    return isEmpty(device) ? this.valueAt("vectors", DEAD_ADDRESS) : this.peripherals.peekChip(device, address);
  }

  private samChanged(): void {
    if (this.sam.slow) this.clock.now += this.sam.fallIntoStep(this.clock.now);
    this.findVideo();
    this.map();
  }

  /** Says whether the pages have changed. */
  private findVideo(): boolean {
    const { videoAddress, videoReach } = this.sam;
    const from = videoAddress & -PAGE_SIZE;
    const length = ((videoAddress + videoReach + ROW_BYTES) & -PAGE_SIZE) + PAGE_SIZE - from;
    const changed = from !== this.videoFrom || length !== this.videoLength;
    this.videoFrom = from;
    this.videoLength = length;
    return changed;
  }

  /** At the slow rate most memory is plain. At the others the SAM times every cycle. */
  private map(): void {
    const { bus, sam } = this;
    bus.accessTicks = bus.idleTicks = sam.slow ? SLOW_CYCLE_TICKS : FAST_CYCLE_TICKS;
    bus.mapReads(0, ADDRESS_SPACE, BOARD);
    bus.mapWrites(0, ADDRESS_SPACE, BOARD);
    bus.mapIdles(IO_PAGE, PAGE_SIZE, sam.slow);
    if (!sam.slow) return;
    const plainRam = sam.allRam ? Math.min(this.ram.length, IO_PAGE) : ROM_START;
    const offset = this.inRam(0);
    bus.mapReads(0, plainRam, offset);
    bus.mapWrites(0, plainRam, offset);
    if (!sam.allRam) bus.mapReads(ROM_START, ROM_SIZE, this.romOffset);
    for (let done = 0; done < this.videoLength; done += PAGE_SIZE) {
      bus.mapWrites((this.videoFrom + done - offset) & this.ramMask, PAGE_SIZE, BOARD);
    }
  }
}
