import { PETSCII } from "../../tapes/basic/microsoft/petscii.ts";
import type { Variable } from "../operator/basic-rom.ts";
import { describeVariable, realOf, type StoredVariable, type Value } from "../operator/stored-variable.ts";
import type { Vic20Basic } from "./basic.ts";
import { RAM } from "./rom-map.ts";

/** The bytes in a value, by the sign that ends its variable's name. */
export const VALUE_SIZES: Readonly<Record<string, number>> = { "": 5, $: 3, "%": 2 };
/** A name takes two bytes, and a simple variable always five more. */
const VARIABLE_SIZE = 7;
/** An array's name, its length in bytes and its number of dimensions, whose sizes follow, last first. */
export const ARRAY_HEADER = 5;
const FUNCTION = "FN";

export function readVariables(basic: Vic20Basic): Variable[] {
  return storedVariables(basic).map(describeVariable);
}

export function storedVariables(basic: Vic20Basic): StoredVariable[] {
  const [simple, arrays, end] = [RAM.VARTAB, RAM.ARYTAB, RAM.STREND].map((pointer) => basic.word(pointer));
  const variables: StoredVariable[] = [];
  const add = (name: string, type: string, address: number, count = 1, bounds: number[] = []): void => {
    const size = VALUE_SIZES[type];
    const read = (index: number): Value => valueAt(basic, address + index * size, type);
    variables.push({ name: name + type, bounds, address, count, size, read });
  };
  for (let at = simple; at + VARIABLE_SIZE <= arrays; at += VARIABLE_SIZE) {
    const { name, type } = nameAt(basic, at);
    if (type !== FUNCTION) add(name, type, at + 2);
  }
  for (let at = arrays; at + ARRAY_HEADER < end;) {
    const { name, type } = nameAt(basic, at);
    const next = Math.min(at + basic.word(at + 2), end);
    const [dimensions] = basic.bytes(at + ARRAY_HEADER - 1, 1);
    const first = at + ARRAY_HEADER + 2 * dimensions;
    if (type === FUNCTION || next <= first) break;
    const bounds = Array.from({ length: dimensions }, (_, index) => integerAt(basic, first - 2 - 2 * index) - 1);
    add(name, type, first, Math.floor((next - first) / VALUE_SIZES[type]), bounds);
    at = next;
  }
  return variables;
}

/** The top bits of the two letters give the type. */
function nameAt(basic: Vic20Basic, address: number): { name: string; type: string } {
  const [first, second] = basic.bytes(address, 2);
  const name = PETSCII.characterOf(first & 0x7f) + PETSCII.characterOf(second & 0x7f);
  return { name, type: ["", "$", FUNCTION, "%"][2 * (first >> 7) + (second >> 7)] };
}

function valueAt(basic: Vic20Basic, address: number, type: string): Value {
  if (type === "%") return integerAt(basic, address);
  const bytes = basic.bytes(address, VALUE_SIZES[type]);
  if (type === "$") return Array.from(basic.bytes(basic.word(address + 1), bytes[0]), PETSCII.characterOf).join("");
  return realOf(bytes);
}

/** Unlike addresses, integers are stored high byte first. */
function integerAt(basic: Vic20Basic, address: number): number {
  return new DataView(basic.bytes(address, 2).buffer).getInt16(0);
}
