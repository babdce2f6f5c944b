import { bytesOf, textOf } from "../common/bytes.ts";

export const SECTOR_SIZE = 256;
export const SECTORS_PER_TRACK = 10;
export const TRACK_SIZE = SECTOR_SIZE * SECTORS_PER_TRACK;
export const CATALOGUE_SECTORS = 2;
export const MOST_FILES = 31;
export const NAME_LENGTH = 7;
export const ROOT_DIRECTORY = "$";

/** What SHIFT and BREAK do with the file !BOOT, as set by *OPT 4. */
export const BOOT_OPTIONS = { none: 0, load: 1, run: 2, exec: 3 } as const;
export const BOOT_FILE = "!BOOT";

export interface CatalogueEntry {
  readonly directory: string;
  readonly name: string;
  readonly loadAddress: number;
  readonly startAddress: number;
  readonly length: number;
  readonly firstSector: number;
}

/** The first two sectors of a side. Sector 0 has the names, and sector 1 the numbers, eight bytes to a file. */
export interface Catalogue {
  readonly title: string;
  readonly bootOption: number;
  readonly sectors: number;
  /** From the innermost file outwards. */
  readonly entries: readonly CatalogueEntry[];
}

const ENTRY_SIZE = 8;
const TITLE_LENGTH = 12;
const ENTRY_BYTES = SECTOR_SIZE + 5;
const OPTION_AND_SIZE = SECTOR_SIZE + 6;
const SIZE_LOW = SECTOR_SIZE + 7;
/** Watford's DFS keeps 31 more files in sectors 2 and 3, and marks them with eight of these. */
const WATFORD_MARK = 0xaa;

/** Bit 7 of a character is a flag, such as the lock. */
const plainText = (bytes: Uint8Array): string => textOf(bytes.map((code) => code & 0x7f));
const withoutPadding = (text: string): string => text.split("\0")[0].trimEnd();

/** An address has 18 bits. With both of the top two set it is in the I/O processor, which is &FFFFxxxx. */
const addressOf = (low: number, high: number): number => (high === 3 ? 0xffff0000 : high * 0x10000) + low;

function entriesOf(sectors: Uint8Array): CatalogueEntry[] {
  return Array.from({ length: sectors[ENTRY_BYTES] >> 3 }, (_, index) => {
    const offset = (index + 1) * ENTRY_SIZE;
    const numbers = sectors.subarray(SECTOR_SIZE + offset);
    const word = (at: number): number => numbers[at] | (numbers[at + 1] << 8);
    const highBits = (shift: number): number => (numbers[6] >> shift) & 3;
    const label = plainText(sectors.subarray(offset, offset + ENTRY_SIZE));
    return {
      directory: label[NAME_LENGTH],
      name: withoutPadding(label.slice(0, NAME_LENGTH)),
      loadAddress: addressOf(word(0), highBits(2)),
      startAddress: addressOf(word(2), highBits(6)),
      length: highBits(4) * 0x10000 + word(4),
      firstSector: highBits(0) * 0x100 + numbers[7],
    };
  });
}

/** Reads the catalogue at the start of `side`, or nothing if those bytes cannot be one. */
export function readCatalogue(side: Uint8Array): Catalogue | undefined {
  const size = CATALOGUE_SECTORS * SECTOR_SIZE;
  if (side.length < size || side[ENTRY_BYTES] % ENTRY_SIZE !== 0) return undefined;
  const second = side.subarray(size, 2 * size);
  const isWatford = second.length === size && second.subarray(0, ENTRY_SIZE).every((byte) => byte === WATFORD_MARK);
  const title = plainText(side.subarray(0, ENTRY_SIZE)) + plainText(side.subarray(SECTOR_SIZE, SECTOR_SIZE + 4));
  return {
    title: withoutPadding(title),
    bootOption: (side[OPTION_AND_SIZE] >> 4) & 3,
    sectors: (side[OPTION_AND_SIZE] & 3) * 0x100 + side[SIZE_LOW],
    entries: [...(isWatford ? entriesOf(second) : []), ...entriesOf(side)],
  };
}

export function writeCatalogue({ title, bootOption, sectors, entries }: Catalogue): Uint8Array {
  const bytes = new Uint8Array(CATALOGUE_SECTORS * SECTOR_SIZE);
  const titleBytes = bytesOf(title.slice(0, TITLE_LENGTH));
  bytes.set(titleBytes.subarray(0, ENTRY_SIZE));
  bytes.set(titleBytes.subarray(ENTRY_SIZE), SECTOR_SIZE);
  bytes.set([entries.length * ENTRY_SIZE, (bootOption << 4) | (sectors >> 8), sectors], ENTRY_BYTES);
  entries.forEach(({ directory, name, loadAddress, startAddress, length, firstSector }, index) => {
    const offset = (index + 1) * ENTRY_SIZE;
    const top = (value: number): number => (value >>> 16) & 3;
    const highBits = (top(startAddress) << 6) | (top(length) << 4) | (top(loadAddress) << 2) | (firstSector >> 8);
    const words = [loadAddress, startAddress, length].flatMap((word) => [word, word >> 8]);
    bytes.set(bytesOf(name.padEnd(NAME_LENGTH) + directory), offset);
    bytes.set([...words, highBits, firstSector], SECTOR_SIZE + offset);
  });
  return bytes;
}

export function sectorsFor(length: number): number {
  return Math.ceil(length / SECTOR_SIZE);
}

/** As it is typed: `MENU`, or `W.SKETCH` outside the root directory. */
export function pathOf({ directory, name }: Pick<CatalogueEntry, "directory" | "name">): string {
  return directory === ROOT_DIRECTORY ? name : `${directory}.${name}`;
}

/** Nothing marks a catalogue, so one is believed if its numbers agree and most of its names could be typed. */
export function isPlausible({ sectors, entries }: Catalogue): boolean {
  const hasUsualSize = sectors === 40 * SECTORS_PER_TRACK || sectors === 80 * SECTORS_PER_TRACK;
  if (entries.length === 0) return hasUsualSize;
  const soundEntries = entries.filter((entry, index) => {
    const next = index === 0 ? Math.max(sectors, 80 * SECTORS_PER_TRACK) : entries[index - 1].firstSector;
    const isInPlace = entry.firstSector >= CATALOGUE_SECTORS && entry.firstSector + sectorsFor(entry.length) <= next;
    return /^[!-~]+$/.test(pathOf(entry)) && entry.name !== "" && (isInPlace || hasUsualSize);
  });
  return soundEntries.length >= entries.length * (hasUsualSize ? 0.5 : 1);
}
