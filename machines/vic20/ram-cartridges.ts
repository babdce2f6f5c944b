export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The RAM that each cartridge adds. */
export const EXPANSIONS: Readonly<Record<string, Span>> = {
  none: { start: 0, end: 0 },
  "3k": { start: 0x0400, end: 0x1000 },
  "8k": { start: 0x2000, end: 0x4000 },
  "16k": { start: 0x2000, end: 0x6000 },
  "24k": { start: 0x2000, end: 0x8000 },
};
