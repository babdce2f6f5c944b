import { hex } from "./character-set.ts";
import type { DialectRules } from "./dialect-rules.ts";
import { looksForeign } from "./foreign-marks.ts";
import { originOf, readLines, type StoredLine } from "./line-store.ts";
import { AS_STORED } from "./lines.ts";
import { capitaliseKeywords } from "./small-letters.ts";
import type { Piece } from "./scanner.ts";

/** How some stored bytes are listed. */
export interface Spelling {
  readonly bytes: readonly number[];
  readonly text: string;
  /** A way to write them that cannot be misread, if there is one better than byte by byte. */
  readonly escaped?: string;
}

type Scan = (body: string) => Piece[];

/** A line that needs more escapes than this is no text at all, and is listed byte by byte. */
const MOST_REPAIRS = 64;
const BYTES_IN_A_ROW = 32;

/** The index of the item that holds `position`, when items of these sizes are laid end to end. */
function indexHolding(position: number, sizes: readonly number[]): number {
  let end = 0;
  const index = sizes.findIndex((size) => (end += size) > position);
  return index < 0 ? sizes.length - 1 : index;
}

/** The index of the first spelling that `texts` would not give back; undefined if they give the whole body. */
function firstMisread(
  texts: readonly string[],
  spellings: readonly Spelling[],
  body: readonly number[],
  scan: Scan,
): number | undefined {
  const pieces = scan(texts.join("").trimEnd());
  const lengths = texts.map((text) => text.length);
  const sizes = spellings.map(({ bytes }) => bytes.length);
  let offset = 0;
  for (const { bytes, from, fault, kind } of pieces) {
    const wrong = bytes.findIndex((byte, index) => byte !== body[offset + index]);
    if (fault) return indexHolding(fault.at, lengths);
    // A hidden number that should not be there is the fault of the digits before it.
    if (wrong === 0 && kind === "hidden") return indexHolding(from - 1, lengths);
    if (wrong >= 0) return indexHolding(offset + wrong, sizes);
    offset += bytes.length;
  }
  return offset < body.length ? indexHolding(offset, sizes) : undefined;
}

/** Lists a body as the ROM would, then escapes whatever the tokeniser would read differently. */
function listBody(body: readonly number[], rules: DialectRules, scan: Scan): string {
  const byteByByte = (bytes: readonly number[]): string => bytes.map(rules.byteEscape).join("");
  const spellings = rules.spell(body);
  const texts = spellings.map(({ text }) => text);
  const escapeAt = (index: number): string => spellings[index].escaped ?? byteByByte(spellings[index].bytes);
  // A digit would run into the line number.
  if (/^\d/.test(texts[0] ?? "")) texts[0] = escapeAt(0);
  for (let repairs = 0; repairs < MOST_REPAIRS; repairs++) {
    const misread = firstMisread(texts, spellings, body, scan);
    if (misread === undefined) return texts.join("").trimEnd();
    const culprit = texts.findLastIndex((text, index) => index <= misread && text !== escapeAt(index));
    if (culprit < 0) break;
    texts[culprit] = escapeAt(culprit);
  }
  return byteByByte(body);
}

function couldBeTyped(lines: readonly StoredLine[], rules: DialectRules): boolean {
  return lines.every(
    ({ number, body }, index) =>
      number > (lines[index - 1]?.number ?? -1) &&
      number <= rules.highestLineNumber &&
      body.length > 0 &&
      body.length <= rules.longestStoredLine,
  );
}

export function list(program: Uint8Array, rules: DialectRules, scan: Scan): string {
  const { store } = rules;
  const { lines, rest } = readLines(program, store);
  const rows: string[] = [];

  let address = originOf(program, store) ?? 0;
  if (address !== (store.usualOrigin ?? 0)) rows.push(`{origin $${hex(address, 4)}}`);
  for (const { number, body, link, length } of lines) {
    address = (address + body.length + store.overhead) & 0xffff;
    if (link !== undefined && link !== address) rows.push(`{link $${hex(link, 4)}}`);
    if (length !== undefined) rows.push(`{length $${hex(length, 4)}}`);
    rows.push(`${number}${rules.numberGap}${listBody(body, rules, scan)}`.trimEnd());
  }

  if (rest.length !== store.endMarker.length || store.endMarker.some((byte, index) => byte !== rest[index])) {
    for (let offset = 0; offset === 0 || offset < rest.length; offset += BYTES_IN_A_ROW) {
      const bytes = Array.from(rest.subarray(offset, offset + BYTES_IN_A_ROW), (byte) => ` ${hex(byte)}`);
      rows.push(`{bytes${bytes.join("")}}`);
    }
  }
  const text = rows.map((row) => `${row}\n`).join("");
  // The mark also keeps whoever reads the file from tidying a line that only looks like a slip.
  const isOrdinary = couldBeTyped(lines, rules) && capitaliseKeywords(text, rules) === text && !looksForeign(text);
  return isOrdinary ? text : `${AS_STORED}\n${text}`;
}
