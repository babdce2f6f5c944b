import { InvalidArgumentError } from "commander";
import type { Span } from "./run.ts";

const ADDRESSES = 0x10000;

export function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (text.trim() === "" || !(seconds >= 0 && seconds < Infinity))
    throw new InvalidArgumentError("Give a number of seconds.");
  return seconds;
}

/** Decimal or 0x. */
export function wholeNumberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^(\d+|0x[\da-f]+)$/i.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 0 to ${most}.`);
  };
}

export function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

export function parseSpan(text: string): Span {
  const parts = text.split(":");
  if (parts.length !== 2) throw new InvalidArgumentError("Give ADDRESS:LENGTH, such as 0x4000:32.");
  const address = wholeNumberUpTo(ADDRESSES - 1)(parts[0]);
  return { address, length: wholeNumberUpTo(ADDRESSES - address)(parts[1]) };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
