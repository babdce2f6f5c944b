import { windowsByteOf } from "./character-set.ts";

/** What one character or escape in a listing stands for. */
export interface Glyph {
  readonly bytes: readonly number[];
  /** How many UTF-16 units of the text it takes. */
  readonly length: number;
  /** Its bytes are stored as they are, and never become part of a keyword, a number or a quote. */
  readonly isLiteral?: boolean;
  /** It is this keyword's token, wherever it stands. */
  readonly keyword?: string;
  readonly fault?: string;
}

/** How a dialect's characters are written as text. */
export interface Notation {
  readonly name: string;
  codeOf(character: string): number | undefined;
  byteEscape(byte: number): string;
  /** The escape that begins at `index`, if one does. */
  readEscape(text: string, index: number, isQuoted: boolean): Glyph | undefined;
}

export type PieceKind =
  /** A token. */
  | "keyword"
  /** Characters that the ROM will read when it runs the line: names, numbers, symbols and spaces. */
  | "plain"
  | "string"
  /** What the ROM leaves alone: a remark, a DATA list, a star command. */
  | "verbatim"
  /** An escape outside a string. */
  | "literal"
  /** Bytes that the ROM adds and does not list. */
  | "hidden";

/** A stretch of a line's text, and the bytes stored for it. */
export interface Piece {
  readonly kind: PieceKind;
  /** A keyword's usual spelling; otherwise one character for each glyph, as in `Scanner.text`. */
  readonly text: string;
  readonly bytes: readonly number[];
  /** Indexes into the text that was scanned. */
  readonly from: number;
  readonly to: number;
  readonly fault?: Fault;
}

export interface Fault {
  readonly at: number;
  readonly length: number;
  readonly reason: string;
}

/** Stands in `Scanner.text` for a literal glyph. */
const LITERAL = "\ufffc";

const STRING = /"[^"]*"?/y;

/** For each notation, the glyphs of the ASCII characters. */
const asciiGlyphs = new WeakMap<Notation, readonly Glyph[]>();

function asciiOf(notation: Notation): readonly Glyph[] {
  const glyphs = asciiGlyphs.get(notation) ?? Array.from({ length: 0x80 }, (_, point) => glyphOf(point, notation));
  asciiGlyphs.set(notation, glyphs);
  return glyphs;
}

function glyphOf(point: number, notation: Notation): Glyph {
  const character = String.fromCodePoint(point);
  const code = notation.codeOf(character);
  if (code !== undefined) return { bytes: [code], length: character.length };
  const shown = /[\p{C}\p{Z}]/u.test(character) ? "" : `${character} `;
  const name = `${shown}(U+${point.toString(16).toUpperCase().padStart(4, "0")})`;
  const byte = windowsByteOf(character);
  const offer = byte === undefined ? "" : `, such as ${notation.byteEscape(byte)} if it was the machine's own byte`;
  const fault = `${notation.name} has no character ${name}; remove it, or use an escape for the code that you mean${offer}`;
  return { bytes: [], length: character.length, isLiteral: true, fault };
}

/** Walks along a line for a tokeniser, and collects its pieces. */
export class Scanner {
  readonly pieces: Piece[] = [];
  readonly glyphs: Glyph[] = [];
  /** One character for each glyph, with the machine's own code. */
  readonly text: string;
  position = 0;
  private readonly starts: number[] = [0];

  constructor(written: string, notation: Notation) {
    const ascii = asciiOf(notation);
    let isQuoted = false;
    let text = "";
    for (let index = 0; index < written.length;) {
      const point = written.codePointAt(index) ?? 0;
      const glyph: Glyph = notation.readEscape(written, index, isQuoted) ?? ascii[point] ?? glyphOf(point, notation);
      if (written[index] === '"') isQuoted = !isQuoted;
      index += glyph.length;
      this.glyphs.push(glyph);
      this.starts.push(index);
      text += glyph.isLiteral ? LITERAL : String.fromCharCode(glyph.bytes[0]);
    }
    this.text = text;
  }

  get isDone(): boolean {
    return this.position >= this.glyphs.length;
  }

  get glyph(): Glyph {
    return this.glyphs[this.position];
  }

  get character(): string {
    return this.text[this.position];
  }

  /** What a sticky pattern matches here, or `ahead` glyphs further on; empty if nothing. */
  peek(pattern: RegExp, ahead = 0): string {
    pattern.lastIndex = this.position + ahead;
    return pattern.exec(this.text)?.[0] ?? "";
  }

  skip(count: number): void {
    this.position += count;
  }

  /** Stores the next glyphs as they are. */
  copy(kind: PieceKind, count: number): void {
    if (count === 0) return;
    const bytes: number[] = [];
    let fault: Fault | undefined;
    for (let at = this.position; at < Math.min(this.position + count, this.glyphs.length); at++) {
      const { bytes: own, fault: reason, length } = this.glyphs[at];
      if (reason) fault ??= { at: this.starts[at], length, reason };
      for (const byte of own) bytes.push(byte);
    }
    this.add(kind, count, bytes, this.text.slice(this.position, this.position + count), fault);
  }

  copyString(): void {
    this.copy("string", this.peek(STRING).length);
  }

  copyRest(): void {
    this.copy("verbatim", this.glyphs.length - this.position);
  }

  /** Stores other bytes for the next glyphs. */
  add(kind: PieceKind, count: number, bytes: readonly number[], text: string, fault?: Fault): void {
    const from = this.starts[this.position];
    this.position += count;
    this.pieces.push({ kind, text, bytes, from, to: this.starts[this.position], fault });
  }

  /** Passes over glyphs that the ROM could not store. */
  refuse(count: number, reason: string): void {
    const at = this.starts[this.position];
    const fault = { at, length: this.starts[this.position + count] - at, reason };
    this.add("plain", count, [], this.text.slice(this.position, this.position + count), fault);
  }
}
