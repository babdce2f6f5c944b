// A short cut for a 6502 that is only waiting, for an interrupt or for a chip's flag.
import { type Bus, PAGE_SIZE } from "../bus.ts";
import { NEVER } from "../clock.ts";
import { hasPlainLowPages } from "./run-fast.ts";
import type { Mos6502 } from "./mos6502.ts";
import { isPlainRam, recordTurn, registersOf, type Step, type Turn } from "./turn.ts";

/** Past this many, all are forgotten. */
const MOST_TURNS = 16;
/** After each search, twice as many chances go by before the next, up to this. */
const LONGEST_REST = 1024;

/** It records a turn of each waiting loop that it finds. While that turn's inputs stay, the turns are only counted. */
export class WaitingLoops {
  /** By PC. */
  private readonly known = new Map<number, { turn: Turn; step: Step }[]>();
  private turns = 0;
  private rest = 1;
  private chancesToRest = 2;

  /**
   * In a known loop, goes on to the deadline, or to where the board's answer could change. Elsewhere it now and then
   * runs some instructions, in search of one. False if it did neither.
   */
  pass(cpu: Mos6502, bus: Bus): boolean {
    if (bus.board.contention !== undefined || !cpu.linesAreIdle() || bus.clock.deadline === NEVER) return false;
    const candidates = this.known.get(cpu.pc);
    if (candidates !== undefined) {
      const registers = registersOf(cpu);
      for (let index = 0; index < candidates.length; index++) {
        const { turn, step } = candidates[index];
        if (bus.clock.deadline - bus.clock.now <= turn.ticks) return false;
        if (((step.registers ^ registers) & turn.registersUsed) !== 0 || !isAt(step, turn, cpu, bus)) continue;
        const end = endOfAnswers(turn, bus);
        if (end > 0 && hasInputs(turn, bus)) return skip(turn, step, end, cpu, bus);
      }
    }
    if (--this.chancesToRest > 0) return false;
    this.search(cpu, bus);
    return true;
  }

  private search(cpu: Mos6502, bus: Bus): void {
    const turn = bus.isWatched || !hasPlainLowPages(bus) ? undefined : recordTurn(cpu, bus);
    this.chancesToRest = this.rest = Math.min(2 * this.rest, LONGEST_REST);
    if (turn === undefined) return;
    if (++this.turns > MOST_TURNS) {
      this.known.clear();
      this.turns = 1;
    }
    for (const step of turn.steps) this.known.set(step.pc, [{ turn, step }, ...(this.known.get(step.pc) ?? [])]);
  }
}

/** What lies beyond the top of the stack does not matter. */
function isAt({ p, stack }: Step, { stackFrom, marksEdition }: Turn, cpu: Mos6502, bus: Bus): boolean {
  if (p !== cpu.p || marksEdition !== cpu.watchpoints.edition) return false;
  if (bus.isWatched || !hasPlainLowPages(bus)) return false;
  const start = bus.fastPages[0] + PAGE_SIZE + stackFrom;
  for (let at = cpu.s + 1 - stackFrom; at < stack.length; at++) if (bus.memory[start + at] !== stack[at]) return false;
  return true;
}

function hasInputs({ inputs, rewritten }: Turn, bus: Bus): boolean {
  const { fastPages, view } = bus;
  for (let at = 0; at < inputs.length; at++) {
    const { address, mask, values } = inputs[at];
    const page = fastPages[address >> 8];
    if (page < 0 || (view.getInt32(page | (address & 0xff), true) & mask) !== values) return false;
  }
  for (let at = 0; at < rewritten.length; at++) if (!isPlainRam(bus, rewritten[at])) return false;
  return true;
}

/** 0 if the board would not answer as it did. */
function endOfAnswers({ answers }: Turn, { board, clock }: Bus): number {
  let end = clock.deadline;
  for (let at = 0; at < answers.length; at += 2) {
    end = Math.min(end, board.answersUntil?.(answers[at], answers[at + 1]) ?? 0);
  }
  return end;
}

/** It passes at least one whole turn, or nothing, so all of the turn's stack gets written. */
function skip(turn: Turn, from: Step, end: number, cpu: Mos6502, bus: Bus): boolean {
  const { steps, ticks, stackFrom, registersUsed } = turn;
  const { clock, fastPages, memory } = bus;
  const room = end - 1 - clock.now;
  if (room < ticks) return false;
  let wholeTurns = Math.floor((from.at + room) / ticks);
  const rest = (from.at + room - wholeTurns * ticks) | 0;
  let index = steps.length - 1;
  while (steps[index].at > rest) index--;
  // The instruction that reaches the end is passed too, unless the board must answer it.
  if (!steps[index].usesBoard && ++index === steps.length) {
    index = 0;
    wholeTurns++;
  }
  const { pc, p, maskedAtPoll, dataBus, at, sincePoll, stack } = steps[index];
  const registers = (steps[index].registers & registersUsed) | (registersOf(cpu) & ~registersUsed);
  clock.now += wholeTurns * ticks + at - from.at;
  cpu.pollAt = clock.now - sincePoll;
  cpu.pc = pc;
  cpu.a = registers & 0xff;
  cpu.x = (registers >> 8) & 0xff;
  cpu.y = (registers >> 16) & 0xff;
  cpu.s = (registers >> 24) & 0xff;
  cpu.p = p;
  cpu.maskedAtPoll = maskedAtPoll;
  cpu.dataBus = dataBus;
  const stackStart = fastPages[0] + PAGE_SIZE + stackFrom;
  for (let byte = 0; byte < stack.length; byte++) memory[stackStart + byte] = stack[byte];
  return true;
}
