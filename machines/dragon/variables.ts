import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { Variable } from "../operator/basic-rom.ts";
import { describeVariable, realOf, type StoredVariable, type Value } from "../operator/stored-variable.ts";
import { ARRAYS_END, ARRAYS_START, VARIABLES_START } from "./rom-map.ts";

const NAME_SIZE = 2;
const VALUE_SIZE = 5;
/** In a name's first byte it marks a DEF FN, and in its second a string. */
const TYPE_BIT = 0x80;
/** An array's name, its size in bytes, and how many dimensions it has. */
const ARRAY_HEADER = 5;

export function readVariables(memory: Uint8Array): Variable[] {
  return storedVariables(memory).map(describeVariable);
}

/** `memory` is the address space from 0, as far as it goes. */
export function storedVariables(memory: Uint8Array): StoredVariable[] {
  const variables: StoredVariable[] = [];
  const add = (entry: number, address: number, count = 1, bounds: number[] = []): void => {
    const read = (index: number): Value => valueAt(memory, entry, address + index * VALUE_SIZE);
    variables.push({ name: nameAt(memory, entry), bounds, address, count, size: VALUE_SIZE, read });
  };
  const arraysStart = Math.min(word(memory, ARRAYS_START), memory.length);
  const arraysEnd = Math.min(word(memory, ARRAYS_END), memory.length);
  const entrySize = NAME_SIZE + VALUE_SIZE;
  for (let at = word(memory, VARIABLES_START); at + entrySize <= arraysStart; at += entrySize) {
    if ((memory[at] & TYPE_BIT) === 0) add(at, at + NAME_SIZE);
  }
  for (let at = arraysStart; at + ARRAY_HEADER <= arraysEnd;) {
    const end = at + word(memory, at + NAME_SIZE);
    const dimensions = memory[at + ARRAY_HEADER - 1];
    const first = at + ARRAY_HEADER + 2 * dimensions;
    if (end < first || end > arraysEnd) break;
    // The last dimension is stored first.
    const bounds = Array.from({ length: dimensions }, (_, index) => word(memory, first - 2 * (index + 1)) - 1);
    add(at, first, Math.floor((end - first) / VALUE_SIZE), bounds);
    at = end;
  }
  return variables;
}

function word(memory: Uint8Array, at: number): number {
  return (memory[at] << 8) | memory[at + 1];
}

function textOf(codes: Iterable<number>): string {
  return Array.from(codes, (code) => DIALECTS.dragon.characterOf(code)).join("");
}

function nameAt(memory: Uint8Array, at: number): string {
  return textOf([memory[at], memory[at + 1] & ~TYPE_BIT]) + (memory[at + 1] & TYPE_BIT ? "$" : "");
}

function valueAt(memory: Uint8Array, name: number, at: number): Value {
  if (memory[name + 1] & TYPE_BIT) {
    const start = word(memory, at + 2);
    return textOf(memory.subarray(start, start + memory[at]));
  }
  return realOf(memory.subarray(at, at + VALUE_SIZE));
}
