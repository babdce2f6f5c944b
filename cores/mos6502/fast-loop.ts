// The 6502's fast loop, of which ../fast-loops.ts says more.
import { BOARD, type Bus, OFFSET, PAGE_SIZE, WRITES } from "../bus.ts";
import { TIME_BITS } from "../fast-loops.ts";
import { FAST_MAP } from "../fast-map.ts";
// prettier-ignore
import {
  ABSOLUTE, BY_X, BY_Y, FORMS, LOW_PAGES_CONTENDED, MODIFIES, OPERAND_CONTENDED, POINTER, PROGRAM_CONTENDED,
  STORES, ZERO_PAGE,
} from "./fast-forms.ts";
import { ALWAYS_SET, BREAK, CARRY, DECIMAL, INTERRUPT_DISABLE, NEGATIVE, OVERFLOW, ZERO } from "./flags.ts";
import type { Mos6502 } from "./mos6502.ts";

/** What the loop is told, and what it tells, beside the CPU's registers. */
export const RUN = {
  /** The tick from which cycles are counted, and the cycle at which to stop. */
  from: 0,
  end: 0,
  /** The I flag, if IRQ is asserted. */
  mustStayMasked: 0,
  /** When the last instruction that used the board ended. */
  usedBoardAt: 0,
  /** When the last instruction that moves the I flag after its poll ended. */
  maskMovedAt: 0,
  /** When the last branch within a page ended. It does not poll again before its extra cycle. */
  branchedAt: 0,
  /** The entry for the page that an instruction's operand is in. */
  operandPage: 0,
  /** Under contention: when the last instruction began, when it would have ended but for that, and its cycles. */
  began: 0,
  ended: 0,
  pattern: 0,
};
/** With fewer cycles than this left after an RTI, a waiting loop is quicker to run than to pass over. */
const SHORTEST_WAIT = 128;
const PLP = 0x28;
const SEI = 0x78;
/** The bit of an opcode that makes a shift take the carry in. */
const ROTATE_BIT = 5;
/** In place of an addressing mode. */
const BRANCHING = -1;
/** In place of the cycle at which to stop. */
export const AFTER_RTI = -1;
/** In place of the address of a dummy read. */
export const NO_CYCLE = -1;

/** Makes an instruction's last cycles from `now` on, since the board answers them. Returns the time at their end. */
export type BoardAccess = (
  cpu: Mos6502,
  bus: Bus,
  opcode: number,
  uncarried: number,
  address: number,
  now: number,
) => number;

/**
 * Times are in cycles from the start of `durations`, if there are any. Returns the time at which it stopped. `onBoard`
 * is a parameter so that the engine does not compile every chip into the loop.
 */
export function loop(cpu: Mos6502, bus: Bus, durations: Uint8Array, start: number, onBoard?: BoardAccess): number {
  const { memory } = bus;
  const { pages, marks, margins } = FAST_MAP;
  const { modes, zeroPageOpcodes, cycles, patterns } = FORMS;
  const run = RUN;
  const zeroPage = pages[0] & OFFSET;
  const stack = zeroPage + PAGE_SIZE;
  const lowPages = (pages[0] >> 31) & LOW_PAGES_CONTENDED;
  const lastPlace = (durations.length >> 8) - 1;
  let now = start | 0;
  /** PC as an offset in memory, which is PC plus `program`. */
  let here = cpu.pc | 0;
  let program = 0;
  let programPage = 0;
  /** The offsets between which it may go without another look at the page and its marks. */
  let first = 0;
  let last = -1;

  stretches: while (now < run.end) {
    if (here < first || here > last) {
      const pc = (here - program) & 0xffff;
      programPage = pages[pc >> 8];
      if (programPage === BOARD || marks[pc] !== 0) break;
      if ((pc & 0xff) > 0xfc && (pc > 0xff00 || pages[(pc >> 8) + 1] !== programPage + PAGE_SIZE)) break;
      here = (programPage & OFFSET) | (pc & 0xff);
      program = here - pc;
      first = (programPage & OFFSET) | (margins[pc] & 0xff);
      last = (programPage & OFFSET) | Math.min(0xff - (margins[pc] >> 8), 0xfc);
    }
    // Under contention each instruction is timed by itself, so a stretch holds only one.
    const stop = lastPlace < 0 ? last : -1;
    const began = now;
    let opcode: number;
    /** The byte after the opcode, and in the end the last byte to cross the bus. */
    let value: number;

    stretch: do {
      here &= OFFSET | 0xff;
      now &= TIME_BITS;
      opcode = memory[here];
      value = memory[here + 1];
      let mode = BRANCHING;
      let sum: number;

      // prettier-ignore
      switch (opcode) {
        /* LDA #  */ case 0xa9: cpu.a = cpu.nz = value; here += 2; now += 2; continue;
        /* LDX #  */ case 0xa2: cpu.x = cpu.nz = value; here += 2; now += 2; continue;
        /* LDY #  */ case 0xa0: cpu.y = cpu.nz = value; here += 2; now += 2; continue;
        /* ORA #  */ case 0x09: cpu.nz = cpu.a |= value; here += 2; now += 2; continue;
        /* AND #  */ case 0x29: cpu.nz = cpu.a &= value; here += 2; now += 2; continue;
        /* EOR #  */ case 0x49: cpu.nz = cpu.a ^= value; here += 2; now += 2; continue;
        /* CMP #  */ case 0xc9: sum = cpu.a + 0x100 - value; cpu.carry = sum >> 8; cpu.nz = sum & 0xff; here += 2; now += 2; continue;
        /* CPX #  */ case 0xe0: sum = cpu.x + 0x100 - value; cpu.carry = sum >> 8; cpu.nz = sum & 0xff; here += 2; now += 2; continue;
        /* CPY #  */ case 0xc0: sum = cpu.y + 0x100 - value; cpu.carry = sum >> 8; cpu.nz = sum & 0xff; here += 2; now += 2; continue;
        /* LDA zp */ case 0xa5: cpu.a = cpu.nz = value = memory[zeroPage | value]; here += 2; now += 3; continue;
        /* LDX zp */ case 0xa6: cpu.x = cpu.nz = value = memory[zeroPage | value]; here += 2; now += 3; continue;
        /* LDY zp */ case 0xa4: cpu.y = cpu.nz = value = memory[zeroPage | value]; here += 2; now += 3; continue;
        /* ORA zp */ case 0x05: cpu.nz = cpu.a |= value = memory[zeroPage | value]; here += 2; now += 3; continue;
        /* EOR zp */ case 0x45: cpu.nz = cpu.a ^= value = memory[zeroPage | value]; here += 2; now += 3; continue;
        /* INC zp */ case 0xe6: memory[zeroPage | value] = cpu.nz = value = (memory[zeroPage | value] + 1) & 0xff; here += 2; now += 5; continue;
        /* DEC zp */ case 0xc6: memory[zeroPage | value] = cpu.nz = value = (memory[zeroPage | value] - 1) & 0xff; here += 2; now += 5; continue;
        /* STA zp */ case 0x85: memory[zeroPage | value] = value = cpu.a; here += 2; now += 3; continue;
        /* STX zp */ case 0x86: memory[zeroPage | value] = value = cpu.x; here += 2; now += 3; continue;
        /* STY zp */ case 0x84: memory[zeroPage | value] = value = cpu.y; here += 2; now += 3; continue;
        /* TAX    */ case 0xaa: cpu.x = cpu.nz = cpu.a; here++; now += 2; continue;
        /* TAY    */ case 0xa8: cpu.y = cpu.nz = cpu.a; here++; now += 2; continue;
        /* TXA    */ case 0x8a: cpu.a = cpu.nz = cpu.x; here++; now += 2; continue;
        /* TYA    */ case 0x98: cpu.a = cpu.nz = cpu.y; here++; now += 2; continue;
        /* TSX    */ case 0xba: cpu.x = cpu.nz = cpu.s; here++; now += 2; continue;
        /* TXS    */ case 0x9a: cpu.s = cpu.x; here++; now += 2; continue;
        /* INX    */ case 0xe8: cpu.x = cpu.nz = (cpu.x + 1) & 0xff; here++; now += 2; continue;
        /* INY    */ case 0xc8: cpu.y = cpu.nz = (cpu.y + 1) & 0xff; here++; now += 2; continue;
        /* DEX    */ case 0xca: cpu.x = cpu.nz = (cpu.x - 1) & 0xff; here++; now += 2; continue;
        /* DEY    */ case 0x88: cpu.y = cpu.nz = (cpu.y - 1) & 0xff; here++; now += 2; continue;
        /* CLC    */ case 0x18: cpu.carry = 0; here++; now += 2; continue;
        /* SEC    */ case 0x38: cpu.carry = 1; here++; now += 2; continue;
        /* CLV    */ case 0xb8: cpu.overflowBits = 0; here++; now += 2; continue;
        /* CLD    */ case 0xd8: // The loop never runs in decimal mode.
        /* NOP    */ case 0xea: here++; now += 2; continue;
        /* ASL A  */ case 0x0a: cpu.carry = cpu.a >> 7; cpu.a = cpu.nz = (cpu.a << 1) & 0xff; here++; now += 2; continue;
        /* LSR A  */ case 0x4a: cpu.carry = cpu.a & 1; cpu.nz = cpu.a >>= 1; here++; now += 2; continue;
        /* ROL A  */ case 0x2a: sum = (cpu.a << 1) | cpu.carry; cpu.carry = sum >> 8; cpu.a = cpu.nz = sum & 0xff; here++; now += 2; continue;
        /* ROR A  */ case 0x6a: sum = cpu.a | (cpu.carry << 8); cpu.carry = sum & 1; cpu.a = cpu.nz = sum >> 1; here++; now += 2; continue;
        /* PHA    */ case 0x48: memory[stack | cpu.s] = value = cpu.a; cpu.s = (cpu.s - 1) & 0xff; here++; now += 3; continue;
        /* PLA    */ case 0x68: cpu.s = (cpu.s + 1) & 0xff; cpu.a = cpu.nz = value = memory[stack | cpu.s]; here++; now += 4; continue;
        /* JMP    */ case 0x4c: here = program + (value | ((value = memory[here + 2]) << 8)); now += 3; break stretch;
        /* BPL    */ case 0x10: here += 2; now += 2; if ((cpu.nz & 0x180) === 0) break; continue;
        /* BMI    */ case 0x30: here += 2; now += 2; if ((cpu.nz & 0x180) !== 0) break; continue;
        /* BVC    */ case 0x50: here += 2; now += 2; if ((cpu.overflowBits & 0x80) === 0) break; continue;
        /* BVS    */ case 0x70: here += 2; now += 2; if ((cpu.overflowBits & 0x80) !== 0) break; continue;
        /* BCC    */ case 0x90: here += 2; now += 2; if (cpu.carry === 0) break; continue;
        /* BCS    */ case 0xb0: here += 2; now += 2; if (cpu.carry !== 0) break; continue;
        /* BNE    */ case 0xd0: here += 2; now += 2; if ((cpu.nz & 0xff) !== 0) break; continue;
        /* BEQ    */ case 0xf0: here += 2; now += 2; if ((cpu.nz & 0xff) === 0) break; continue;
        /* CMP zp */ case 0xc5:
          sum = cpu.a + 0x100 - (value = memory[zeroPage | value]);
          cpu.carry = sum >> 8;
          cpu.nz = sum & 0xff;
          here += 2; now += 3; continue;
        /* ASL zp, ROL zp */ case 0x06: case 0x26:
          sum = (memory[zeroPage | value] << 1) | (cpu.carry & (opcode >> ROTATE_BIT));
          memory[zeroPage | value] = cpu.nz = value = sum & 0xff;
          cpu.carry = sum >> 8;
          here += 2; now += 5; continue;
        /* LSR zp, ROR zp */ case 0x46: case 0x66:
          sum = memory[zeroPage | value] | ((cpu.carry & (opcode >> ROTATE_BIT)) << 8);
          memory[zeroPage | value] = cpu.nz = value = sum >> 1;
          cpu.carry = sum & 1;
          here += 2; now += 5; continue;
        /* ADC and SBC, immediate or in zero page */ case 0x69: case 0xe9: case 0x65: case 0xe5: {
          if (opcode & 0x04) value = memory[zeroPage | value];
          // SBC has bit 7 set, and adds the complement.
          const addend = (value ^ ((opcode << 24) >> 31)) & 0xff;
          sum = cpu.a + addend + cpu.carry;
          cpu.overflowBits = (cpu.a ^ sum) & (addend ^ sum);
          cpu.carry = sum >> 8;
          cpu.a = cpu.nz = sum & 0xff;
          here += 2; now += opcode & 0x04 ? 3 : 2; continue;
        }
        /* JSR */ case 0x20:
          memory[stack | cpu.s] = (here + 2 - program) >> 8;
          memory[stack | ((cpu.s - 1) & 0xff)] = here + 2;
          cpu.s = (cpu.s - 2) & 0xff;
          here = program + (value | ((value = memory[here + 2]) << 8));
          now += 6; break stretch;
        /* RTS */ case 0x60: {
          const address = memory[stack | ((cpu.s + 1) & 0xff)] | (memory[stack | ((cpu.s + 2) & 0xff)] << 8);
          const page = (run.operandPage = pages[address >> 8]);
          if (page === BOARD) break stretches;
          cpu.s = (cpu.s + 2) & 0xff;
          value = memory[(page & OFFSET) | (address & 0xff)];
          here = program + ((address + 1) & 0xffff);
          now += 6; break stretch;
        }
        /* JMP (abs) */ case 0x6c: {
          const page = (run.operandPage = pages[memory[here + 2]]);
          if (page === BOARD) break stretches;
          const low = memory[(page & OFFSET) | value];
          here = program + (low | ((value = memory[(page & OFFSET) | ((value + 1) & 0xff)]) << 8));
          now += 5; break stretch;
        }
        /* PHP */ case 0x08:
          value = ALWAYS_SET | BREAK | ((cpu.nz | (cpu.nz >> 1)) & NEGATIVE) | ((cpu.overflowBits >> 1) & OVERFLOW);
          value |= ((cpu.nz & 0xff) === 0 ? ZERO : 0) | (cpu.interruptDisable ? INTERRUPT_DISABLE : 0) | cpu.carry;
          memory[stack | cpu.s] = value;
          cpu.s = (cpu.s - 1) & 0xff;
          here++; now += 3; continue;
        /* PLP, RTI */ case 0x28: case 0x40:
          value = memory[stack | ((cpu.s + 1) & 0xff)];
          if ((value & (DECIMAL | run.mustStayMasked)) !== run.mustStayMasked) break stretches;
          cpu.maskedAtPoll = cpu.interruptDisable;
          cpu.interruptDisable = (value & INTERRUPT_DISABLE) !== 0;
          cpu.nz = ((value & NEGATIVE) << 1) | (~value & ZERO);
          cpu.overflowBits = value << 1;
          cpu.carry = value & CARRY;
          if (opcode === PLP) {
            cpu.s = (cpu.s + 1) & 0xff;
            here++; run.maskMovedAt = now += 4; continue;
          }
          cpu.s = (cpu.s + 3) & 0xff;
          here = program + (memory[stack | ((cpu.s - 1) & 0xff)] | ((value = memory[stack | cpu.s]) << 8));
          run.end = run.end - now > SHORTEST_WAIT ? AFTER_RTI : run.end;
          now += 6; break stretch;
        /* CLI, SEI */ case 0x58: case 0x78:
          if (opcode !== SEI && run.mustStayMasked !== 0) break stretches;
          cpu.maskedAtPoll = cpu.interruptDisable;
          cpu.interruptDisable = opcode === SEI;
          here++; run.maskMovedAt = now += 2; continue;
        default:
          mode = modes[opcode];
      }

      if (mode === BRANCHING) {
        // The last cycle reads what follows the branch or, if it leaves the page, the uncarried address.
        const next = here;
        here += (value << 24) >> 24;
        if ((here ^ next) >> 8 !== 0) {
          value = memory[(next & OFFSET) | (here & 0xff)];
          now += 2;
          break;
        }
        value = memory[next];
        run.branchedAt = ++now;
        if (here < first) break;
        continue;
      }

      // What is left finds its operand by its mode, and then works on it.
      if (mode === 0) break stretches;
      let address = value | (memory[here + 2] << 8);
      let uncarried = NO_CYCLE;
      if (mode & (ZERO_PAGE | BY_X | BY_Y)) {
        let index = mode & BY_X ? cpu.x : mode & BY_Y ? cpu.y : 0;
        if (mode & ZERO_PAGE) {
          address = value = (value + index) & 0xff;
          index = 0;
        }
        if (mode & POINTER) address = memory[zeroPage | value] | (memory[zeroPage | ((value + 1) & 0xff)] << 8);
        // An index costs a cycle, spent reading the uncarried address, if it carries or if a write follows.
        if ((mode & (STORES | ZERO_PAGE)) === STORES || (address & 0xff) + index > 0xff) {
          uncarried = (address & 0xff00) | ((address + index) & 0xff);
        }
        address = (address + index) & 0xffff;
      }
      const page = (run.operandPage = pages[(mode & STORES ? WRITES : 0) | (address >> 8)]);
      const uncarriedPage = uncarried === NO_CYCLE ? page : pages[uncarried >> 8];
      const at = (page & OFFSET) | (address & 0xff);
      if (page !== BOARD && uncarriedPage !== BOARD) {
        if ((uncarriedPage ^ page) < 0 || (mode & MODIFIES && page !== pages[address >> 8])) break stretches;
        value = memory[at];
        now += cycles[opcode] + (uncarried === NO_CYCLE ? 0 : 1);
        here += mode & ABSOLUTE ? 3 : 2;
      } else {
        if (mode & MODIFIES || onBoard === undefined) break stretches;
        cpu.dataBus = (uncarried === NO_CYCLE ? address : uncarried) >> 8;
        now = onBoard(cpu, bus, opcode, uncarried, address, now + cycles[opcode] - 1) | 0;
        value = cpu.dataBus;
        here += mode & ABSOLUTE ? 3 : 2;
        if (mode & STORES) continue;
      }

      // prettier-ignore
      switch (zeroPageOpcodes[opcode]) {
        /* LDA */ case 0xa5: cpu.a = cpu.nz = value; break;
        /* LDX */ case 0xa6: cpu.x = cpu.nz = value; break;
        /* LDY */ case 0xa4: cpu.y = cpu.nz = value; break;
        /* STA */ case 0x85: memory[at] = value = cpu.a; break;
        /* STX */ case 0x86: memory[at] = value = cpu.x; break;
        /* STY */ case 0x84: memory[at] = value = cpu.y; break;
        /* ORA */ case 0x05: cpu.nz = cpu.a |= value; break;
        /* AND */ case 0x25: cpu.nz = cpu.a &= value; break;
        /* EOR */ case 0x45: cpu.nz = cpu.a ^= value; break;
        /* CMP */ case 0xc5: sum = cpu.a + 0x100 - value; cpu.carry = sum >> 8; cpu.nz = sum & 0xff; break;
        /* CPX */ case 0xe4: sum = cpu.x + 0x100 - value; cpu.carry = sum >> 8; cpu.nz = sum & 0xff; break;
        /* CPY */ case 0xc4: sum = cpu.y + 0x100 - value; cpu.carry = sum >> 8; cpu.nz = sum & 0xff; break;
        /* BIT */ case 0x24: cpu.nz = ((value & NEGATIVE) << 1) | (cpu.a & value ? 1 : 0); cpu.overflowBits = value << 1; break;
        /* INC */ case 0xe6: memory[at] = cpu.nz = value = (value + 1) & 0xff; break;
        /* DEC */ case 0xc6: memory[at] = cpu.nz = value = (value - 1) & 0xff; break;
        /* ASL */ case 0x06: cpu.carry = value >> 7; memory[at] = cpu.nz = value = (value << 1) & 0xff; break;
        /* LSR */ case 0x46: cpu.carry = value & 1; memory[at] = cpu.nz = value >>= 1; break;
        /* ROL */ case 0x26: sum = (value << 1) | cpu.carry; cpu.carry = sum >> 8; memory[at] = cpu.nz = value = sum & 0xff; break;
        /* ROR */ case 0x66: sum = value | (cpu.carry << 8); cpu.carry = sum & 1; memory[at] = cpu.nz = value = sum >> 1; break;
        /* ADC, SBC */ case 0x65: case 0xe5: {
          const addend = (value ^ ((opcode << 24) >> 31)) & 0xff;
          sum = cpu.a + addend + cpu.carry;
          cpu.overflowBits = (cpu.a ^ sum) & (addend ^ sum);
          cpu.carry = sum >> 8;
          cpu.a = cpu.nz = sum & 0xff;
        }
      }
    } while (here <= stop && now < run.end);
    // Leaving both loops skips this. The opcode table then runs an instruction, whose first cycles replace the byte.
    cpu.dataBus = value;

    if (lastPlace >= 0) {
      // A contended page's entry is negative, so its sign makes a mask.
      const contended =
        lowPages | ((run.operandPage >> 31) & OPERAND_CONTENDED) | ((programPage >> 31) & PROGRAM_CONTENDED);
      run.began = began;
      run.ended = now;
      run.pattern = patterns[contended | (((now - began - cycles[opcode]) & 3) << 8) | opcode];
      now = (began + durations[((began & lastPlace) << 8) | run.pattern]) | 0;
    }
  }
  cpu.pc = (here - program) & 0xffff;
  return now;
}
