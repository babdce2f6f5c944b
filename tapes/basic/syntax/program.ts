import type { Dialect } from "../dialect.ts";
import { readRows, type Row } from "../lines.ts";
import type { Mention } from "./cursor.ts";
import { parseLine, type ParsedLine } from "./parser.ts";

/** A numbered line of a listing, parsed. The places in it count from the start of `body`. */
export interface ProgramLine extends ParsedLine {
  readonly row: Row;
  readonly number: number;
  readonly body: string;
  readonly startsInAssembler: boolean;
}

/** The numbered lines, in the order written. */
export function parseListing(listing: string, dialect: Dialect): ProgramLine[] {
  const lines: ProgramLine[] = [];
  for (const row of readRows(listing)) {
    if (row.number === undefined) continue;
    const body = row.text.slice(row.bodyStart);
    const startsInAssembler = lines.at(-1)?.endsInAssembler ?? false;
    lines.push({ row, number: row.number, body, startsInAssembler, ...parseLine(body, dialect, startsInAssembler) });
  }
  return lines;
}

export function mentionsOf({ statements }: ParsedLine): Mention[] {
  return statements.flatMap(({ mentions }) => mentions);
}
