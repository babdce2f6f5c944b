import { ByteReader, CutShort } from "../../common/bytes.ts";
import { InputError } from "../../common/input-error.ts";
import { LIMITS } from "../../common/limits.ts";
import { CUT_SHORT, type Reporter } from "./format.ts";

export const TZX_SIGNATURE = "ZXTape!\x1a";

/** The blocks of TZX, version 1.20. */
export const BLOCK = {
  standard: 0x10,
  turbo: 0x11,
  tone: 0x12,
  pulses: 0x13,
  data: 0x14,
  direct: 0x15,
  c64Standard: 0x16,
  c64Turbo: 0x17,
  csw: 0x18,
  generalised: 0x19,
  pause: 0x20,
  groupStart: 0x21,
  groupEnd: 0x22,
  jump: 0x23,
  loopStart: 0x24,
  loopEnd: 0x25,
  call: 0x26,
  return: 0x27,
  select: 0x28,
  stopIf48K: 0x2a,
  level: 0x2b,
  description: 0x30,
  message: 0x31,
  archiveInfo: 0x32,
  hardware: 0x33,
  emulationInfo: 0x34,
  customInfo: 0x35,
  snapshot: 0x40,
  kansasCity: 0x4b,
  glue: 0x5a,
} as const;

/** A block is some fixed bytes, then a count of so many bytes, then that many items of some size. */
type Layout = readonly [fixedBytes: number, countBytes?: number, itemBytes?: number];

const LAYOUTS: Record<number, Layout | undefined> = {
  [BLOCK.standard]: [2, 2],
  [BLOCK.turbo]: [15, 3],
  [BLOCK.tone]: [4],
  [BLOCK.pulses]: [0, 1, 2],
  [BLOCK.data]: [7, 3],
  [BLOCK.direct]: [5, 3],
  [BLOCK.pause]: [2],
  [BLOCK.groupStart]: [0, 1],
  [BLOCK.groupEnd]: [0],
  [BLOCK.jump]: [2],
  [BLOCK.loopStart]: [2],
  [BLOCK.loopEnd]: [0],
  [BLOCK.call]: [0, 2, 2],
  [BLOCK.return]: [0],
  [BLOCK.select]: [0, 2],
  [BLOCK.description]: [0, 1],
  [BLOCK.message]: [1, 1],
  [BLOCK.archiveInfo]: [0, 2],
  [BLOCK.hardware]: [0, 1, 3],
  [BLOCK.emulationInfo]: [8],
  [BLOCK.customInfo]: [16, 4],
  [BLOCK.snapshot]: [1, 3],
  [BLOCK.glue]: [9],
};
/** Every block added since version 1.10 starts with its length, so that older programs can skip it. */
const LATER_LAYOUT: Layout = [0, 4];

export interface TzxBlock {
  readonly id: number;
  /** What comes before the count. */
  readonly fixed: Uint8Array;
  /** What comes after it. */
  readonly items: Uint8Array;
}

export function splitTzx(bytes: Uint8Array, reporter: Reporter): TzxBlock[] {
  const file = new ByteReader(bytes, TZX_SIGNATURE.length);
  const [version] = file.bytes(2);
  if (version > 1) throw new InputError(`this is version ${version} of TZX; only version 1 can be read`);
  const blocks: TzxBlock[] = [];
  try {
    while (file.remaining > 0) {
      if (blocks.length === LIMITS.blocksPlayed) {
        throw new InputError(`the file has more than ${LIMITS.blocksPlayed} blocks; split it into parts`);
      }
      const id = file.u8();
      const [fixedBytes, countBytes = 0, itemBytes = 1] = LAYOUTS[id] ?? LATER_LAYOUT;
      const fixed = file.bytes(fixedBytes);
      const length = itemBytes * file.bytes(countBytes).reduceRight((count, byte) => 256 * count + byte, 0);
      const items = file.upTo(id === BLOCK.archiveInfo ? Math.max(length, lengthOfTexts(bytes, file.offset)) : length);
      blocks.push({ id, fixed, items });
      if (items.length < length) throw new CutShort();
    }
  } catch (error) {
    if (!(error instanceof CutShort)) throw error;
    reporter.warn(CUT_SHORT);
  }
  return blocks;
}

/** Some tools state too short a length for the archive information, so its texts are measured too. */
function lengthOfTexts(bytes: Uint8Array, start: number): number {
  const texts = new ByteReader(bytes, start);
  for (let left = texts.u8(); left > 0; left--) texts.skip(texts.skip(1).u8());
  return texts.offset - start;
}

export function isStop({ id, fixed }: TzxBlock): boolean {
  return id === BLOCK.stopIf48K || (id === BLOCK.pause && !fixed.some(Boolean));
}
