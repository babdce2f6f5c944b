// What other tools leave in a listing. Reading takes these for what they seem, so `list` must mark a program that
// really holds them.

/** Those of bas2tap's escapes that nobody would mean to print. */
export const BAS2TAP_MARK =
  /(?<!\\)\{(?:(?:INK|PAPER|FLASH|BRIGHT|INVERSE|OVER|AT|TAB) *\d+(?:[, ] *\d+)?|\(C\)|[+-][1-8])\}/i;
export const ENTITY = /&(?:lt|gt|amp|quot|apos|nbsp|pound|copy|#\d{2,5}|#x[\da-fA-F]{2,4});/;
/** A forum's tag, or HTML's for the same purpose, at the end of a row. */
export const CLOSING_TAGS = /(?:\[\/(?:code|pre|quote|tt|font|size|color|b|i)\]|<\/(?:pre|code|tt)>){1,8} *$/im;

export function looksForeign(listing: string): boolean {
  return [BAS2TAP_MARK, ENTITY, CLOSING_TAGS].some((mark) => mark.test(listing));
}
