import type { Clock } from "./clock.ts";
import type { Access, RemoveHook } from "./watchpoints.ts";

/**
 * The machine's side of the bus, for contended, watched and I/O pages. Each call is a whole bus cycle: the clock
 * stands at its start, and the board advances the clock by however long the cycle takes.
 */
export interface Board {
  readCycle(address: number): number;
  writeCycle(address: number, value: number): void;
  /** Cycles in which the CPU holds an address on the bus but moves no data. */
  idleCycles(address: number, count: number): void;
  /**
   * The tick before which, unless an alarm rings, reads of an address give `value`, change nothing and take as long as
   * each other. 0 if they may not.
   */
  answersUntil?(address: number, value: number): number;
  /** How its CONTENDED pages are timed just now, if it has any. It may change the map. */
  contention?(): Contention;
}

/** How long the video keeps the CPU waiting for RAM that they share. Both times are ticks. */
export interface Contention {
  /**
   * The wait for an access that would start on each of the CPU's clock cycles from `from` on, in those cycles. For a
   * 6502 they repeat, and their number is a power of two.
   */
  readonly stalls: Uint8Array;
  readonly from: number;
  /** It holds for instructions that start before this. */
  readonly until: number;
}

export const NO_STALLS: Uint8Array = new Uint8Array();

export const PAGE_SIZE = 0x100;
/** In place of an offset into memory: the board handles these pages. */
export const BOARD = -1;
/** Added to an offset: the board handles these pages too, but all that it does is to make the CPU wait. */
export const CONTENDED = -0x1000000;
/** The bits of a page's entry that hold its offset. */
export const OFFSET = 0xffff00;

const PAGES = 0x100;
const READS = 0;
export const WRITES = PAGES;
const IDLES = 2 * PAGES;

/** Where an address lies in memory, given its page's entry. */
export function offsetOf(page: number, address: number): number {
  return (page & OFFSET) | (address & 0xff);
}

let editions = 0;

interface Watch {
  readonly table: number;
  readonly first: number;
  readonly last: number;
  readonly watcher: (address: number) => void;
}

/** One concrete class for every CPU and machine, so that the hot path is never polymorphic. */
export class Bus {
  readonly clock: Clock;
  /** All of the machine's RAM and ROM, laid out as the machine likes. */
  readonly memory: Uint8Array;
  /** The length of a read or write of plain memory. */
  accessTicks = 1;
  /** The length of a plain idle cycle. */
  idleTicks = 1;
  readonly board: Board;
  /** For each page, its offset in `memory` or BOARD: reads, then writes, then idle cycles. */
  private readonly pages = new Int32Array(3 * PAGES).fill(BOARD);
  /** `pages` itself or, while any are diverted, a copy in which those are BOARD. Only the CPUs read it. */
  fastPages = this.pages;
  /** It changes with `fastPages`, and no other bus has had the same. */
  edition = ++editions;
  /** `memory`, for the fast loops. */
  readonly view: DataView;
  /** 1 for each of `pages` that is watched or observed. */
  private readonly diverted = new Uint8Array(3 * PAGES);
  private watches: readonly Watch[] = [];
  private observer: (() => void) | undefined = undefined;

  constructor(clock: Clock, memory: Uint8Array, board: Board) {
    this.clock = clock;
    this.memory = memory;
    this.view = new DataView(memory.buffer, memory.byteOffset, memory.length);
    this.board = board;
  }

  /** Reads of `length` bytes from `address` come from `offset` in memory. All three are whole pages. */
  mapReads(address: number, length: number, offset: number): void {
    this.map(READS, address, length, offset);
  }

  mapWrites(address: number, length: number, offset: number): void {
    this.map(WRITES, address, length, offset);
  }

  mapIdles(address: number, length: number, plain: boolean): void {
    this.map(IDLES, address, length, plain ? 0 : BOARD);
  }

  idlesPlainlyAt(address: number): boolean {
    return this.fastPages[IDLES + (address >> 8)] >= 0;
  }

  readsPlainlyAt(address: number): boolean {
    return this.fastPages[READS + (address >> 8)] >= 0;
  }

  /** Whether a read is of memory that nobody is watching. */
  readsMemoryAt(address: number): boolean {
    return this.fastPages[READS + (address >> 8)] !== BOARD;
  }

  /** Whether any cycle is being watched or observed. */
  get isWatched(): boolean {
    return this.fastPages !== this.pages;
  }

  /** Calls `observer` before every cycle. Slow: it is how tests prove that lazy chips miss nothing. */
  observeEveryCycle(observer: () => void): void {
    this.observer = observer;
    this.divert();
  }

  /** Calls `watcher` after each read, or write, from `first` to `last`. Only those pages leave the fast path. */
  watch(access: Access, first: number, last: number, watcher: (address: number) => void): RemoveHook {
    const watch = { table: access === "read" ? READS : WRITES, first, last, watcher };
    this.watches = [...this.watches, watch];
    this.divert();
    return () => {
      this.watches = this.watches.filter((other) => other !== watch);
      this.divert();
    };
  }

  read(address: number): number {
    const offset = this.fastPages[READS + (address >> 8)];
    if (offset < 0) return this.slowRead(address) & 0xff;
    this.clock.now += this.accessTicks;
    return this.memory[offset | (address & 0xff)];
  }

  write(address: number, value: number): void {
    const offset = this.fastPages[WRITES + (address >> 8)];
    if (offset < 0) return this.slowWrite(address, value);
    this.clock.now += this.accessTicks;
    this.memory[offset | (address & 0xff)] = value;
  }

  idle(address: number, count: number): void {
    if (this.fastPages[IDLES + (address >> 8)] < 0) return this.slowIdle(address, count);
    this.clock.now += count * this.idleTicks;
  }

  private slowRead(address: number): number {
    return this.fastPages === this.pages ? this.board.readCycle(address) : this.divertedRead(address);
  }

  private slowWrite(address: number, value: number): void {
    if (this.fastPages === this.pages) this.board.writeCycle(address, value);
    else this.divertedWrite(address, value);
  }

  private divertedRead(address: number): number {
    this.observer?.();
    const offset = this.pages[READS + (address >> 8)];
    if (offset >= 0) this.clock.now += this.accessTicks;
    const value = offset < 0 ? this.board.readCycle(address) : this.memory[offset | (address & 0xff)];
    this.tellWatchers(READS, address);
    return value;
  }

  private divertedWrite(address: number, value: number): void {
    this.observer?.();
    const offset = this.pages[WRITES + (address >> 8)];
    if (offset < 0) this.board.writeCycle(address, value);
    else {
      this.clock.now += this.accessTicks;
      this.memory[offset | (address & 0xff)] = value;
    }
    this.tellWatchers(WRITES, address);
  }

  private tellWatchers(table: number, address: number): void {
    if (this.diverted[table + (address >> 8)] === 0) return;
    for (const watch of this.watches) {
      if (watch.table === table && address >= watch.first && address <= watch.last) watch.watcher(address);
    }
  }

  private divert(): void {
    const { diverted, pages, watches } = this;
    this.edition = ++editions;
    diverted.fill(this.observer === undefined ? 0 : 1);
    for (const { table, first, last } of watches) diverted.fill(1, table + (first >> 8), table + (last >> 8) + 1);
    this.fastPages = diverted.includes(1) ? pages.map((offset, page) => (diverted[page] ? BOARD : offset)) : pages;
  }

  private slowIdle(address: number, count: number): void {
    if (this.observer === undefined) return this.board.idleCycles(address, count);
    for (let cycle = 0; cycle < count; cycle++) {
      this.observer();
      if (this.pages[IDLES + (address >> 8)] < 0) this.board.idleCycles(address, 1);
      else this.clock.now += this.idleTicks;
    }
  }

  private map(table: number, address: number, length: number, offset: number): void {
    this.edition = ++editions;
    for (let done = 0; done < length; done += PAGE_SIZE) {
      this.pages[table + ((address + done) >> 8)] = offset === BOARD ? BOARD : offset + done;
    }
    if (this.fastPages === this.pages) return;
    for (let page = table + (address >> 8); page < table + ((address + length) >> 8); page++) {
      if (this.diverted[page] === 0) this.fastPages[page] = this.pages[page];
    }
  }
}
