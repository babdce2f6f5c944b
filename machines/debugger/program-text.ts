import type { Dialect } from "../../tapes/basic/dialect.ts";
import { readRows } from "../../tapes/basic/lines.ts";
import type { Piece } from "../../tapes/basic/scanner.ts";
import type { Interpreter, ProgramLine } from "./target.ts";

/** Part of a line of the program: `text` is all that LIST shows after its number, and `from` and `to` index that. */
export interface Place {
  readonly line: number;
  readonly text: string;
  readonly from: number;
  readonly to: number;
}

export function textOf({ text, from, to }: Place): string {
  return text.slice(from, to);
}

interface ListedLine extends ProgramLine {
  readonly text: string;
  readonly pieces: readonly Piece[];
}

interface DataItem {
  readonly address: number;
  readonly place: Place;
}

/** The program in a machine's memory as LIST shows it, with the way from an address to a place in that text. */
export class ProgramText {
  private readonly lines: readonly ListedLine[];
  private readonly interpreter: Pick<Interpreter, "namePattern" | "storedName">;
  private items: readonly DataItem[] | undefined = undefined;
  private names: ReadonlyMap<string, string> | undefined = undefined;

  constructor(dialect: Dialect, program: Uint8Array, lines: readonly ProgramLine[], interpreter: Interpreter) {
    const rows = readRows(dialect.list(program)).filter(({ number }) => number !== undefined);
    this.interpreter = { namePattern: interpreter.namePattern, storedName: interpreter.storedName };
    this.lines = lines.map((line, index) => {
      const row = rows.at(index);
      const text = row?.number === line.number ? row.text.slice(row.bodyStart) : "";
      return { ...line, text, pieces: dialect.scan(text) };
    });
  }

  hasLine(number: number): boolean {
    return this.lines.some((line) => line.number === number);
  }

  statementAt(address: number): Place | undefined {
    const line = this.lines.find(({ start, end }) => address >= start && address <= end);
    if (line === undefined) return undefined;
    const from = columnOf(line, address);
    if (from >= line.text.length) return placeIn(line, 0, line.text.length);
    const ending = line.pieces.find((piece) => piece.from > from && endsStatement(piece));
    return placeIn(
      line,
      from,
      ending === undefined ? line.text.length : ending[ending.text === "THEN" ? "to" : "from"],
    );
  }

  /** The item that READ would take from here. */
  dataItemAfter(pointer: number): Place | undefined {
    return this.dataItems.find(({ address }) => address > pointer)?.place;
  }

  /** The item that ends here. */
  dataItemUpTo(pointer: number): Place | undefined {
    return this.dataItems.findLast(({ address }) => address <= pointer)?.place;
  }

  /** How the program first writes a variable's name, if it does. */
  spellingOf(storedName: string, isArray: boolean): string | undefined {
    this.names ??= this.findNames();
    const [simple, array] = [this.names.get(storedName), this.names.get(`${storedName}(`)];
    return isArray ? (array ?? simple) : (simple ?? array);
  }

  private get dataItems(): readonly DataItem[] {
    return (this.items ??= this.lines.flatMap(dataItemsIn));
  }

  private findNames(): Map<string, string> {
    const { namePattern, storedName } = this.interpreter;
    const pattern = new RegExp(String.raw`&H?[\dA-F]*|[\d.]+(?:E[+-]?\d+)?|(${namePattern.source})( *\()?`, "g");
    const names = new Map<string, string>();
    for (const { pieces } of this.lines) {
      for (const [, name, bracket] of withoutRoutineNames(pieces).matchAll(pattern)) {
        const key = name && storedName(name.replaceAll(" ", "")) + (bracket ? "(" : "");
        if (key && !names.has(key)) names.set(key, name);
      }
    }
    return names;
  }
}

/** The names, numbers and symbols of a line, with a semicolon for all else. */
function withoutRoutineNames(pieces: readonly Piece[]): string {
  const marked = pieces.map(({ kind, text }) =>
    kind === "plain" ? text : /^(DEF )?FN$|^PROC$/.test(text) ? "§" : ";",
  );
  return marked.join("").replace(/§ *[\w`@]*\$?/g, ";");
}

function endsStatement({ kind, text }: Piece): boolean {
  return kind === "keyword" ? ["THEN", "ELSE", "'"].includes(text) : kind === "plain" && text === ":";
}

/** Without the spaces round it. */
function placeIn({ number, text }: ListedLine, from: number, to: number): Place {
  const part = text.slice(from, to);
  const start = to - part.trimStart().length;
  return { line: number, text, from: start, to: start + part.trim().length };
}

function columnOf({ start, text, pieces }: ListedLine, address: number): number {
  let at = start;
  for (const { kind, bytes, from, to } of pieces) {
    if (address < at + bytes.length) return kind === "keyword" ? from : Math.min(from + address - at, to);
    at += bytes.length;
  }
  return text.length;
}

/** An item's address is that of the byte after its DATA or its comma. */
function dataItemsIn(line: ListedLine): DataItem[] {
  const items: DataItem[] = [];
  let open: { address: number; from: number } | undefined;
  let [address, depth, isQuoted] = [line.start, 0, false];
  const close = (to: number): void => {
    if (open !== undefined) items.push({ address: open.address, place: placeIn(line, open.from, to) });
    open = undefined;
  };
  for (const piece of line.pieces) {
    const { kind, text, from, to, bytes } = piece;
    if (kind === "keyword" && text === "DATA") open = { address: address + bytes.length, from: to };
    else if (kind === "plain" && text === ":") close(from);
    else if (open !== undefined && (kind === "plain" || kind === "verbatim")) {
      // An escape is one byte but several columns, so the commas are paired off in turn.
      let column = from - 1;
      for (const [offset, character] of [...text].entries()) {
        if (character === '"') isQuoted = !isQuoted;
        if (kind === "plain") depth += Number(character === "(") - Number(character === ")");
        if (character !== ",") continue;
        column = line.text.indexOf(",", column + 1);
        if (isQuoted || depth > 0) continue;
        close(column);
        open = { address: address + offset + 1, from: column + 1 };
      }
    }
    address += bytes.length;
  }
  close(line.text.length);
  return items;
}
