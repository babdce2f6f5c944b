import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { Variable } from "../operator/basic-rom.ts";
import { describeVariable, realOf, type StoredVariable, type Value } from "../operator/stored-variable.ts";
import { bytesAt, bytesToZero, type Memory, wordAt } from "./memory.ts";
import { LOMEM, RAM_END, RESIDENT_INTEGERS, VARIABLE_LISTS, VARTOP } from "./rom-map.ts";

const CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const INITIALS = `${CAPITALS}_\`${CAPITALS.toLowerCase()}`;

interface Type {
  readonly size: number;
  read(memory: Memory, address: number): Value;
}

const INTEGER: Type = {
  size: 4,
  read: (memory, address) => wordAt(memory, address) | (wordAt(memory, address + 2) << 16),
};

const REAL: Type = { size: 5, read: (memory, address) => realOf(bytesAt(memory, address, 5)) };

/** Where the characters are, the room there, and how many there are. */
const STRING: Type = {
  size: 4,
  read: (memory, address) => textOf(bytesAt(memory, wordAt(memory, address), wordAt(memory, address + 2) >> 8)),
};

function textOf(codes: number[]): string {
  return codes.map((code) => DIALECTS.bbc.characterOf(code)).join("");
}

export function typeOf(name: string): Type {
  return name.includes("%") ? INTEGER : name.includes("$") ? STRING : REAL;
}

function stored(memory: Memory, name: string, address: number, bounds: number[] = []): StoredVariable {
  const { size, read } = typeOf(name);
  const count = bounds.reduce((product, bound) => product * (bound + 1), 1);
  return { name, bounds, address, count, size, read: (index) => read(memory, address + index * size) };
}

/** An array starts with the length of its own heading, and the size of each dimension. */
function storedArray(memory: Memory, name: string, address: number): StoredVariable | undefined {
  const heading = memory.peek(address);
  const bounds = Array.from({ length: heading >> 1 }, (_, index) => wordAt(memory, address + 1 + 2 * index) - 1);
  const array = stored(memory, name, address + heading, bounds);
  return bounds.length > 0 && array.address + array.count * array.size <= wordAt(memory, VARTOP) ? array : undefined;
}

/** Each entry is a link to a later one, the name without its initial, a zero, and the value. */
function readList(memory: Memory, initial: string): StoredVariable[] {
  const variables: StoredVariable[] = [];
  const end = Math.min(wordAt(memory, VARTOP), RAM_END);
  let earliest = Math.max(wordAt(memory, LOMEM), 1);
  let entry = wordAt(memory, VARIABLE_LISTS + 2 * initial.charCodeAt(0));
  for (; entry >= earliest && entry < end; entry = wordAt(memory, entry)) {
    const rest = bytesToZero(memory, entry + 2);
    const name = textOf([initial.charCodeAt(0), ...rest]);
    const address = entry + 2 + rest.length + 1;
    const variable = name.endsWith("(")
      ? storedArray(memory, name.slice(0, -1), address)
      : stored(memory, name, address);
    if (variable !== undefined) variables.push(variable);
    earliest = address;
  }
  return variables;
}

/** Those whose names start with one of `initials`. */
export function storedVariables(memory: Memory, initials = INITIALS): StoredVariable[] {
  const residents = [...initials]
    .filter((initial) => CAPITALS.includes(initial))
    .map((letter) => stored(memory, `${letter}%`, RESIDENT_INTEGERS + INTEGER.size * (CAPITALS.indexOf(letter) + 1)));
  return [...residents, ...[...initials].flatMap((initial) => readList(memory, initial))];
}

/** A% to Z% always exist, so one that is zero may never have been used. */
export function isUnusedResident({ name, bounds, read }: StoredVariable): boolean {
  return /^[A-Z]%$/.test(name) && bounds.length === 0 && read(0) === 0;
}

export function readVariables(memory: Memory): Variable[] {
  return storedVariables(memory)
    .filter((variable) => !isUnusedResident(variable))
    .map(describeVariable);
}
