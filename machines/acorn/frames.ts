// BBC BASIC's stacks, which are the same in both revisions.
import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { StoredFrame } from "../debugger/target.ts";
import { bytesAt, type Memory, wordAt } from "./memory.ts";
import { HIMEM, RAM_END } from "./rom-map.ts";
import { typeOf } from "./variables.ts";

export const BASIC_STACK = 0x04;
/** Where each is counted, its limit, and the tables of its low and high bytes. */
const GOSUBS = { count: 0x25, most: 26, low: 0x05cc, high: 0x05e6 };
const REPEATS = { count: 0x24, most: 20, low: 0x05a4, high: 0x05b8 };
const LOOPS = { bytesUsed: 0x26, most: 10, start: 0x0500, size: 15 };
const LOOP = { variable: 0, type: 2, step: 3, limit: 8, body: 13 };
const INTEGER_TYPE = 4;
/** A loop's body is at a colon, or at the end of the next line's header. This far back is in its FOR either way. */
const BACK_TO_FOR = 3;

/** A call leaves these at the top of the CPU's stack, and the next call copies them to BASIC's. */
const CALL_SIZE = 10;
const LAST_CALL = 0x200 - CALL_SIZE;
const CALLS: Partial<Record<number, "PROC" | "FN">> = { 0xf2: "PROC", 0xa4: "FN" };
const [QUOTE, OPEN, CLOSE] = [0x22, 0x28, 0x29];

export function readFrames(memory: Memory, cpu: Mos6502, callBody: number): StoredFrame[] {
  return [
    ...readCalls(memory, cpu, callBody),
    ...readPlaces(memory, "GOSUB", GOSUBS),
    ...readLoops(memory),
    ...readPlaces(memory, "REPEAT", REPEATS),
  ];
}

function readPlaces(memory: Memory, kind: StoredFrame["kind"], table: typeof GOSUBS): StoredFrame[] {
  return Array.from({ length: Math.min(memory.peek(table.count), table.most) }, (_, index) => ({
    kind,
    from: { address: memory.peek(table.low + index) | (memory.peek(table.high + index) << 8) },
  })).reverse();
}

function readLoops(memory: Memory): StoredFrame[] {
  const length = Math.min(Math.floor(memory.peek(LOOPS.bytesUsed) / LOOPS.size), LOOPS.most);
  return Array.from({ length }, (_, index): StoredFrame => {
    const at = LOOPS.start + index * LOOPS.size;
    const { read } = typeOf(memory.peek(at + LOOP.type) === INTEGER_TYPE ? "%" : "");
    const [limit, step] = [LOOP.limit, LOOP.step].map((offset) => Number(read(memory, at + offset)));
    const from = { address: wordAt(memory, at + LOOP.body) - BACK_TO_FOR };
    return { kind: "FOR", from, loop: { address: wordAt(memory, at + LOOP.variable), limit, step } };
  }).reverse();
}

/** Local variables and half-made sums lie between the calls, which are known by their return address and token. */
function readCalls(memory: Memory, cpu: Mos6502, callBody: number): StoredFrame[] {
  const frames: StoredFrame[] = [];
  const readCall = (at: number): void => {
    const kind = CALLS[memory.peek(at + CALL_SIZE - 1)];
    if (kind === undefined || wordAt(memory, at) !== callBody + 2) return;
    const [, , endHigh, endLow, endOffset, , high, low, offset, token] = bytesAt(memory, at, CALL_SIZE);
    const name = nameBefore(memory, (endHigh << 8) + endLow + endOffset, token);
    frames.push({ kind, name, from: { address: (high << 8) + low + Math.max(1, offset - 1) } });
  };
  if (0x100 + cpu.s < LAST_CALL) readCall(LAST_CALL);
  const end = Math.min(wordAt(memory, HIMEM), RAM_END) - CALL_SIZE;
  for (let at = wordAt(memory, BASIC_STACK); at <= end; at++) readCall(at);
  return frames;
}

/** The name in the call that ends here. */
function nameBefore(memory: Memory, end: number, token: number): string {
  const text = bytesAt(memory, end - 0xff, 0xff);
  let [depth, isQuoted] = [0, false];
  const start = text.findLastIndex((code) => {
    if (code === QUOTE) isQuoted = !isQuoted;
    if (!isQuoted) depth += Number(code === CLOSE) - Number(code === OPEN);
    return code === token && depth === 0 && !isQuoted;
  });
  return /^[\w`@]*/.exec(String.fromCharCode(...text.slice(start + 1)))?.[0] ?? "";
}
