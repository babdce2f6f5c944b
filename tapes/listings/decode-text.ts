import { WINDOWS_EXTRAS } from "../basic/character-set.ts";

const SAMPLE_SIZE = 512;

/** By its mark, or by the zero that comes with each ASCII character. */
function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_SIZE);
  const zeros = [0, 1].map((parity) => sample.filter((byte, index) => byte === 0 && index % 2 === parity).length);
  if (Math.max(...zeros) <= sample.length / 3) return undefined;
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

/** UTF-8 or UTF-16, with or without a mark; failing those, Windows-1252. */
export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | "windows-1252" {
  const order = utf16Order(bytes);
  if (order) return order;
  const text = new TextDecoder().decode(bytes);
  // A file that is UTF-8 but for a stray byte stays so, and the stray byte is reported where it stands.
  const isUtf8 = !text.includes("\ufffd") || /[\xa0-\xff\u2010-\u2026]/.test(text) || bytes[0] === 0xef;
  return isUtf8 ? "utf-8" : "windows-1252";
}

export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  if (encoding !== "windows-1252") return text;
  // Some releases of Node give Latin-1's control codes for these.
  return text.replace(/[\x80-\x9f]/g, (code) => WINDOWS_EXTRAS[code.charCodeAt(0) - 0x80]);
}
