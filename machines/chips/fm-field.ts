import type { State } from "../../cores/state.ts";

// A single-density (FM) track is a ring of cells. A cell is a byte, with MARK added if it lacks some clock pulses.

export const MARK = 0x100;
export const ID_MARK = MARK | 0xfe;
export const DATA_MARK = MARK | 0xfb;
export const DELETED_MARK = MARK | 0xf8;
export const GAP = 0xff;

/** An ID field holds the track, the side, the sector and a code for its size. */
export const ID_LENGTH = 4;
/** Between an ID's checksum and the zeros that lead to its data. */
export const GAP_AFTER_ID = 11;
const SYNC_ZEROS = 6;
const CRC_LENGTH = 2;
const LONGEST_FIELD = 0x4000;

export const CRC_PRESET = 0xffff;

/** CRC-CCITT. It is recorded high byte first, so a sound field and its checksum together give zero. */
export function crcAfter(crc: number, cell: number): number {
  const high = (crc >> 8) ^ (cell & 0xff);
  const folded = high ^ (high >> 4);
  return ((crc << 8) ^ (folded << 12) ^ (folded << 5) ^ folded) & 0xffff;
}

export const isDataMark = (cell: number): boolean => cell === DATA_MARK || cell === DELETED_MARK;

/** An ID or a sector's data on its way past the head: zeros, a mark, a body and a checksum. */
export class FmField {
  /** The first bytes of the body that was last read, which are the whole of an ID. */
  readonly id = new Uint8Array(ID_LENGTH);
  private mark = 0;
  private length = 0;
  /** Of the next cell, counted from the start of the body. */
  private position = 0;
  private crc = 0;

  /** The next cell is part of the body. */
  get inBody(): boolean {
    return this.position >= 0 && this.position < this.length;
  }

  get isRead(): boolean {
    return this.position >= this.length + CRC_LENGTH;
  }

  /** A writer adds one byte of gap, so as not to switch off within the checksum. */
  get isWritten(): boolean {
    return this.position > this.length + CRC_LENGTH;
  }

  get isSound(): boolean {
    return this.crc === 0;
  }

  /** Its mark has just passed. */
  beginReading(mark: number, length: number): void {
    this.beginWriting(mark, length);
    this.position = 0;
  }

  read(cell: number): void {
    if (this.position < ID_LENGTH) this.id[this.position] = cell;
    this.crc = crcAfter(this.crc, cell);
    this.position++;
  }

  beginWriting(mark: number, length: number): void {
    this.mark = mark;
    this.length = length;
    this.position = -SYNC_ZEROS - 1;
    this.crc = crcAfter(CRC_PRESET, mark);
  }

  /** The next cell to record, which is `byte` while in the body. */
  write(byte: number): number {
    const position = this.position++;
    if (position < 0) return position === -1 ? this.mark : 0;
    if (position >= this.length + CRC_LENGTH) return GAP;
    const cell = position < this.length ? byte : this.crc >> 8;
    this.crc = crcAfter(this.crc, cell);
    return cell;
  }

  serialise(state: State): void {
    state.array("id", this.id);
    this.mark = state.integer("mark", this.mark, 0, ID_MARK);
    this.length = state.integer("length", this.length, 0, LONGEST_FIELD);
    this.position = state.integer("position", this.position, -SYNC_ZEROS - 1, LONGEST_FIELD + CRC_LENGTH + 1);
    this.crc = state.u16("crc", this.crc);
  }
}
