// What the families' debugging.ts files have in common.
import { type SavedState, State } from "../../cores/state.ts";
import { nearestNumber } from "../../tapes/basic/sinclair/numbers.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Machine } from "../machine.ts";
import type { EntryPoint } from "./target.ts";

export const LONGEST_STRING = 0xff;

export function entryPoints(addresses: Readonly<Record<string, number>>, bank?: string): EntryPoint[] {
  return Object.entries(addresses).map(([name, address]) => ({ name, address, bank }));
}

/** The numbers in one part of a machine's saved state, where its chips show what is otherwise their own affair. */
export function savedNumbers(machine: Machine, ...path: string[]): Readonly<Record<string, number>> {
  const part = path.reduce((state, name) => state[name] as SavedState, State.save(machine));
  return part as Record<string, number>;
}

export function bytesAt(machine: Machine, address: number, length: number): number[] {
  return Array.from({ length }, (_, offset) => machine.peek((address + offset) & 0xffff));
}

export function pokeBytes(machine: Machine, address: number, bytes: readonly number[]): void {
  bytes.forEach((byte, offset) => machine.poke((address + offset) & 0xffff, byte));
}

/** The five bytes that `realOf` reads. */
export function realBytes(value: number): number[] {
  // A small whole number would come in the Spectrum's short form, so its exponent is raised for the while.
  const lift = Number.isInteger(value) && Math.abs(value) <= 0xffff ? 16 : 0;
  const bytes = nearestNumber(Math.abs(value) * 2 ** lift);
  if (bytes === undefined) throw new InputError(`${value} is too big for BASIC`);
  const [exponent, high, ...rest] = bytes;
  return exponent === 0 ? bytes : [exponent - lift, value < 0 ? high | 0x80 : high, ...rest];
}

/** The lowest first. */
export function integerBytes(value: number, size: number): number[] {
  const limit = 2 ** (8 * size - 1);
  if (!Number.isInteger(value) || value < -limit || value >= limit) {
    throw new InputError(`a % variable holds a whole number from ${-limit} to ${limit - 1}`);
  }
  return Array.from({ length: size }, (_, index) => (value >> (8 * index)) & 0xff);
}

export function checkRoom(length: number, room: number, longest = LONGEST_STRING): void {
  if (length > longest) throw new InputError(`a string has at most ${longest} characters`);
  if (length > room) throw new InputError("BASIC has no room for so long a string");
}
