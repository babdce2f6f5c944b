import { joinBytes } from "../common/bytes.ts";
import type { DialectRules } from "./dialect-rules.ts";
import type { StoredLine } from "./line-store.ts";
import { DIRECTIVE, NO_LINE_NUMBER, readRows, type Row } from "./lines.ts";
import { ListingError } from "./listing-error.ts";
import type { Piece } from "./scanner.ts";

/** What a listing's directives have said so far. */
interface Layout {
  /** Lines stay in the order written, and need not be ones that the editor would take. */
  isAsStored: boolean;
  origin?: number;
  /** The next line's link or length, where it is not the true one. */
  link?: number;
  length?: number;
  /** What follows the last line, in place of the end marker. */
  rest?: number[];
}

function refuse(row: Row, index: number, reason: string): never {
  throw new ListingError({ line: row.line, column: index + 1 }, reason);
}

/** The bytes of a row's body. Throws a ListingError for the first piece with a fault. */
export function storedBytes(pieces: readonly Piece[], row: Row): number[] {
  const fault = pieces.find((piece) => piece.fault)?.fault;
  if (fault) refuse(row, row.bodyStart + fault.at, fault.reason);
  const stored: number[] = [];
  for (const { bytes } of pieces) for (let at = 0; at < bytes.length; at++) stored.push(bytes[at]);
  return stored;
}

function obeyDirective(row: Row, layout: Layout): void {
  const [, written, operands] = DIRECTIVE.exec(row.text) ?? refuse(row, row.start, NO_LINE_NUMBER);
  const name = written.toLowerCase();
  const values = (operands.match(/[0-9a-f]+/gi) ?? []).map((digits) => parseInt(digits, 16));
  if (name === "as stored") {
    layout.isAsStored = true;
  } else if (name === "bytes") {
    if (values.some((value) => value > 0xff)) refuse(row, row.start, "{bytes} takes pairs of hexadecimal digits");
    layout.rest ??= [];
    for (const value of values) layout.rest.push(value);
  } else {
    if (values.length !== 1 || values[0] > 0xffff) refuse(row, row.start, `write this as {${name} $1201}`);
    layout[name === "origin" || name === "link" ? name : "length"] = values[0];
  }
}

function checkLimits(row: Row, { number, body }: StoredLine, isAsStored: boolean, rules: DialectRules): void {
  const { store } = rules;
  const highest = isAsStored ? store.highestNumber : rules.highestLineNumber;
  const longest = isAsStored ? store.longestBody : rules.longestStoredLine;
  if (number > highest) refuse(row, row.start, `${rules.name}'s line numbers stop at ${highest}; renumber this line`);
  if (body.length > longest) {
    const reason = `BASIC line ${number} takes ${body.length} bytes, and ${rules.name} can store ${longest}`;
    refuse(row, row.start, `${reason}; split it in two`);
  }
  if (store.terminator !== undefined && body.includes(store.terminator)) {
    refuse(row, row.start, `code ${store.terminator} would cut BASIC line ${number} short; use CHR$ for it`);
  }
}

/** A line replaces an earlier one with its number, and a bare number deletes it. */
function asTyped(lines: readonly StoredLine[]): StoredLine[] {
  const latest = new Map(lines.map((line) => [line.number, line]));
  return [...latest.values()].filter(({ body }) => body.length > 0).sort((a, b) => a.number - b.number);
}

export function tokenise(
  listing: string,
  origin: number | undefined,
  rules: DialectRules,
  scan: (body: string) => Piece[],
): Uint8Array {
  const { store } = rules;
  const layout: Layout = { isAsStored: false };
  const lines: StoredLine[] = [];
  for (const row of readRows(listing)) {
    if (row.number === undefined) {
      obeyDirective(row, layout);
      continue;
    }
    const { link, length } = layout;
    const line = { number: row.number, body: storedBytes(scan(row.text.slice(row.bodyStart)), row), link, length };
    checkLimits(row, line, layout.isAsStored, rules);
    lines.push(line);
    layout.link = layout.length = undefined;
  }

  let address = origin ?? layout.origin ?? store.usualOrigin ?? 0;
  const stored = (layout.isAsStored ? lines : asTyped(lines)).map((line) => {
    address = (address + line.body.length + store.overhead) & 0xffff;
    return store.write({ ...line, link: line.link ?? address });
  });
  return joinBytes([...stored, layout.rest ?? store.endMarker]);
}
