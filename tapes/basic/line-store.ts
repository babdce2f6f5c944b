/** A line as it lies in memory. */
export interface StoredLine {
  readonly number: number;
  /** What lies between its header and its end. */
  readonly body: readonly number[];
  /** The address of the next line, where the line holds one. */
  readonly link?: number;
  /** The length in its header, where that is not the true one. */
  readonly length?: number;
}

/** How a ROM lays lines out in memory. */
export interface LineStore {
  readonly endMarker: readonly number[];
  /** Where a program starts on the unexpanded machine, if lines are linked by address. */
  readonly usualOrigin?: number;
  /** The bytes that a line takes beside its body. */
  readonly overhead: number;
  /** The most that a header can express, whatever the editor would take. */
  readonly highestNumber: number;
  readonly longestBody: number;
  /** A byte that would end the line if it stood in the body. */
  readonly terminator?: number;
  write(line: StoredLine): number[];
  /** Undefined unless a whole line begins at `offset`. */
  read(program: Uint8Array, offset: number): StoredLine | undefined;
}

/** A program whose lines each give their own length, as the Spectrum's and the BBC's do. */
interface CountedLines {
  readonly program: Uint8Array;
  readonly headerSize: number;
  /** The bytes between a body and the next header. */
  readonly endSize: number;
  /** `end` is where the body ends by that length, if a line could end there. */
  header(offset: number): { number: number; length: number; end: number | undefined } | undefined;
  /** Where LIST would find the end of a body that begins at `start`. */
  endOfText(start: number): number | undefined;
}

/**
 * LIST pays no heed to a line's length, so programs falsified it to defeat MERGE and editing. But machine code in a
 * remark may hold a line end. So a length that fits is believed, unless it takes in what is plainly another line.
 */
export function readCountedLine(offset: number, lines: CountedLines): StoredLine | undefined {
  const header = lines.header(offset);
  if (!header) return undefined;
  const { number, length, end } = header;
  const start = offset + lines.headerSize;
  const bodyTo = (to: number): number[] => [...lines.program.subarray(start, to)];
  const listed = lines.endOfText(start);
  if (listed === undefined || listed === end) return end === undefined ? undefined : { number, body: bodyTo(end) };
  const next = lines.header(listed + lines.endSize);
  const isNextSound =
    next?.end !== undefined && next.end === lines.endOfText(listed + lines.endSize + lines.headerSize);
  return end === undefined || (listed < end && isNextSound && next.number > number)
    ? { number, body: bodyTo(listed), length }
    : { number, body: bodyTo(end) };
}

/** The whole lines at the start of a program, and whatever follows them. */
export function readLines(program: Uint8Array, store: LineStore): { lines: StoredLine[]; rest: Uint8Array } {
  const lines: StoredLine[] = [];
  let offset = 0;
  for (let line = store.read(program, 0); line; line = store.read(program, offset)) {
    lines.push(line);
    offset += line.body.length + store.overhead;
  }
  return { lines, rest: program.subarray(offset) };
}

/** The address on which most links agree. Where no two do, they are all false, and the ROM will make new ones. */
export function originOf(program: Uint8Array, store: LineStore): number | undefined {
  if (store.usualOrigin === undefined) return undefined;
  const { lines } = readLines(program, store);
  const votes = new Map<number, number>();
  let offset = 0;
  for (const { link = 0, body } of lines) {
    offset += body.length + store.overhead;
    const origin = (link - offset) & 0xffff;
    votes.set(origin, (votes.get(origin) ?? 0) + 1);
  }
  const [origin, count] = [...votes].sort((a, b) => b[1] - a[1]).at(0) ?? [store.usualOrigin, 0];
  return count > 1 || lines.length === 1 ? origin : store.usualOrigin;
}
