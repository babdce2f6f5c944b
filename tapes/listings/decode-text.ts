/** Windows-1252's codes 0x80 to 0x9f. Some releases of Node decode them as Latin-1's control codes. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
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
export function decodeText(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  const text = new TextDecoder().decode(bytes);
  // A file that is UTF-8 but for a stray byte stays so, and the stray byte is reported where it stands.
  const isUtf8 = !text.includes("\ufffd") || /[\xa0-\xff\u2010-\u2026]/.test(text) || bytes[0] === 0xef;
  if (isUtf8) return text;
  return new TextDecoder("latin1").decode(bytes).replace(/[\x80-\x9f]/g, (code) => {
    return WINDOWS_EXTRAS[code.charCodeAt(0) - 0x80];
  });
}
