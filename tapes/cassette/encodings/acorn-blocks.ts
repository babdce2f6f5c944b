import { ByteReader, ByteWriter, textOf } from "../../common/bytes.ts";
import type { Span } from "../signal.ts";
import type { Tape } from "../../common/tape.ts";
import { type Baud, type Burst, findAcornBursts, PULSES_BETWEEN_BLOCKS } from "./acorn-signal.ts";
import { acornTones, HIGH_TONE } from "./acorn-tones.ts";

export const BLOCK_SIZE = 256;
export const NAME_LENGTH = 10;
export const LAST_BLOCK = 0x80;
export const EMPTY_BLOCK = 0x40;
/** The file can only be *RUN. */
export const LOCKED = 0x01;

const SYNC_BYTE = 0x2a;
/** From the load address to the end of the header's checksum. */
const FIELDS_LENGTH = 19;
const SPARE_BYTES = 4;

/** Every block of the cassette filing system has a whole header of its own. */
export interface AcornBlock {
  readonly name: string;
  readonly loadAddress: number;
  readonly startAddress: number;
  readonly number: number;
  readonly flags: number;
  readonly data: Uint8Array;
}

export interface FoundAcornBlock extends AcornBlock, Span {
  /** How long the header says that the data is. */
  readonly length: number;
  readonly isGood: boolean;
  readonly baud: Baud;
}

/** CRC-16 with the polynomial 0x1021. It is stored high byte first, so data and checksum together give zero. */
function crcOf(bytes: Uint8Array): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc;
}

export function bytesOfBlock({ name, loadAddress, startAddress, number, flags, data }: AcornBlock): Uint8Array {
  const fields = new ByteWriter().text(name).u8(0).u32(loadAddress).u32(startAddress);
  const header = fields.u16(number).u16(data.length).u8(flags).fill(0, SPARE_BYTES).finish();
  const block = new ByteWriter().u8(SYNC_BYTE).bytes(header).u16BigEndian(crcOf(header));
  if (data.length > 0) block.bytes(data).u16BigEndian(crcOf(data));
  return block.finish();
}

/** Finds each block whose header is sound. Its span starts with the carrier before it. */
export function findAcornBlocks(tape: Tape): FoundAcornBlock[] {
  const blocks: FoundAcornBlock[] = [];
  const tones = acornTones(tape);
  let previousEnd = 0;
  for (const bursts of groupBetweenCarriers(findAcornBursts(tape))) {
    const bytes = Uint8Array.from(bursts.flatMap((burst) => burst.bytes));
    let firstPulse = bursts[0].firstPulse;
    while (firstPulse > previousEnd && tones[firstPulse - 1] === HIGH_TONE) firstPulse--;
    const span = { firstPulse, endPulse: bursts[bursts.length - 1].endPulse };
    const { baud } = bursts.reduce((longest, burst) => (burst.bytes.length > longest.bytes.length ? burst : longest));
    for (let sync = bytes.indexOf(SYNC_BYTE); sync >= 0;) {
      const reader = new ByteReader(bytes, sync + 1);
      const block = readBlock(reader);
      if (block !== undefined) blocks.push({ ...block, ...span, baud });
      sync = bytes.indexOf(SYNC_BYTE, block === undefined ? sync + 1 : reader.offset);
    }
    previousEnd = span.endPulse;
  }
  return blocks;
}

function groupBetweenCarriers(bursts: readonly Burst[]): Burst[][] {
  const groups: Burst[][] = [];
  let end = -Infinity;
  for (const burst of bursts) {
    if (burst.firstPulse - end >= PULSES_BETWEEN_BLOCKS) groups.push([]);
    groups[groups.length - 1].push(burst);
    end = burst.endPulse;
  }
  return groups;
}

function readBlock(reader: ByteReader): Omit<FoundAcornBlock, keyof Span | "baud"> | undefined {
  const start = reader.offset;
  const nameLength = reader.upTo(NAME_LENGTH + 1).indexOf(0);
  reader.offset = start;
  const headerLength = nameLength + 1 + FIELDS_LENGTH;
  const header = reader.upTo(headerLength);
  // A run of zeros has a checksum of zero too.
  if (nameLength < 0 || header.length < headerLength || crcOf(header) !== 0 || !header.some(Boolean)) return undefined;

  const name = textOf(header.subarray(0, nameLength));
  const fields = new ByteReader(header, nameLength + 1);
  const [loadAddress, startAddress] = [fields.u32(), fields.u32()];
  const [number, length, flags] = [fields.u16(), fields.u16(), fields.u8()];
  const checked = reader.upTo(length === 0 ? 0 : length + 2);
  const isGood = length === 0 || (checked.length === length + 2 && crcOf(checked) === 0);
  return { name, loadAddress, startAddress, number, flags, length, isGood, data: checked.subarray(0, length) };
}
