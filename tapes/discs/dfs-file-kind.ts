import type { TapeFile } from "../cassette/encodings/encoding.ts";

const CARRIAGE_RETURN = 0x0d;
const LINE_HEADER = 4;

/** Nothing in a catalogue marks a BASIC program, so its chain of lines has to. */
export function kindOfAcornFile(
  data: Uint8Array,
  loadAddress: number,
  isDamaged = false,
): Pick<TapeFile, "kind" | "programLength"> {
  let lines = 0;
  for (let line = 0; data[line] === CARRIAGE_RETURN; line += data[line + 3], lines++) {
    const isEnd = (data[line + 1] & 0x80) !== 0 && (lines > 0 || data.length === 2);
    if (isEnd) return { kind: "basic", ...(line + 2 < data.length && { programLength: line + 2 }) };
    if (!(data[line + 3] >= LINE_HEADER)) break;
  }
  if (isDamaged && lines > 1) return { kind: "basic" };
  if (loadAddress !== 0 && loadAddress !== 0xffffffff) return { kind: "code" };
  const isText = data.every((code) => code === CARRIAGE_RETURN || code === 0x0a || (code >= 0x20 && code < 0x7f));
  return { kind: isText && data.length > 0 ? "text" : "data" };
}
