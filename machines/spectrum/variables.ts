import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { Variable } from "../operator/basic-rom.ts";
import { describeVariable, realOf, type StoredVariable } from "../operator/stored-variable.ts";
import { E_LINE, END_MARKER, VARS, word } from "./system-variables.ts";

/** The top three bits of a variable's first byte. */
const [STRING, NUMBER, NUMBER_ARRAY, LONG_NAME, STRING_ARRAY, LOOP] = [2, 3, 4, 5, 6, 7];
export const NUMBER_SIZE = 5;
/** A FOR variable also holds its limit, its step, and the line and statement to loop to. */
const LOOP_SIZE = 3 * NUMBER_SIZE + 3;

export interface SinclairVariable extends StoredVariable {
  readonly isLoop?: boolean;
}

/** With no exponent, it is a whole number and its sign. */
export function numberAt(memory: Uint8Array, at: number): number {
  if (memory[at] !== 0) return realOf(memory.subarray(at, at + NUMBER_SIZE));
  return word(memory, at + 2) - (memory[at + 1] === 0 ? 0 : 0x10000);
}

function stored(
  memory: Uint8Array,
  name: string,
  address: number,
  size: number,
  count = 1,
  bounds: number[] = [],
): StoredVariable {
  const textAt = (at: number): string =>
    Array.from(memory.subarray(at, at + size), (code) => DIALECTS.spectrum.characterOf(code)).join("");
  const valueAt = name.endsWith("$") ? textAt : (at: number): number => numberAt(memory, at);
  return { name, bounds, address, count, size, read: (index) => valueAt(address + index * size) };
}

/** It starts with the number of dimensions. The last one of a string array is the length of its strings. */
function storedArray(memory: Uint8Array, name: string, start: number, end: number): StoredVariable {
  const bounds = Array.from({ length: Math.max(1, memory[start]) }, (_, index) => word(memory, start + 1 + 2 * index));
  const first = start + 1 + 2 * bounds.length;
  const size = name.endsWith("$") ? bounds.at(-1) || 1 : NUMBER_SIZE;
  return stored(memory, name, first, size, Math.max(0, Math.floor((end - first) / size)), bounds);
}

export function storedVariables(memory: Uint8Array): SinclairVariable[] {
  const variables: SinclairVariable[] = [];
  const end = word(memory, E_LINE);
  for (let at = word(memory, VARS); at < end && memory[at] !== END_MARKER;) {
    const kind = memory[at] >> 5;
    let name = String.fromCharCode(0x60 | (memory[at++] & 0x1f));
    if (kind === NUMBER || kind === LONG_NAME || kind === LOOP) {
      for (let more = kind === LONG_NAME; more && at < end; more = memory[at++] < 0x80) {
        name += String.fromCharCode(memory[at] & 0x7f);
      }
      variables.push({ ...stored(memory, name, at, NUMBER_SIZE), isLoop: kind === LOOP });
      at += kind === LOOP ? LOOP_SIZE : NUMBER_SIZE;
      continue;
    }
    const start = at + 2;
    at = Math.max(start, Math.min(end, start + word(memory, at)));
    if (kind === STRING) variables.push(stored(memory, `${name}$`, start, at - start));
    else if (kind === STRING_ARRAY) variables.push(storedArray(memory, `${name}$`, start, at));
    else if (kind === NUMBER_ARRAY) variables.push(storedArray(memory, name, start, at));
    else break;
  }
  return variables;
}

export function readVariables(memory: Uint8Array): Variable[] {
  return storedVariables(memory).map(describeVariable);
}
