// Where things lie in a Spectrum's `memory`. The first 64K is always the machine as BASIC sees it, so that the
// program and the system variables can be read there whatever is paged in.

export const BANK_SIZE = 0x4000;
/** The lower RAM, which the ULA shares. ROM lies below it, and RAM that is the CPU's alone above. */
export const RAM_START = 0x4000;
export const UPPER_RAM = 0x8000;
/** A 128K can put any of its banks here. */
export const PAGED_RAM = 0xc000;
export const ADDRESS_SPACE = 0x10000;

/** The 128K's banks in the order in which they lie. The first three are a 48K's RAM. */
export const BANK_ORDER = [5, 2, 0, 1, 3, 4, 6, 7];
export const BANK_OFFSETS = BANK_ORDER.map((_, bank) => RAM_START + BANK_ORDER.indexOf(bank) * BANK_SIZE);
/** It holds the second screen, and the 128K editor's workspace. */
export const LAST_BANK = 7;
/** The 128K's ROM 0. */
export const EDITOR_ROM = RAM_START + BANK_ORDER.length * BANK_SIZE;

/** Where each model's RAM ends. */
export function ramEndOf(model: string): number {
  return model === "16k" ? UPPER_RAM : model === "48k" ? ADDRESS_SPACE : EDITOR_ROM;
}
