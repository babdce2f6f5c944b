import { crc32 } from "../../../common/crc32.ts";
import type { MachineId } from "../../../common/machine-id.ts";
import type { Repair } from "../../program.ts";

/** A correction of our own to a printed listing. It knows the damage by its hash, and so need not quote it. */
export interface Erratum {
  /** The printed lines that it is about, each with its `lineHash`. Unless all are found, nothing is done. */
  readonly at: Readonly<Record<number, string>>;
  readonly kind: Repair["kind"];
  readonly reason: string;
  /** All five, when not given. */
  readonly machines?: readonly MachineId[];
  /** Text to find in each of those lines, and what to put for it. A line break and a number start a new line. */
  readonly replace?: readonly [find: string | RegExp, put: string];
  /** Text for the end of each of those lines. */
  readonly append?: string;
  /** Whole lines. Each must be one of those named in `at`, or be missing from the listing. */
  readonly lines?: string;
}

/** Keyed by the id of a program or of a variation. */
export type Errata = Readonly<Record<string, readonly Erratum[]>>;

/** For `replace`: ends every PRINT of a string or a string variable with a semicolon. */
export const HOLD_CURSOR = [/(PRINT ?(?:"[^"]*"|[A-Z]\$))(?=:|$)/g, "$1;"] as const;

export const DRAGON_WIPES_ROW = "On the Dragon a PRINT that ends its line also blanks the rest of the row";
export const DRAGON_SCROLLS = "On the Dragon a new line on the bottom row scrolls the picture up";

/** The CRC-32 of a line without its number or its spaces, in hex. */
export function lineHash(body: string): string {
  const bytes = new TextEncoder().encode(body.replace(/\s/g, ""));
  return crc32(bytes).toString(16).padStart(8, "0");
}
