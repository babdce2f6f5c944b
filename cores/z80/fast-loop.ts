// The Z80's fast loop, of which ../fast-loops.ts says more. It runs programs that lie in uncontended memory.
import { BOARD, type Bus, OFFSET, PAGE_SIZE, WRITES } from "../bus.ts";
import { TIME_BITS } from "../fast-loops.ts";
import { FAST_MAP } from "../fast-map.ts";
import { ALTERNATE, Byte, Pair } from "./fast-registers.ts";
import { AFTER_CB, MODIFIES, NOTHING, STORES, TABLES, TESTS } from "./fast-tables.ts";
import { CARRY, HALF, PARITY, SIGN, SUBTRACT, XY, ZERO } from "./flags.ts";

/** Makes a write cycle for real, from `now`, and says in `RUN` whether it left all as it was. Returns its end. */
type BoardWrite = (address: number, value: number, now: number) => number;

export const RUN = { mayGoOn: true };
/** Added to the address of a port. */
export const PORT = 0x10000;

const NO_ADDRESS = -1;
const ON_BOARD = -2;
const KEPT_BY_ROTATES = SIGN | ZERO | PARITY;
/** A delay loop is DEC r, and JR NZ back to it. These are the jump's bytes. */
const DELAY_JUMP = 0xfd20;
export const DELAY_TICKS = 16;

/**
 * Times are in T-states from the start of the stalls. A contended page's entry is negative, so `page >> 31` is a mask
 * for them. Instructions that start before `boardEnd` may write to the board, by a parameter so that the engine does
 * not compile the board into the loop. Returns the time at which it stopped.
 */
export function loop({ memory, view }: Bus, start: number, end: number, boardEnd: number, write: BoardWrite): number {
  const { pages, marks, margins } = FAST_MAP;
  const { pairs, r, szxy, szxyp, hvc, incFlags, decFlags, accesses, met, leaked, stalls } = TABLES;
  const { A, B, F } = Byte;
  const { DE, HL, FA, SP, MEMPTR, Q, R } = Pair;
  let pc = pairs[Pair.PC];
  let now = start | 0;
  // It is assigned to below, so the engine would check its type before every instruction.
  end |= 0;

  stretches: while (now < end) {
    const programPage = pages[(pc >> 8) & 0xff];
    if (programPage < 0 || marks[pc & 0xffff] !== 0) break;
    const isAtEdge = (pc & 0xff) > 0xfb;
    if (isAtEdge && (pc > 0xff00 || pages[(pc >> 8) + 1] !== programPage + PAGE_SIZE)) break;
    const program = (programPage - (pc & 0xff00)) | 0;
    const first = (pc & 0xff00) | (margins[pc & 0xffff] & 0xff);
    const last = (pc & 0xff00) | Math.min(0xff - (margins[pc & 0xffff] >> 8), isAtEdge ? 0xff : 0xfb);
    let q = pairs[Q];
    let fetches = pairs[R];

    do {
      pc &= 0xffff;
      now &= TIME_BITS;
      fetches &= 0xffff;
      pairs[Q] = q;
      pairs[R] = fetches++;
      q = 0;
      const code = view.getInt32((program + pc) | 0, true);
      /** What is left to do after the first switch: an operation on `value`, or on the byte at `address`. */
      let operation = code & 0xff;
      let value = 0;
      let address = NO_ADDRESS;
      let length = 1;
      let ticks = 4;
      let page: number;
      let at: number;
      let sum: number;

      // prettier-ignore
      switch (operation) {
        /* NOP       */ case 0x00: pc++; now += 4; continue;
        /* LD r,r'   */
        case 0x40: case 0x41: case 0x42: case 0x43: case 0x44: case 0x45: case 0x47: case 0x48: case 0x49:
        case 0x4a: case 0x4b: case 0x4c: case 0x4d: case 0x4f: case 0x50: case 0x51: case 0x52: case 0x53:
        case 0x54: case 0x55: case 0x57: case 0x58: case 0x59: case 0x5a: case 0x5b: case 0x5c: case 0x5d:
        case 0x5f: case 0x60: case 0x61: case 0x62: case 0x63: case 0x64: case 0x65: case 0x67: case 0x68:
        case 0x69: case 0x6a: case 0x6b: case 0x6c: case 0x6d: case 0x6f: case 0x78: case 0x79: case 0x7a:
        case 0x7b: case 0x7c: case 0x7d: case 0x7f:
          r[((code >> 3) & 7) ^ 1] = r[(code & 7) ^ 1]; pc++; now += 4; continue;
        /* LD r,n    */ case 0x06: case 0x0e: case 0x16: case 0x1e: case 0x26: case 0x2e: case 0x3e:
          r[((code >> 3) & 7) ^ 1] = code >> 8; pc += 2; now += 7; continue;
        /* INC r     */ case 0x04: case 0x0c: case 0x14: case 0x1c: case 0x24: case 0x2c: case 0x3c:
          r[F] = q = (r[F] & CARRY) | incFlags[++r[((code >> 3) & 7) ^ 1] & 0xff]; pc++; now += 4; continue;
        /* DEC r     */ case 0x05: case 0x0d: case 0x15: case 0x1d: case 0x25: case 0x2d: case 0x3d:
          r[F] = q = (r[F] & CARRY) | decFlags[--r[((code >> 3) & 7) ^ 1] & 0xff]; pc++; now += 4; continue;
        /* LD rr,nn  */ case 0x01: case 0x11: case 0x21: pairs[(code >> 4) & 3] = code >> 8; pc += 3; now += 10; continue;
        /* INC rr    */ case 0x03: case 0x13: case 0x23: pairs[(code >> 4) & 3]++; pc++; now += 6; continue;
        /* DEC rr    */ case 0x0b: case 0x1b: case 0x2b: pairs[(code >> 4) & 3]--; pc++; now += 6; continue;
        /* LD SP,HL  */ case 0xf9: pairs[SP] = pairs[HL]; pc++; now += 6; continue;
        /* EX DE,HL  */ case 0xeb: sum = pairs[DE]; pairs[DE] = pairs[HL]; pairs[HL] = sum; pc++; now += 4; continue;
        /* EX AF,AF' */ case 0x08: sum = pairs[FA]; pairs[FA] = pairs[ALTERNATE + FA]; pairs[ALTERNATE + FA] = sum; pc++; now += 4; continue;
        /* EXX       */ case 0xd9:
          sum = pairs[Pair.BC]; pairs[Pair.BC] = pairs[ALTERNATE + Pair.BC]; pairs[ALTERNATE + Pair.BC] = sum;
          sum = pairs[DE]; pairs[DE] = pairs[ALTERNATE + DE]; pairs[ALTERNATE + DE] = sum;
          sum = pairs[HL]; pairs[HL] = pairs[ALTERNATE + HL]; pairs[ALTERNATE + HL] = sum;
          pc++; now += 4; continue;
        /* RLCA, RLA */ case 0x07: case 0x17:
          sum = (r[A] << 1) | (code & 0x10 ? r[F] & CARRY : r[A] >> 7);
          r[A] = sum;
          r[F] = q = (r[F] & KEPT_BY_ROTATES) | (sum & XY) | (sum >> 8);
          pc++; now += 4; continue;
        /* RRCA, RRA */ case 0x0f: case 0x1f:
          sum = r[A] | ((code & 0x10 ? r[F] : r[A]) << 8);
          r[A] = sum >> 1;
          r[F] = q = (r[F] & KEPT_BY_ROTATES) | ((sum >> 1) & XY) | (sum & CARRY);
          pc++; now += 4; continue;
        /* CPL       */ case 0x2f: r[F] = q = (r[F] & ~XY) | ((r[A] ^= 0xff) & XY) | HALF | SUBTRACT; pc++; now += 4; continue;
        /* SCF, CCF  */ case 0x37: case 0x3f:
          r[F] = q = (r[F] & KEPT_BY_ROTATES) | (((pairs[Q] ^ r[F]) | r[A]) & XY) | (r[F] & (code >> 3) & CARRY ? HALF : CARRY);
          pc++; now += 4; continue;
        /* ADD HL,rr */ case 0x09: case 0x19: case 0x29:
          sum = pairs[HL] + (value = pairs[(code >> 4) & 3]);
          r[F] = q = (r[F] & KEPT_BY_ROTATES) | ((sum >> 8) & XY) | (hvc[(pairs[HL] ^ value ^ sum) >> 8] & (HALF | CARRY));
          pairs[MEMPTR] = pairs[HL] + 1;
          pairs[HL] = sum;
          pc++; now += 11; continue;

        /* OUT (n),A */ case 0xd3:
          if (now >= boardEnd) break stretches;
          pairs[MEMPTR] = (r[A] << 8) | (((code >> 8) + 1) & 0xff);
          now = write(PORT | (r[A] << 8) | ((code >> 8) & 0xff), r[A], now + 7) | 0;
          end = RUN.mayGoOn ? end : 0;
          pc += 2; continue;

        /* JR e      */ case 0x18: pairs[MEMPTR] = pc = (pc + 2 + ((code << 16) >> 24)) & 0xffff; now += 12; continue;
        /* DJNZ e    */ case 0x10:
          if (--r[B] === 0) { pc += 2; now += 8; continue; }
          pairs[MEMPTR] = pc = (pc + 2 + ((code << 16) >> 24)) & 0xffff; now += 13; continue;
        /* JR cc,e   */ case 0x20: case 0x28: case 0x30: case 0x38:
          if (met[((code & 0x18) << 5) | r[F]] === 0) { pc += 2; now += 7; continue; }
          if ((code & 0xffff) === DELAY_JUMP && pc > first) {
            // All but the last turn of a delay loop are passed over. That one sets the flags.
            const body = memory[program + pc - 1];
            const counter = ((body >> 3) & 7) ^ 1;
            const turns = Math.min(r[counter], ((end - now) / DELAY_TICKS) | 0) - 1;
            if ((body & 0xc7) === 0x05 && counter !== F && turns > 0) {
              r[counter] -= turns;
              now += turns * DELAY_TICKS;
              fetches += 2 * turns;
            }
          }
          pairs[MEMPTR] = pc = (pc + 2 + ((code << 16) >> 24)) & 0xffff; now += 12; continue;
        /* JP (HL)   */ case 0xe9: pc = pairs[HL]; now += 4; continue;
        /* JP nn     */ case 0xc3: pairs[MEMPTR] = pc = (code >> 8) & 0xffff; now += 10; continue;
        /* JP cc,nn  */ case 0xc2: case 0xca: case 0xd2: case 0xda: case 0xe2: case 0xea: case 0xf2: case 0xfa:
          pairs[MEMPTR] = code >> 8;
          pc = met[((code & 0x38) << 5) | r[F]] === 0 ? pc + 3 : (code >> 8) & 0xffff; now += 10; continue;

        /* CALL      */ case 0xcd: case 0xc4: case 0xcc: case 0xd4: case 0xdc: case 0xe4: case 0xec: case 0xf4: case 0xfc:
        /* RST       */ case 0xc7: case 0xcf: case 0xd7: case 0xdf: case 0xe7: case 0xef: case 0xf7: case 0xff:
        /* PUSH      */ case 0xc5: case 0xd5: case 0xe5: case 0xf5:
          if ((code & 1) === 0 && met[((code & 0x38) << 5) | r[F]] === 0) { pairs[MEMPTR] = code >> 8; pc += 3; now += 10; continue; }
          address = (pairs[SP] - 2) & 0xffff;
          page = pages[WRITES + (address >> 8)];
          if (page === BOARD || (address & 0xff) === 0xff) break stretches;
          if ((code & 0x0f) === 0x05) {
            value = operation === 0xf5 ? (r[A] << 8) | r[F] : pairs[(code >> 4) & 3];
            pc++; now += 5;
          } else if (code & 0x02) {
            value = pc + 1;
            pairs[MEMPTR] = pc = code & 0x38; now += 5;
          } else {
            value = pc + 3;
            pairs[MEMPTR] = pc = (code >> 8) & 0xffff; now += 11;
          }
          pairs[SP] = address;
          view.setUint16((page & OFFSET) | (address & 0xff), value, true);
          if (page < 0) { now += stalls[now]; now += stalls[now + 3]; }
          now += 6; continue;
        /* RET       */ case 0xc9: case 0xc0: case 0xc8: case 0xd0: case 0xd8: case 0xe0: case 0xe8: case 0xf0: case 0xf8:
        /* POP       */ case 0xc1: case 0xd1: case 0xe1: case 0xf1:
          if ((code & 1) === 0 && met[((code & 0x38) << 5) | r[F]] === 0) { pc++; now += 5; continue; }
          address = pairs[SP];
          page = pages[address >> 8];
          if (page === BOARD || (address & 0xff) === 0xff) break stretches;
          value = view.getUint16((page & OFFSET) | (address & 0xff), true);
          pairs[SP] = address + 2;
          if ((code & 0x0f) !== 0x01) pairs[MEMPTR] = pc = value;
          else { pairs[(code >> 4) & 3] = operation === 0xf1 ? (value << 8) | (value >> 8) : value; pc++; }
          now += 5 - (code & 1);
          if (page < 0) { now += stalls[now]; now += stalls[now + 3]; }
          now += 6; continue;
        /* EX (SP),HL */ case 0xe3:
          address = pairs[SP];
          page = pages[address >> 8];
          if (page < 0 || page !== pages[WRITES + (address >> 8)] || (address & 0xff) === 0xff) break stretches;
          pairs[MEMPTR] = view.getUint16(page | (address & 0xff), true);
          view.setUint16(page | (address & 0xff), pairs[HL], true);
          pairs[HL] = pairs[MEMPTR];
          pc++; now += 19; continue;

        /* LD between A and (BC), (DE) or (nn) */ case 0x02: case 0x0a: case 0x12: case 0x1a: case 0x32: case 0x3a:
          address = code & 0x20 ? (code >> 8) & 0xffff : pairs[(code >> 4) & 1];
          page = pages[(code & 0x08 ? 0 : WRITES) + (address >> 8)];
          if (page === BOARD && (code & 0x08 || now >= boardEnd)) break stretches;
          at = (page & OFFSET) | (address & 0xff);
          pairs[MEMPTR] = code & 0x08 ? address + 1 : (r[A] << 8) | ((address + 1) & 0xff);
          if (code & 0x20) { pc += 3; now += 10; } else { pc++; now += 4; }
          if (page === BOARD) { now = write(address, r[A], now) | 0; end = RUN.mayGoOn ? end : 0; continue; }
          if (code & 0x08) r[A] = memory[at]; else memory[at] = r[A];
          now += 3 + (stalls[now] & (page >> 31)); continue;
        /* LD between HL and (nn), and after ED the other pairs, ADC HL,rr, SBC HL,rr and LDI */ case 0x22: case 0x2a: case 0xed: {
          const isPrefixed = operation === 0xed;
          const rest = isPrefixed ? code >> 8 : code;
          const pair = (rest & 0x30) === 0x30 ? SP : (rest >> 4) & 3;
          if (isPrefixed && (rest & 0xc7) === 0x42) {
            const subtracts = (rest & 0x08) === 0;
            value = pairs[pair];
            sum = subtracts ? pairs[HL] - value - (r[F] & CARRY) : pairs[HL] + value + (r[F] & CARRY);
            q = ((sum & 0xffff) === 0 ? ZERO : (sum >> 8) & (SIGN | XY)) | (subtracts ? SUBTRACT : 0);
            r[F] = q |= hvc[((pairs[HL] ^ value ^ sum) >> 8) & 0x1ff];
            pairs[MEMPTR] = pairs[HL] + 1;
            pairs[HL] = sum;
            fetches++; pc += 2; now += 15; continue;
          }
          if (isPrefixed && (rest & 0xff) === 0xa0) {
            const source = pages[pairs[HL] >> 8];
            address = pairs[DE];
            page = pages[WRITES + (address >> 8)];
            if (source === BOARD || pages[address >> 8] === BOARD || (page === BOARD && now >= boardEnd)) break stretches;
            const shared = pages[address >> 8] >> 31;
            value = memory[(source & OFFSET) | (pairs[HL]++ & 0xff)];
            now += 11 + (stalls[now + 8] & (source >> 31));
            if (page === BOARD) { now = write(address, value, now) | 0; end = RUN.mayGoOn ? end : 0; }
            else { memory[(page & OFFSET) | (address & 0xff)] = value; now += 3 + (stalls[now] & shared); }
            now += 1 + (stalls[now] & shared);
            now += 1 + (stalls[now] & shared);
            pairs[DE]++;
            r[F] = q = (r[F] & (SIGN | ZERO | CARRY)) | leaked[(value + r[A]) & 0x0f] | (--pairs[Pair.BC] === 0 ? 0 : PARITY);
            fetches++; pc += 2; continue;
          }
          address = (rest >> 8) & 0xffff;
          page = pages[(rest & 0x08 ? 0 : WRITES) + (address >> 8)];
          if (page === BOARD || (address & 0xff) === 0xff || (isPrefixed && (rest & 0xc7) !== 0x43)) break stretches;
          if (rest & 0x08) pairs[pair] = view.getUint16((page & OFFSET) | (address & 0xff), true);
          else view.setUint16((page & OFFSET) | (address & 0xff), pairs[pair], true);
          pairs[MEMPTR] = address + 1;
          if (isPrefixed) { fetches++; pc += 4; now += 14; } else { pc += 3; now += 10; }
          if (page < 0) { now += stalls[now]; now += stalls[now + 3]; }
          now += 6; continue;
        }

        /* Arithmetic with n */ case 0xc6: case 0xce: case 0xd6: case 0xde: case 0xe6: case 0xee: case 0xf6: case 0xfe:
          operation -= 0x40; value = (code >> 8) & 0xff; length = 2; ticks = 7; break;
        /* LD (HL),n */ case 0x36: operation = 0x70; address = pairs[HL]; value = code >> 8; length = 2; ticks = 7; break;
        /* CB        */ case 0xcb:
          operation = AFTER_CB | ((code >> 8) & 0xff);
          if ((operation & 7) === 6) address = pairs[HL];
          value = r[(operation & 7) ^ 1];
          fetches++; length = 2; ticks = 8; break;
        /* DD, FD    */ case 0xdd: case 0xfd: {
          const index = Pair.IX + ((code >> 5) & 1);
          operation = (code >> 8) & 0xff;
          fetches++;
          if (operation === 0x23 || operation === 0x2b) { pairs[index] += operation & 0x08 ? -1 : 1; pc += 2; now += 10; continue; }
          if (operation === 0x21) { pairs[index] = code >> 16; pc += 4; now += 14; continue; }
          if (operation === 0xe1 || operation === 0xe5) {
            const pushes = operation === 0xe5;
            address = (pairs[SP] - (pushes ? 2 : 0)) & 0xffff;
            page = pages[(pushes ? WRITES : 0) + (address >> 8)];
            if (page < 0 || (address & 0xff) === 0xff) break stretches;
            if (pushes) view.setUint16(page | (address & 0xff), pairs[index], true);
            else pairs[index] = view.getUint16(page | (address & 0xff), true);
            pairs[SP] = pushes ? address : address + 2;
            pc += 2; now += pushes ? 15 : 14; continue;
          }
          address = (pairs[index] + ((code << 8) >> 24)) & 0xffff;
          value = operation === 0x36 ? code >> 24 : r[(operation & 7) ^ 1];
          length = operation === 0x36 || operation === 0xcb ? 4 : 3;
          operation = operation === 0x36 ? 0x70 : operation === 0xcb ? AFTER_CB | (code >>> 24) : operation;
          if (accesses[operation] === NOTHING) break stretches;
          ticks = 16; break;
        }
        default:
          value = r[(code & 7) ^ 1];
          if (accesses[operation] !== NOTHING) address = pairs[HL];
          else if ((code & 0xc0) !== 0x80) break stretches;
      }

      at = NO_ADDRESS;
      if (address === NO_ADDRESS) now += ticks;
      else {
        const access = accesses[operation & 0x1ff];
        const writes = access === STORES || access === MODIFIES;
        const written = pages[WRITES + (address >> 8)];
        page = access === STORES ? written : pages[address >> 8];
        if (page === BOARD && access !== STORES) break stretches;
        if (writes && (written === BOARD ? now >= boardEnd : written !== page)) break stretches;
        at = (page & OFFSET) | (address & 0xff);
        if (length > 2) pairs[MEMPTR] = address;
        now += ticks;
        if (access !== STORES) {
          value = memory[at];
          now += 3 + (stalls[now] & (page >> 31));
        }
        if (access >= TESTS) now += 1 + (stalls[now] & (page >> 31));
        if (writes && written === BOARD) at = ON_BOARD;
        else if (writes) now += 3 + (stalls[now] & (page >> 31));
      }
      pc += length;

      // In octal, an opcode's last digit names its operand and the rest its operation.
      // prettier-ignore
      switch (operation >> 3) {
        /* LD r,    */ case 0o10: case 0o11: case 0o12: case 0o13: case 0o14: case 0o15: case 0o17:
          r[((operation >> 3) & 7) ^ 1] = value; continue;
        /* LD (HL), */ case 0o16: break;
        /* INC, DEC */ case 0o06:
          value = (operation & 1 ? value - 1 : value + 1) & 0xff;
          r[F] = q = (r[F] & CARRY) | (operation & 1 ? decFlags[value] : incFlags[value]); break;
        /* ADD, ADC */ case 0o20: case 0o21:
          sum = r[A] + value + (r[F] & (operation >> 3) & CARRY);
          r[F] = q = szxy[sum & 0xff] | hvc[r[A] ^ value ^ sum];
          r[A] = sum; continue;
        /* SUB, SBC */ case 0o22: case 0o23:
          sum = r[A] - value - (r[F] & (operation >> 3) & CARRY);
          r[F] = q = szxy[sum & 0xff] | hvc[(r[A] ^ value ^ sum) & 0x1ff] | SUBTRACT;
          r[A] = sum; continue;
        /* AND      */ case 0o24: r[F] = q = szxyp[(r[A] &= value)] | HALF; continue;
        /* XOR      */ case 0o25: r[F] = q = szxyp[(r[A] ^= value)]; continue;
        /* OR       */ case 0o26: r[F] = q = szxyp[(r[A] |= value)]; continue;
        /* CP       */ case 0o27:
          sum = r[A] - value;
          r[F] = q = (szxy[sum & 0xff] & ~XY) | (value & XY) | hvc[(r[A] ^ value ^ sum) & 0x1ff] | SUBTRACT; continue;
        /* RLC      */ case 0o40: r[F] = q = (value >> 7) | szxyp[(value = ((value << 1) | (value >> 7)) & 0xff)]; break;
        /* RRC      */ case 0o41: r[F] = q = (value & 1) | szxyp[(value = ((value >> 1) | (value << 7)) & 0xff)]; break;
        /* RL       */ case 0o42: r[F] = q = (value >> 7) | szxyp[(value = ((value << 1) | (r[F] & CARRY)) & 0xff)]; break;
        /* RR       */ case 0o43: r[F] = q = (value & 1) | szxyp[(value = ((value >> 1) | (r[F] << 7)) & 0xff)]; break;
        /* SLA      */ case 0o44: r[F] = q = (value >> 7) | szxyp[(value = (value << 1) & 0xff)]; break;
        /* SRA      */ case 0o45: r[F] = q = (value & 1) | szxyp[(value = (value >> 1) | (value & 0x80))]; break;
        /* SLL      */ case 0o46: r[F] = q = (value >> 7) | szxyp[(value = ((value << 1) | 1) & 0xff)]; break;
        /* SRL      */ case 0o47: r[F] = q = (value & 1) | szxyp[(value >>= 1)]; break;
        /* BIT      */ case 0o50: case 0o51: case 0o52: case 0o53: case 0o54: case 0o55: case 0o56: case 0o57:
          q = (szxyp[value & (1 << ((operation >> 3) & 7))] & ~XY) | ((at === NO_ADDRESS ? value : pairs[MEMPTR] >> 8) & XY);
          r[F] = q |= (r[F] & CARRY) | HALF; continue;
        /* RES, SET */ default:
          value = operation & 0x40 ? value | (1 << ((operation >> 3) & 7)) : value & ~(1 << ((operation >> 3) & 7));
      }
      if (at === NO_ADDRESS) r[(operation & 7) ^ 1] = value;
      else if (at !== ON_BOARD) memory[at] = value;
      else {
        now = write(address, value & 0xff, now) | 0;
        end = RUN.mayGoOn ? end : 0;
      }
    } while (pc >= first && pc <= last && now < end);
    pairs[Q] = q;
    pairs[R] = fetches;
  }
  pairs[Pair.PC] = pc;
  return now;
}
