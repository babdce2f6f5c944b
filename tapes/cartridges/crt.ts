// VICE's cartridge file: a header, and then a packet for each ROM. Its numbers are stored high byte first.
import { ByteReader, bytesOf, CutShort, hasText, joinBytes } from "../common/bytes.ts";
import { InputError } from "../common/input-error.ts";
import type { RomChip } from "./rom-chips.ts";

const SIGNATURE = "VIC20 CARTRIDGE ";
const HEADER_SIZE = 0x40;
const VERSION = 0x0200;
const BOARD_OFFSET = 0x16;
const PACKET_SIGNATURE = "CHIP";
const PACKET_HEADER_SIZE = 0x10;
const PLAIN_BOARD = 0;
const SUPER_EXPANDER_BOARD = 7;
/** A packet of this kind stands for RAM, and holds no bytes. */
const RAM_PACKET = 1;

/** These switch banks or have chips of their own. */
const OTHER_BOARDS: Readonly<Record<number, string | undefined>> = {
  1: "Mega-Cart",
  2: "Behr Bonz",
  3: "Vic Flash Plugin",
  4: "UltiMem",
  5: "Final Expansion",
  6: "Rabbit Tape",
  8: "Mikro Assembler",
  9: "Write Now",
  10: "Minimon",
};

export interface Board {
  readonly chips: readonly RomChip[];
  readonly isSuperExpander: boolean;
}

export function isCrt(bytes: Uint8Array): boolean {
  return hasText(bytes, SIGNATURE);
}

export function readCrt(bytes: Uint8Array): Board {
  const reader = new ByteReader(bytes, SIGNATURE.length);
  const word = (): number => (reader.u8() << 8) | reader.u8();
  // Some tools count the header as 32 bytes, and write 64 all the same.
  const headerSize = Math.max(word() * 0x10000 + word(), HEADER_SIZE);
  if (headerSize > bytes.length) throw new CutShort();
  reader.offset = BOARD_OFFSET;
  const board = word();
  if (board !== PLAIN_BOARD && board !== SUPER_EXPANDER_BOARD) {
    const kind = OTHER_BOARDS[board] ?? `type ${board}`;
    throw new InputError(`this is a ${kind} cartridge, whose hardware Typein does not emulate`);
  }

  const chips: RomChip[] = [];
  for (let start = headerSize; start < bytes.length;) {
    reader.offset = start;
    if (!hasText(reader.bytes(PACKET_SIGNATURE.length), PACKET_SIGNATURE)) {
      throw new InputError(`it is damaged at byte ${start}, where a ROM should start; try another copy`);
    }
    const [packetSize, kind, bank, address, size] = [word() * 0x10000 + word(), word(), word(), word(), word()];
    if (kind === RAM_PACKET || bank !== 0) {
      throw new InputError("this cartridge has RAM or banks of its own, which Typein does not emulate");
    }
    chips.push({ address, bytes: reader.bytes(size) });
    start += Math.max(packetSize, PACKET_HEADER_SIZE + size);
  }
  return { chips, isSuperExpander: board === SUPER_EXPANDER_BOARD };
}

export function writeCrt({ chips, isSuperExpander }: Board): Uint8Array {
  const words = (...values: number[]): Uint8Array =>
    Uint8Array.from(values.flatMap((value) => [value >> 8, value & 0xff]));
  const header = new Uint8Array(HEADER_SIZE);
  header.set(bytesOf(SIGNATURE));
  header.set(words(0, HEADER_SIZE, VERSION, isSuperExpander ? SUPER_EXPANDER_BOARD : PLAIN_BOARD), SIGNATURE.length);
  const packets = chips.flatMap(({ address, bytes }) => [
    bytesOf(PACKET_SIGNATURE),
    words(0, PACKET_HEADER_SIZE + bytes.length, 0, 0, address, bytes.length),
    bytes,
  ]);
  return joinBytes([header, ...packets]);
}
