import type { Variable } from "./basic-rom.ts";

export type Value = number | string;

/** A variable or an array, as it lies in memory just now. */
export interface StoredVariable {
  /** As the ROM keeps it, with its $ or %. */
  readonly name: string;
  /** What DIM was given; empty for a simple variable. */
  readonly bounds: readonly number[];
  /** Where its values start, how many there are, and the bytes that each takes there. */
  readonly address: number;
  readonly count: number;
  readonly size: number;
  /** A number is not rounded. */
  read(index: number): Value;
}

const PRINTED_DIGITS = 9;
/** A real has 32 bits of mantissa. */
const LARGEST_EXACT = 2 ** 32;

/** Five bytes, as all these BASICs keep a real: an exponent, then a mantissa whose leading 1 gives way to the sign. */
export function realOf([exponent, high, second, third, low]: Iterable<number>): number {
  if (exponent === 0) return 0;
  const mantissa = (((high | 0x80) * 0x100 + second) * 0x100 + third) * 0x100 + low;
  return (high & 0x80 ? -mantissa : mantissa) * 2 ** (exponent - 0x80 - 32);
}

/** A value of the variable with this name: in full if it is whole and held exactly, or else as BASIC prints it. */
export function asPrinted(name: string, value: Value): Value {
  if (typeof value === "string" || name.endsWith("%")) return value;
  return Number.isInteger(value) && Math.abs(value) <= LARGEST_EXACT
    ? value
    : Number(value.toPrecision(PRINTED_DIGITS));
}

export function describeVariable({ name, bounds, count, read }: StoredVariable): Variable {
  const values = Array.from({ length: count }, (_, index) => asPrinted(name, read(index)));
  return bounds.length === 0 ? { name, value: values[0] } : { name: `${name}(${bounds.join(",")})`, value: values };
}
