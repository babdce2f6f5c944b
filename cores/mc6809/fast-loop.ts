// The 6809's fast loop, of which ../fast-loops.ts says more.
import { BOARD, type Bus, PAGE_SIZE, WRITES } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { DATA, rehearse } from "../fast-loops.ts";
import { FAST_MAP, selectMap } from "../fast-map.ts";
import type { Watchpoints } from "../watchpoints.ts";
import { Byte, FORMS, INDEXING, Mode, NZC, NZV, NZVC, Op, STACKED_ROW, TABLES, Word, WORDS } from "./fast-forms.ts";
import { CARRY, HALF_CARRY, NEGATIVE, ZERO } from "./flags.ts";
import type { Mc6809 } from "./mc6809.ts";

/** Carries that set C and clear V. */
const CARRY_ALONE = 0x180;
/** Postbytes of TFR. Its codes for D, X, Y, U and S are their places among the words. */
const A_TO_B = 0x89;
const B_TO_A = 0x98;
/** The loop leaves out a push or pull of CC or DP. */
const CC_OR_DP = 0x09;
const PULLS_PC = 0x80;

/**
 * Runs towards the clock's deadline, and stops before a marked address. No interrupt may be due, and dead cycles must
 * be plain. False if it ran nothing.
 */
export function runFast(cpu: Mc6809, watchpoints: Watchpoints): boolean {
  const { bus } = cpu;
  const { clock, accessTicks } = bus;
  const words = WORDS;
  selectMap(bus, watchpoints);
  words[Word.D] = cpu.d;
  words[Word.X] = cpu.x;
  words[Word.Y] = cpu.y;
  words[Word.U] = cpu.u;
  words[Word.S] = cpu.s;
  words[Word.PC] = cpu.pc;
  words[Word.CC] = cpu.cc;
  const cycles = loop(bus, cpu.dp, clock.cyclesToRun(clock.now, NEVER, accessTicks));
  if (cycles === 0) return false;
  clock.now += cycles * accessTicks;
  cpu.d = words[Word.D];
  cpu.x = words[Word.X];
  cpu.y = words[Word.Y];
  cpu.u = words[Word.U];
  cpu.s = words[Word.S];
  cpu.pc = words[Word.PC];
  cpu.cc = words[Word.CC];
  return true;
}

/** Every opcode, and then every postbyte of TFR, PSHS, PULS and an indexed LDA. */
const REHEARSED = [[], [0x10], [0x1f], [0x34], [0x35], [0xa6]].map((start) => [DATA.plain, ...start]);

export function rehearseLoop(): void {
  rehearse(REHEARSED, (bus) => (pc, data) => {
    WORDS.fill(data, Word.D, Word.N);
    WORDS[Word.PC] = pc;
    loop(bus, 0, 1);
  });
}

/** Returns how many cycles it ran for. */
function loop({ memory, view }: Bus, dp: number, end: number): number {
  const { pages, marks, margins } = FAST_MAP;
  const { op, mode, length, cycles: cyclesOf, to, left, right, flags, reads, stores, wide, constant } = FORMS;
  const { offset, byte, word, step, extraLength, extraCycles } = INDEXING;
  const { words, bytes, stacked, nz, hvc } = TABLES;
  /** Negative unless the direct page is plain memory. If it is not, the cases that use it give way to the tables. */
  const direct = pages[dp & 0xff] === pages[WRITES + (dp & 0xff)] ? pages[dp & 0xff] : BOARD;
  let pc = words[Word.PC];
  let cc = words[Word.CC];
  let now = 0;

  stretches: while (now < end) {
    // Even the bytes that the longest instruction looks ahead at must be in the page, or in one that follows on.
    const programPage = pages[(pc >> 8) & 0xff];
    if (programPage < 0 || marks[pc & 0xffff] !== 0) break;
    if ((pc & 0xff) > 0xfa && (pc > 0xff00 || pages[(pc >> 8) + 1] !== programPage + PAGE_SIZE)) break;
    const program = (programPage - (pc & 0xff00)) | 0;
    const first = (pc & 0xff00) | (margins[pc & 0xffff] & 0xff);
    const last = (pc & 0xff00) | Math.min(0xff - (margins[pc & 0xffff] >> 8), 0xfa);

    do {
      let code = view.getInt32((program + pc) | 0);
      let opcode = code >>> 24;
      let postbyte = (code >> 16) & 0xff;
      let value: number;
      let sum: number;

      // The place of A is 1 and that of B is 0, which is bit 6 of the opcode flipped, or bit 4 in rows 4 and 5.
      // prettier-ignore
      switch (opcode) {
        /* LDA, LDB #   */ case 0x86: case 0xc6:
          cc = (cc & ~NZV) | nz[(bytes[(~opcode >> 6) & 1] = postbyte)]; pc += 2; now += 2; continue;
        /* LDA, LDB dir */ case 0x96: case 0xd6:
          if (direct < 0) break;
          cc = (cc & ~NZV) | nz[(bytes[(~opcode >> 6) & 1] = memory[direct | postbyte])]; pc += 2; now += 4; continue;
        /* STA, STB dir */ case 0x97: case 0xd7:
          if (direct < 0) break;
          cc = (cc & ~NZV) | nz[(memory[direct | postbyte] = bytes[(~opcode >> 6) & 1])]; pc += 2; now += 4; continue;
        /* ADCA, ADDA dir */ case 0x99: case 0x9b:
          if (direct < 0) break;
          sum = bytes[Byte.A] + (value = memory[direct | postbyte]) + (cc & ~(opcode >> 1) & CARRY);
          cc = (cc & ~(NZVC | HALF_CARRY)) | nz[sum & 0xff] | hvc[bytes[Byte.A] ^ value ^ sum];
          bytes[Byte.A] = sum; pc += 2; now += 4; continue;
        /* ASL, ROL dir */ case 0x08: case 0x09:
          if (direct < 0) break;
          sum = (memory[direct | postbyte] << 1) | (cc & opcode & CARRY);
          cc = (cc & ~NZVC) | nz[sum & 0xff] | (hvc[sum] & NZVC);
          memory[direct | postbyte] = sum; pc += 2; now += 6; continue;
        /* LSR, ROR dir */ case 0x04: case 0x06:
          if (direct < 0) break;
          sum = memory[direct | postbyte] | ((cc & (opcode >> 1) & CARRY) << 8);
          cc = (cc & ~NZC) | nz[(memory[direct | postbyte] = sum >> 1)] | (sum & CARRY); pc += 2; now += 6; continue;
        /* LSR, ROR A, B */ case 0x44: case 0x46: case 0x54: case 0x56:
          sum = bytes[(~opcode >> 4) & 1] | ((cc & (opcode >> 1) & CARRY) << 8);
          cc = (cc & ~NZC) | nz[(bytes[(~opcode >> 4) & 1] = sum >> 1)] | (sum & CARRY); pc++; now += 2; continue;
        /* CLRA, CLRB   */ case 0x4f: case 0x5f: bytes[(~opcode >> 4) & 1] = 0; cc = (cc & ~NZVC) | ZERO; pc++; now += 2; continue;
        /* ABX          */ case 0x3a: words[Word.X] += bytes[Byte.B]; pc++; now += 3; continue;
        /* Branches     */ case 0x20: case 0x21: case 0x22: case 0x23: case 0x24: case 0x25: case 0x26: case 0x27:
        case 0x28: case 0x29: case 0x2a: case 0x2b: case 0x2c: case 0x2d: case 0x2e: case 0x2f:
          pc += 2; now += 3;
          if ((constant[opcode] >> (cc & NZVC)) & 1) pc = (pc + ((code << 8) >> 24)) & 0xffff;
          continue;
        /* TFR */ case 0x1f:
          if (postbyte >> 4 <= Word.S && (postbyte & 0x0f) <= Word.S) words[postbyte & 0x0f] = words[postbyte >> 4];
          else if (postbyte === A_TO_B) bytes[Byte.B] = bytes[Byte.A];
          else if (postbyte === B_TO_A) bytes[Byte.A] = bytes[Byte.B];
          else break stretches;
          pc += 2; now += 6; continue;
        /* RTS */ case 0x39: {
          const source = pages[words[Word.S] >> 8] | (words[Word.S] & 0xff);
          if (source < 0 || (source & 0xff) === 0xff) break stretches;
          pc = view.getUint16(source);
          words[Word.S] += 2; now += 5; continue;
        }
        /* PSHS */ case 0x34: {
          const s = words[Word.S];
          const row = postbyte * STACKED_ROW;
          const count = stacked[row];
          let target = pages[WRITES + (s >> 8)] | (s & 0xff);
          if ((target | pages[s >> 8]) < 0 || (s & 0xff) < count || postbyte & CC_OR_DP) break stretches;
          words[Word.PC] = pc += 2;
          words[Word.S] = s - count;
          for (let index = count; index > 0; index--) memory[--target] = bytes[stacked[row + index]];
          now += 5 + count; continue;
        }
        /* PULS */ case 0x35: {
          const s = words[Word.S];
          const row = postbyte * STACKED_ROW;
          const count = stacked[row];
          let source = pages[s >> 8] | (s & 0xff);
          if (source < 0 || (s & 0xff) + count > 0xff || postbyte & CC_OR_DP) break stretches;
          if (postbyte & PULLS_PC && pages[memory[source + count - 2]] === BOARD) break stretches;
          words[Word.PC] = pc + 2;
          words[Word.S] = s + count;
          for (let index = 1; index <= count; index++) bytes[stacked[row + index]] = memory[source++];
          pc = words[Word.PC]; now += 5 + count; continue;
        }
        /* Prefixes */ case 0x10: case 0x11:
          opcode = ((opcode - 0x0f) << 8) | postbyte;
          code = view.getInt32(program + pc + 1);
          postbyte = (code >> 16) & 0xff;
      }

      bytes[Byte.N] = postbyte;
      let next = (pc + length[opcode]) | 0;
      let cycles = cyclesOf[opcode];
      let address = 0;
      let target = 0;

      if (mode[opcode] !== Mode.Inherent) {
        const register = Word.X + ((postbyte >> 5) & 3);
        let stepped = 0;
        if (mode[opcode] === Mode.Direct) address = (dp << 8) | postbyte;
        else if (mode[opcode] === Mode.Indexed) {
          if (extraCycles[postbyte] === 0) break stretches;
          if (extraLength[postbyte] !== 0) words[Word.Offset] = code;
          const added = offset[postbyte] + ((bytes[byte[postbyte]] << 24) >> 24) + words[word[postbyte]];
          address = (words[register] + added) & 0xffff;
          stepped = step[postbyte];
          next = (next + extraLength[postbyte]) | 0;
          cycles = (cycles + extraCycles[postbyte]) | 0;
        } else if (mode[opcode] === Mode.Relative) address = (next + ((postbyte << 24) >> 24)) & 0xffff;
        else {
          address = words[Word.M] = (code >> 8) & 0xffff;
          if (mode[opcode] === Mode.LongRelative) address = (next + address) & 0xffff;
        }

        if (reads[opcode] !== 0) {
          const page = pages[address >> 8];
          if (page < 0 || (address & 0xff) + wide[opcode] > 0xff) break stretches;
          const source = page | (address & 0xff);
          words[Word.M] = (memory[source] << 8) | memory[(source + wide[opcode]) | 0];
        }
        if (stores[opcode] !== 0) {
          target = pages[WRITES + (address >> 8)] | (address & 0xff);
          if (target < 0) break stretches;
        }
        if (stepped !== 0) {
          // A call may yet find that it cannot push.
          if (op[opcode] === Op.Jsr) break stretches;
          words[register] += stepped;
        }
      }

      if (flags[opcode] !== 0) {
        const one = bytes[left[opcode]];
        const other = bytes[right[opcode]];
        let result = other;
        let carries = 0;
        // prettier-ignore
        switch (op[opcode]) {
          case Op.Move: break;
          case Op.Add:  result = one + other + (cc & constant[opcode]); carries = one ^ other ^ result; break;
          case Op.Sub:  result = one - other - (cc & constant[opcode]); carries = one ^ other ^ result; break;
          case Op.And:  result = one & other; break;
          case Op.Eor:  result = one ^ other; break;
          case Op.Or:   result = one | other; break;
          case Op.Com:  result = ~one; carries = CARRY_ALONE; break;
          case Op.ShiftRight:
            result = (one >> 1) | ((one | (cc << 8)) & constant[opcode] ? 0x80 : 0);
            carries = one << 8;
            break;
        }
        bytes[to[opcode]] = result;
        cc ^= (cc ^ (nz[result & 0xff] | hvc[carries & 0x1ff])) & flags[opcode];
      } else {
        const s = words[Word.S];
        switch (op[opcode]) {
          case Op.Unknown:
            break stretches;
          case Op.Move16: {
            const value = (words[to[opcode]] = words[right[opcode]]);
            cc = (cc & ~NZV) | (value === 0 ? ZERO : (value >> 12) & NEGATIVE);
            break;
          }
          case Op.Add16:
          case Op.Sub16: {
            const one = words[left[opcode]];
            const other = words[right[opcode]];
            const total = (words[to[opcode]] = op[opcode] === Op.Add16 ? one + other : one - other);
            const signAndZero = (total & 0xffff) === 0 ? ZERO : (total >> 12) & NEGATIVE;
            cc = (cc & ~NZVC) | signAndZero | (hvc[((one ^ other ^ total) >> 8) & 0x1ff] & NZVC);
            break;
          }
          case Op.Lea:
            words[to[opcode]] = address;
            cc = address === 0 ? cc | constant[opcode] : cc & ~constant[opcode];
            break;
          case Op.LongBranch:
            if (((constant[opcode] >> (cc & NZVC)) & 1) === 0) break;
            next = address;
            cycles++;
            break;
          case Op.Jmp:
            next = address;
            break;
          case Op.Jsr:
            target = pages[WRITES + (s >> 8)] | (s & 0xff);
            if (target < 0 || (s & 0xff) < 2) break stretches;
            memory[target - 1] = next;
            memory[target - 2] = next >> 8;
            words[Word.S] = s - 2;
            next = address;
            break;
        }
      }

      if (stores[opcode] !== 0) {
        memory[target] = bytes[Byte.M + 1];
        memory[(target + wide[opcode]) | 0] = bytes[Byte.M];
      }
      pc = next;
      now = (now + cycles) | 0;
    } while (pc >= first && pc <= last && now < end);
  }

  words[Word.PC] = pc;
  words[Word.CC] = cc;
  return now;
}
