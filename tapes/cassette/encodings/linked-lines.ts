// Microsoft BASIC starts each line with the address of the next and its own number, and ends it with a zero.

const LINE_HEADER = 4;

export interface LinkedLines {
  /** The address at which the links would be right. */
  readonly origin: number;
  /** How many lines, from the first, agree about it. */
  readonly count: number;
  /** Whether they go on to the end of a program. */
  readonly isWhole: boolean;
}

export function followLinks(data: Uint8Array, byteOrder: "little" | "big"): LinkedLines {
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  let [origin, count] = [0, 0];
  for (let line = 0; line + 2 <= data.length; count++) {
    const link = view.getUint16(line, byteOrder === "little");
    if (link === 0) return { origin, count, isWhole: count > 0 };
    const next = data.indexOf(0, line + LINE_HEADER) + 1;
    if (next <= line + LINE_HEADER + 1 || (count > 0 && link - next !== origin)) break;
    origin = link - next;
    line = next;
  }
  return { origin, count, isWhole: false };
}

/** Whether data with no header is a program, or the start of one. Programs start one byte into a page. */
export function startsWithLinkedLines(data: Uint8Array, byteOrder: "little" | "big"): boolean {
  const { origin, count, isWhole } = followLinks(data, byteOrder);
  return (origin & 0xff) === 1 && (isWhole || count > 1);
}
