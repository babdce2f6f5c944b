/** The sixteen ways to fill a square's quarters. Bit 0 is top left, 1 top right, 2 bottom left, 3 bottom right. */
export const QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

export const SPACE = 0x20;
export const QUOTE = 0x22;
export const COLON = 0x3a;

export interface CharacterSet {
  characterOf(code: number): string;
  codeOf(character: string): number | undefined;
}

/**
 * `shapes` gives runs of characters by their first code; where two codes look alike, the lower one is meant.
 * `aliases` are other characters that people write for some of them.
 */
export function characterSet(shapes: Record<number, string>, aliases: Record<string, number> = {}): CharacterSet {
  const characters = new Array<string>(256).fill("");
  for (const [first, run] of Object.entries(shapes)) {
    [...run].forEach((character, index) => (characters[Number(first) + index] = character));
  }
  const codes = new Map(Object.entries(aliases));
  characters.forEach((character, code) => {
    if (character && !codes.has(character)) codes.set(character, code);
  });
  return { characterOf: (code) => characters[code] ?? "", codeOf: (character) => codes.get(character) };
}

/** The ASCII characters from `first` to `last`. */
export function ascii(first: string, last: string): string {
  const start = first.charCodeAt(0);
  return String.fromCharCode(...Array.from({ length: last.charCodeAt(0) - start + 1 }, (_, index) => start + index));
}

/** Windows-1252's codes 0x80 to 0x9f. */
export const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** The byte above 0x7f that gives this character, when a file of a machine's own codes is taken for Windows text. */
export function windowsByteOf(character: string): number | undefined {
  if (/^[\x80-\xff]$/.test(character)) return character.charCodeAt(0);
  const index = WINDOWS_EXTRAS.indexOf(character);
  return index < 0 ? undefined : 0x80 + index;
}

export function hex(value: number, digits = 2): string {
  return value.toString(16).padStart(digits, "0");
}
