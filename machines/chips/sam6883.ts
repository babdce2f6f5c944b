import type { State } from "../../cores/state.ts";

export const SLOW_CYCLE_TICKS = 16;
export const FAST_CYCLE_TICKS = 8;

/** The fields of the control register. RAM is addressed as it is fitted, whatever size the register gives. */
const VIDEO_MODE = 0x0007;
const VIDEO_OFFSET = 0x03f8;
const UPPER_PAGE = 0x0400;
const ADDRESS_DEPENDENT_RATE = 0x0800;
const FAST_RATE = 0x1000;
const CHIPS_OF_64K = 0x4000;
const ALL_RAM_MAP = 0x8000;
const VIDEO_OFFSET_SHIFT = 6;

export const IO_PAGE = 0xff00;

/** What answers an address. The I/O page has a slot of 32 bytes for each of the eight in IO_DEVICES. */
export type Device = "ram" | "rom" | "cartridge" | "io0" | "io1" | "io2" | "control" | "vectors" | "nothing";
const IO_DEVICES: readonly Device[] = ["io0", "io1", "io2", "nothing", "nothing", "nothing", "control", "vectors"];

/**
 * The datasheet's video modes. Dividers after address bits 3 and 4 make rows repeat, and each horizontal sync clears
 * some low bits. `reach` is the most that the counter can move on in one frame, whatever mode the VDG is in.
 */
const VIDEO_MODES = [
  { xDivider: 1, yDivider: 12, cleared: 0x1f, reach: 512 },
  { xDivider: 3, yDivider: 1, cleared: 0x0f, reach: 3072 },
  { xDivider: 1, yDivider: 3, cleared: 0x1f, reach: 2048 },
  { xDivider: 2, yDivider: 1, cleared: 0x0f, reach: 4608 },
  { xDivider: 1, yDivider: 2, cleared: 0x1f, reach: 3072 },
  { xDivider: 1, yDivider: 1, cleared: 0x0f, reach: 9216 },
  { xDivider: 1, yDivider: 1, cleared: 0x1f, reach: 6144 },
  { xDivider: 1, yDivider: 1, cleared: 0x00, reach: 8064 },
];
/** The dividers all count all the time, so one count modulo this serves for every one. */
const DIVIDER_PERIOD = 12;
const BIT_3 = 0x08;
const BIT_4 = 0x10;
const BIT_5 = 0x20;

/** The Motorola MC6883 synchronous address multiplexer: the memory map, the CPU's clock and the video counter. */
export class Sam6883 {
  /** Where the VDG's next byte comes from. */
  videoAddress = 0;
  private control = 0;
  private xCount = 0;
  private yCount = 0;
  private lastCycleWasFast = false;
  private readonly ram: Uint8Array;
  private readonly view: DataView;

  /** The size of `ram` is a power of two. */
  constructor(ram: Uint8Array) {
    this.ram = ram;
    this.view = new DataView(ram.buffer, ram.byteOffset, ram.length);
  }

  get allRam(): boolean {
    return (this.control & ALL_RAM_MAP) !== 0;
  }

  /** Where the CPU's address 0 lies in RAM. Beside the ROMs it sees either half of 64K. */
  get ramOffset(): number {
    const isUpper = (this.control & (UPPER_PAGE | CHIPS_OF_64K | ALL_RAM_MAP)) === (UPPER_PAGE | CHIPS_OF_64K);
    return isUpper ? 0x8000 : 0;
  }

  /** Whether every cycle is a slow one. */
  get slow(): boolean {
    return (this.control & (ADDRESS_DEPENDENT_RATE | FAST_RATE)) === 0;
  }

  /** Where the next frame will start. */
  get videoStart(): number {
    return (this.control & VIDEO_OFFSET) << VIDEO_OFFSET_SHIFT;
  }

  get videoReach(): number {
    return VIDEO_MODES[this.control & VIDEO_MODE].reach;
  }

  reset(): void {
    this.control = 0;
  }

  deviceAt(address: number): Device {
    if (address >= IO_PAGE) return IO_DEVICES[(address >> 5) & 7];
    if (address < 0x8000 || this.allRam) return "ram";
    return address < 0xc000 ? "rom" : "cartridge";
  }

  /** The SAM has no data pins. Each bit has a pair of addresses: the even one clears it and the odd one sets it. */
  write(address: number): void {
    this.control = this.controlAfter(address);
  }

  isChangedBy(address: number): boolean {
    return this.controlAfter(address) !== this.control;
  }

  /** How long a CPU cycle takes. A change of rate is seen only partway through a cycle, and costs time. */
  cycleTicks(device: Device, now: number): number {
    const wasFast = this.lastCycleWasFast;
    const needsSlow = device === "ram" || device === "io0";
    this.lastCycleWasFast = (this.control & (needsSlow ? FAST_RATE : FAST_RATE | ADDRESS_DEPENDENT_RATE)) !== 0;
    if (this.lastCycleWasFast) return wasFast ? FAST_CYCLE_TICKS : SLOW_CYCLE_TICKS - 1;
    return SLOW_CYCLE_TICKS + (wasFast ? this.fallIntoStep(now) : 0);
  }

  /** The wait, after fast cycles, until the CPU takes turns with the VDG again. */
  fallIntoStep(now: number): number {
    this.lastCycleWasFast = false;
    return (SLOW_CYCLE_TICKS - (now % SLOW_CYCLE_TICKS)) % SLOW_CYCLE_TICKS;
  }

  /** At the fast rate the CPU has the VDG's turns at the RAM, and the VDG gets nothing. */
  fetchVideo(bytes: Uint8Array, from: number, to: number): void {
    const { ram, view } = this;
    for (let index = from; index < to;) {
      let address = this.videoAddress & (ram.length - 1);
      const run = Math.min(to - index, BIT_4 - (address & 0x0f));
      const end = index + run;
      for (; index + 4 <= end; index += 4, address += 4) {
        const word = view.getInt32(address, true);
        bytes[index] = word;
        bytes[index + 1] = word >> 8;
        bytes[index + 2] = word >> 16;
        bytes[index + 3] = word >> 24;
      }
      while (index < end) bytes[index++] = ram[address++];
      this.skipVideo(run);
    }
    if (this.control & FAST_RATE) bytes.fill(0xff, from, to);
  }

  /** Moves the counter on by at most 16 bytes. */
  skipVideo(count: number): void {
    const low = (this.videoAddress & 0x0f) + count;
    this.videoAddress = (this.videoAddress & ~0x0f) | (low & 0x0f);
    if (low >= BIT_4) this.carryFromBit3();
  }

  /** The counter ripples, so clearing a bit that was set carries into the next. */
  horizontalSync(): void {
    const { cleared } = VIDEO_MODES[this.control & VIDEO_MODE];
    const fallen = this.videoAddress & cleared;
    this.videoAddress &= ~cleared;
    if (fallen & BIT_4) this.carryFromBit4();
    else if (fallen & BIT_3 && !(cleared & BIT_4)) this.carryFromBit3();
  }

  fieldSync(): void {
    this.videoAddress = this.videoStart;
    this.xCount = this.yCount = 0;
  }

  /** A counter that stands at the start of a field, to read the picture with while this one is left alone. */
  spareCounter(): Sam6883 {
    const spare = new Sam6883(this.ram);
    spare.control = this.control & (VIDEO_MODE | VIDEO_OFFSET);
    spare.fieldSync();
    return spare;
  }

  serialise(state: State): void {
    this.control = state.u16("control", this.control);
    this.videoAddress = state.u16("videoAddress", this.videoAddress);
    this.xCount = state.integer("xCount", this.xCount, 0, DIVIDER_PERIOD - 1);
    this.yCount = state.integer("yCount", this.yCount, 0, DIVIDER_PERIOD - 1);
    this.lastCycleWasFast = state.bool("lastCycleWasFast", this.lastCycleWasFast);
  }

  private controlAfter(address: number): number {
    const bit = 1 << ((address >> 1) & 0x0f);
    return address & 1 ? this.control | bit : this.control & ~bit;
  }

  private carryFromBit3(): void {
    this.xCount = (this.xCount + 1) % DIVIDER_PERIOD;
    if (this.xCount % VIDEO_MODES[this.control & VIDEO_MODE].xDivider !== 0) return;
    this.videoAddress ^= BIT_4;
    if (!(this.videoAddress & BIT_4)) this.carryFromBit4();
  }

  private carryFromBit4(): void {
    this.yCount = (this.yCount + 1) % DIVIDER_PERIOD;
    if (this.yCount % VIDEO_MODES[this.control & VIDEO_MODE].yDivider !== 0) return;
    this.videoAddress = (this.videoAddress + BIT_5) & 0xffff;
  }
}
