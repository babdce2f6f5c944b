import { RAM_SIZE } from "./memory.ts";

/** Writes are noted for blocks of RAM of this many address bits. */
const BLOCK_BITS = 6;
const NOT_DRAWN = -1;

/** For each line of one frame: what it was last drawn whole from, as one number, and when. */
export class DrawnLines {
  readonly sources: Float64Array;
  readonly times: Float64Array;

  constructor(lines: number) {
    this.sources = new Float64Array(lines);
    this.times = new Float64Array(lines).fill(NOT_DRAWN);
  }

  note(line: number, source: number, at: number): void {
    this.sources[line] = source;
    this.times[line] = at;
  }

  forget(line: number): void {
    this.times[line] = NOT_DRAWN;
  }

  forgetAll(): void {
    this.times.fill(NOT_DRAWN);
  }
}

/** When each thing that decides the picture last changed. A line drawn since then need not be looked at again. */
export class Changes {
  private readonly blocks = new Float64Array(RAM_SIZE >> BLOCK_BITS);
  private everything = 0;

  noteWrite(address: number, at: number): void {
    this.blocks[address >> BLOCK_BITS] = at;
  }

  noteAll(at: number): void {
    this.everything = at;
  }

  /** Whether RAM from `first` to `last` shows now as it did at `tick`. */
  isSettled(first: number, last: number, tick: number): boolean {
    const { blocks } = this;
    for (let block = first >> BLOCK_BITS; block <= last >> BLOCK_BITS; block++) if (blocks[block] > tick) return false;
    return this.everything <= tick;
  }
}
