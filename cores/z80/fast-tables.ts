// What the Z80's fast loop looks up.
import { leakedFlags } from "./blocks.ts";
import { BYTES, PAIRS } from "./fast-registers.ts";
import { CARRY, DEC_FLAGS, HVC, INC_FLAGS, PARITY, SIGN, SZXY, SZXYP, ZERO } from "./flags.ts";

/** An operation is an opcode that works on a byte, with this added if it follows CB. */
export const AFTER_CB = 0x100;
/** What an operation does with (HL): nothing; a read; a write; a read and an idle cycle; or those and a write. */
export const NOTHING = 0;
const READS = 1;
export const STORES = 2;
export const TESTS = 3;
export const MODIFIES = 4;

function accessOf(operation: number): number {
  if (operation === 0x34 || operation === 0x35) return MODIFIES;
  if (operation === 0x36 || (operation & 0x1f8) === 0x70) return operation === 0x76 ? NOTHING : STORES;
  if ((operation & 7) !== 6) return NOTHING;
  if (operation >= AFTER_CB) return (operation & 0xc0) === 0x40 ? TESTS : MODIFIES;
  return operation >= 0x40 && operation < 0xc0 ? READS : NOTHING;
}

const CONDITION_FLAGS = [ZERO, CARRY, PARITY, SIGN];
export const TABLES = {
  pairs: PAIRS,
  r: BYTES,
  szxy: SZXY,
  szxyp: SZXYP,
  hvc: HVC,
  incFlags: INC_FLAGS,
  decFlags: DEC_FLAGS,
  accesses: Uint8Array.from({ length: 2 * AFTER_CB }, (_, operation) => accessOf(operation)),
  /** 1 if a condition is met, by its field and then F. */
  met: Uint8Array.from({ length: 0x800 }, (_, at) =>
    Number(Math.sign(at & CONDITION_FLAGS[at >> 9]) === (at >> 8) % 2),
  ),
  leaked: Uint8Array.from({ length: 0x10 }, (_, sum) => leakedFlags(sum)),
  /** A copy of the board's, with room for more than a frame. */
  stalls: new Uint8Array(0x12000),
};
