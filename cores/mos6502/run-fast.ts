// The way into the 6502's fast loop, and out again.
import { BOARD, type Bus, NO_STALLS, offsetOf, PAGE_SIZE, WRITES } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { DATA, rehearse } from "../fast-loops.ts";
import { isSelected, selectMap } from "../fast-map.ts";
import { IRQ_VECTOR, STACK_PAGE, startHandler } from "./control.ts";
import { durationsFor } from "./durations.ts";
import { FORMS, STORES } from "./fast-forms.ts";
import { AFTER_RTI, loop, NO_CYCLE, RUN } from "./fast-loop.ts";
import { INTERRUPT_DISABLE } from "./flags.ts";
import type { Mos6502 } from "./mos6502.ts";

const INTERRUPT_CYCLES = 7;

/** Whether zero page and the stack are memory, one after the other, for reads and writes alike. */
export function hasPlainLowPages({ fastPages: pages }: Bus): boolean {
  const zeroPage = pages[0];
  const stack = pages[1];
  return (
    zeroPage !== BOARD && stack === zeroPage + PAGE_SIZE && pages[WRITES] === zeroPage && pages[WRITES + 1] === stack
  );
}

/**
 * Runs towards the clock's deadline, and stops before a marked address. No interrupt may be due. True if it stopped
 * because an RTI may have gone back to a waiting loop.
 */
export function runFast(cpu: Mos6502, bus: Bus): boolean {
  const contention = bus.board.contention?.();
  if (cpu.decimal || !hasPlainLowPages(bus)) return false;
  const { clock, accessTicks } = bus;
  const durations = contention === undefined ? NO_STALLS : durationsFor(contention.stalls);
  const from = contention === undefined ? clock.now : contention.from;
  const start = ((clock.now - from) / accessTicks) | 0;
  selectMap(bus, cpu.watchpoints);
  RUN.from = from;
  RUN.maskMovedAt = RUN.branchedAt = RUN.usedBoardAt = -1;
  planRun(cpu, bus, contention === undefined ? NEVER : contention.until);
  const now = loop(cpu, bus, durations, start, contention === undefined && !bus.isWatched ? useBoard : undefined);
  if (now === start) return false;
  const ended = contention === undefined ? now : RUN.ended;
  if (RUN.maskMovedAt !== ended) cpu.maskedAtPoll = cpu.interruptDisable;
  if (now === RUN.usedBoardAt) return false;
  const polled = ended - (RUN.branchedAt === ended ? 2 : 1);
  clock.now = from + now * accessTicks;
  cpu.pollAt = from + (contention === undefined ? polled : withStalls(polled, durations)) * accessTicks;
  return RUN.end === AFTER_RTI;
}

/** Enters the handler of an IRQ that is due, by counting the cycles. False if anything could see them. */
export function enterIrqFast(cpu: Mos6502, bus: Bus): boolean {
  const { clock, fastPages: pages, memory } = bus;
  const { pc, s } = cpu;
  const end = clock.now + INTERRUPT_CYCLES * bus.accessTicks;
  const vectors = pages[IRQ_VECTOR >> 8];
  const stack = pages[STACK_PAGE >> 8];
  if (stack < 0 || vectors < 0 || !bus.readsPlainlyAt(pc) || !hasPlainLowPages(bus)) return false;
  // An NMI could take the entry over.
  if (end > clock.deadline || cpu.nmi.edgeAt !== NEVER) return false;
  memory[stack | s] = pc >> 8;
  memory[stack | ((s - 1) & 0xff)] = pc;
  memory[stack | ((s - 2) & 0xff)] = cpu.p;
  cpu.s = (s - 3) & 0xff;
  startHandler(cpu, bus.view.getUint16(offsetOf(vectors, IRQ_VECTOR), true));
  cpu.dataBus = cpu.pc >> 8;
  clock.now = end;
  cpu.watchpoints.interrupted(pc);
  return true;
}

function planRun({ irq }: Mos6502, { clock, accessTicks }: Bus, until: number): void {
  RUN.end = clock.cyclesToRun(RUN.from, until, accessTicks);
  RUN.mustStayMasked = clock.now < irq.quietFrom ? INTERRUPT_DISABLE : 0;
}

/** A chip may change anything, so the run is planned again. */
function useBoard(cpu: Mos6502, bus: Bus, opcode: number, uncarried: number, address: number, now: number): number {
  const { clock, accessTicks } = bus;
  const { from } = RUN;
  const { deadline } = clock;
  const { quietFrom } = cpu.irq;
  clock.now = from + now * accessTicks;
  const stores = (FORMS.modes[opcode] & STORES) !== 0;
  const stored = opcode & 0x01 ? cpu.a : opcode & 0x02 ? cpu.x : cpu.y;
  if (uncarried === NO_CYCLE) {
    // The one cycle is known to be the board's, so it need not go by way of the bus.
    cpu.pollAt = clock.now;
    if (stores) bus.board.writeCycle(address, (cpu.dataBus = stored));
    else cpu.dataBus = bus.board.readCycle(address) & 0xff;
  } else {
    cpu.read(uncarried);
    if (stores) cpu.write(address, stored);
    else cpu.read(address);
  }
  if (!isSelected(bus, cpu.watchpoints) || cpu.nmi.edgeAt !== NEVER) RUN.end = 0;
  else if (clock.deadline !== deadline || cpu.irq.quietFrom !== quietFrom) {
    if (cpu.pollAt > cpu.irq.quietFrom || cpu.interruptDisable) planRun(cpu, bus, NEVER);
    else RUN.end = 0;
  }
  return (RUN.usedBoardAt = ((clock.now - from) / accessTicks) | 0);
}

/** When a cycle of the last instruction really began. */
function withStalls(time: number, durations: Uint8Array): number {
  const { began, pattern } = RUN;
  const endMark = 1 << (time - began);
  return began + durations[((began << 8) | endMark | (pattern & (endMark - 1))) & (durations.length - 1)];
}

/** Under contention too, one instruction is the whole of each rehearsal. */
const REHEARSED_DURATIONS = new Uint8Array(0x200).fill(1);
const REHEARSED = [[DATA.plain], [DATA.contended], [DATA.board]];

export function rehearseLoop(Cpu: typeof Mos6502): void {
  rehearse(REHEARSED, (bus, watchpoints) => {
    const cpu = new Cpu(bus, watchpoints);
    return (pc, data) => {
      const isContended = bus.fastPages[data >> 8] < BOARD;
      cpu.pc = pc;
      cpu.x = cpu.y = cpu.s = cpu.nz = data & 0xff;
      // Any pointer points at the data, and any flags on the stack are binary.
      bus.memory.fill(data, 0, 2 * PAGE_SIZE);
      RUN.end = 1;
      loop(cpu, bus, isContended ? REHEARSED_DURATIONS : NO_STALLS, 0, () => 1);
    };
  });
}
