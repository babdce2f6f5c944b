import { joinBytes, xorOf } from "../../common/bytes.ts";
import { findTone, secondsBetween, type Span, type Tone } from "../signal.ts";
import { byteCode, type TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import { COMMODORE_RATE } from "./commodore-rates.ts";

/** The other Commodore machines' clocks are slower. */
const CLOCK_ALLOWANCE = 1.04;
/** A byte is a long and a medium cycle, then eight bits and odd parity: short-medium for 0, medium-short for 1. */
const SHORT = 352;
const MEDIUM = 512;
const LONG = 672;
export const COMMODORE_HERTZ = [SHORT, MEDIUM, LONG].map((cycle) => COMMODORE_RATE / (CLOCK_ALLOWANCE * cycle));
const BYTE_LENGTH = LONG + MEDIUM + 9 * (SHORT + MEDIUM);
const PULSES_PER_BYTE = 40;

/** Each copy of a block starts by counting down from nine. In the first copy the top bit is set. */
const COUNTDOWN = 9;
const FIRST_COPY = 0x80;
const CYCLES_BETWEEN_COPIES = 79;

/** In a copy's `bytes`: one that could not be read. */
const UNREADABLE = -1;

/** A leader, and a block twice over. */
export function layCommodoreBlock(tape: TapeBuilder, payload: Uint8Array, leaderSeconds: number): void {
  tape.cycles(SHORT, Math.round((leaderSeconds * COMMODORE_RATE) / SHORT));
  for (const copy of [FIRST_COPY, 0]) {
    const countdown = Array.from({ length: COUNTDOWN }, (_, index) => copy | (COUNTDOWN - index));
    tape.bytes(joinBytes([countdown, payload, [xorOf(payload)]]), CODE);
    tape.cycles(LONG);
    tape.cycles(SHORT, CYCLES_BETWEEN_COPIES);
  }
}

const twoCycles = (first: number, second: number): number[] => [first / 2, first / 2, second / 2, second / 2];
const [BYTE_MARK, ZERO, ONE] = [twoCycles(LONG, MEDIUM), twoCycles(SHORT, MEDIUM), twoCycles(MEDIUM, SHORT)];

const CODE = byteCode((byte) => {
  const bits = Array.from({ length: 8 }, (_, bit) => (byte >> bit) & 1);
  const parity = bits.reduce((sum, bit) => sum ^ bit, 1);
  return BYTE_MARK.concat(...[...bits, parity].map((bit) => (bit ? ONE : ZERO)));
});

export interface CommodoreBlock extends Span {
  /** Without the checksum. A byte that neither copy gave is zero. */
  readonly payload: Uint8Array;
  readonly isGood: boolean;
  /** The short, medium and long cycles at the speed of its leader. */
  readonly cycles: readonly number[];
}

interface Copy extends Span {
  readonly isFirst: boolean;
  readonly leaderCycle: number;
  /** After the countdown, and with the checksum. */
  readonly bytes: readonly number[];
}

/** Finds the blocks, whichever way up the signal is. As the ROM does, it mends each first copy from the second. */
export function findCommodoreBlocks(tape: Tape): CommodoreBlock[] {
  const copies = findCopies(tape);
  const blocks: CommodoreBlock[] = [];
  for (let index = 0; index < copies.length; index++) {
    const first = copies[index];
    const next = copies.at(index + 1);
    const isPair = first.isFirst && next?.isFirst === false && follows(tape, first, next) && isSameBlock(first, next);
    blocks.push(mend(first, isPair ? next : first));
    if (isPair) index++;
  }
  return blocks;
}

/** Whether there is too little tape between them for the second to be of some later block. */
function follows(tape: Tape, first: Copy, second: Copy): boolean {
  const copySeconds = (Math.max(first.bytes.length, second.bytes.length) * BYTE_LENGTH) / COMMODORE_RATE;
  return secondsBetween(tape, first.endPulse, second.firstPulse) < 1 + 1.3 * copySeconds;
}

function isSameBlock(first: Copy, second: Copy): boolean {
  const differing = first.bytes.filter(
    (byte, index) => byte >= 0 && second.bytes[index] >= 0 && byte !== second.bytes[index],
  );
  return differing.length <= 1 + Math.min(first.bytes.length, second.bytes.length) / 4;
}

function mend(first: Copy, second: Copy): CommodoreBlock {
  const length = Math.max(first.bytes.length, second.bytes.length);
  const merge = (main: Copy, spare: Copy): number[] =>
    Array.from({ length }, (_, index) => (main.bytes[index] >= 0 ? main : spare).bytes[index] ?? UNREADABLE);
  const isSound = (bytes: readonly number[]): boolean =>
    !bytes.includes(UNREADABLE) && xorOf(Uint8Array.from(bytes)) === 0;
  const attempts = [merge(first, second), merge(second, first)];
  const sound = attempts.find(isSound);
  const payload = Uint8Array.from((sound ?? attempts[0]).slice(0, -1), (byte) => Math.max(byte, 0));
  const cycles = [SHORT, MEDIUM, LONG].map((cycle) => (cycle * first.leaderCycle) / SHORT);
  return { firstPulse: first.firstPulse, endPulse: second.endPulse, payload, cycles, isGood: sound !== undefined };
}

function findCopies({ pulses, rate }: Tape): Copy[] {
  const wanted = { cycle: (CLOCK_ALLOWANCE * SHORT * rate) / COMMODORE_RATE, tolerance: 0.24, fewestPulses: 48 };
  const copies: Copy[] = [];
  for (let leader = findTone(pulses, 0, wanted); leader !== undefined;) {
    const copy = readCopy(pulses, leader);
    if (copy !== undefined) copies.push(copy);
    leader = findTone(pulses, (copy ?? leader).endPulse, wanted);
  }
  return copies;
}

/** A drop-out may hide this many bytes before the block is taken to have ended. */
const LONGEST_DROP_OUT = 32;

function readCopy(pulses: Uint32Array, leader: Tone): Copy | undefined {
  const cycleAt = (index: number): number => ((pulses[index] + pulses[index + 1]) * SHORT) / leader.cycle;
  const bytes: number[] = [];
  let endPulse = leader.endPulse;
  let skipped = 0;
  let shortPulses = 0;
  // The tone may have taken in the first half of the long cycle.
  for (let index = leader.endPulse - 1; index + PULSES_PER_BYTE <= pulses.length;) {
    const byte = readByte(cycleAt, index);
    if (byte === UNREADABLE) {
      shortPulses = cycleAt(index) < (SHORT + MEDIUM) / 2 ? shortPulses + 1 : 0;
      skipped += cycleAt(index++) / 2;
      const mostBytesLost = bytes.length === 0 ? 2 : LONGEST_DROP_OUT;
      if (skipped > mostBytesLost * BYTE_LENGTH || shortPulses > PULSES_PER_BYTE) break;
      continue;
    }
    // Every byte takes the same time, which tells how many were lost.
    for (let lost = Math.round(skipped / BYTE_LENGTH); lost > 0; lost--) bytes.push(UNREADABLE);
    bytes.push(byte);
    endPulse = index += PULSES_PER_BYTE;
    skipped = shortPulses = 0;
  }

  const counted = bytes.slice(0, COUNTDOWN).filter((byte, index) => (byte & ~FIRST_COPY) === COUNTDOWN - index);
  if (counted.length < COUNTDOWN / 2 || bytes.length <= COUNTDOWN) return undefined;
  return {
    firstPulse: leader.firstPulse,
    endPulse,
    leaderCycle: leader.cycle,
    isFirst: counted[0] >= FIRST_COPY,
    bytes: bytes.slice(COUNTDOWN),
  };
}

function readByte(cycleAt: (index: number) => number, start: number): number {
  const long = cycleAt(start);
  const isMarker = long > (MEDIUM + LONG) / 2 && long < 1.3 * LONG && cycleAt(start + 2) > (SHORT + MEDIUM) / 2;
  // Taken one pulse early or late, a cycle is the mean of two, and so never the longest.
  if (!isMarker || long < cycleAt(start + 1)) return UNREADABLE;
  let byte = 0;
  let parity = 0;
  for (let bit = 0, index = start + 4; bit < 9; bit++, index += 4) {
    const first = cycleAt(index);
    const second = cycleAt(index + 2);
    if (Math.abs(first + second - (SHORT + MEDIUM)) > (SHORT + MEDIUM) / 5) return UNREADABLE;
    if (first > second) {
      byte |= 1 << bit;
      parity ^= 1;
    }
  }
  return parity === 1 ? byte & 0xff : UNREADABLE;
}
