/** Whether data starts as a Microsoft BASIC program does: with lines whose links agree with their lengths. */
export function startsWithLinkedLines(data: Uint8Array, byteOrder: "little" | "big"): boolean {
  const LINE_HEADER = 4;
  const view = new DataView(data.buffer, data.byteOffset, data.length);
  const linkAt = (line: number): number => view.getUint16(line, byteOrder === "little");
  const second = data.indexOf(0, LINE_HEADER) + 1;
  if (second <= LINE_HEADER + 1 || second + 2 > data.length) return false;
  // A program starts one byte into a page.
  if (((linkAt(0) - second) & 0xff) !== 1) return false;
  if (linkAt(second) === 0) return true;
  return linkAt(second) - linkAt(0) === data.indexOf(0, second + LINE_HEADER) + 1 - second;
}
