/** Ways in which a text gets saved again, none of which should change what is imported from it. */

const utf8 = (text: string) => new TextEncoder().encode(text);
const flow = (text: string) => text.replaceAll("\n", " ");
const wrap = (text: string, width: number) => flow(text).replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n");
const curl = (text: string) =>
  text
    .replace(/(?<=^|\s)"/g, "“")
    .replaceAll('"', "”")
    .replaceAll("'", "’");
const WINDOWS_1252 = { "“": 0x93, "”": 0x94, "’": 0x92, "—": 0x97 };

export const RESAVED: Record<string, (text: string) => Uint8Array> = {
  "on one line": (text) => utf8(flow(text)),
  "wrapped at 40": (text) => utf8(wrap(text, 40)),
  "wrapped at 72 with CR LF": (text) => utf8(wrap(text, 72).replaceAll("\n", "\r\n")),
  "wrapped at 100 with CR": (text) => utf8(wrap(text, 100).replaceAll("\n", "\r")),
  "wrapped, indented and double spaced": (text) => utf8(wrap(text, 60).replaceAll("\n", " \n\n\t")),
  "with a word to a row": (text) => utf8(text.replaceAll(" ", "\n")),
  "wrapped at hyphens": (text) => utf8(wrap(text, 72).replace(/(?<=[A-Za-z]{2}-)(?=[A-Za-z]{2})/g, "\n")),
  "wrapped at 60, cutting longer words": (text) => utf8(flow(text).replace(/(.{1,60})(?: |$)|(\S{60})/g, "$1$2\n")),
  "cut every 80 characters": (text) => utf8(flow(text).replace(/.{80}/g, "$&\n")),
  "with a row to each line of BASIC": (text) =>
    utf8(text.replace(/ (?=\*?\d+00? [A-Z]+\b[ ":=$(]|[1-9]\d\d [A-Z]{2}|-\d+- )/g, "\n")),
  "with en dashes": (text) => utf8(text.replaceAll("-", "–")),
  "with em dashes": (text) => utf8(text.replaceAll("--", "—").replace(/(?<!\S)-(\d+)-(?!\S)/g, "—$1—")),
  "with minus signs": (text) => utf8(text.replaceAll("-", "−")),
  "with curly quotes and ellipses": (text) => utf8(curl(text).replaceAll("...", "…")),
  "with no-break spaces": (text) => utf8(text.replaceAll(" ", "\u00a0")),
  "with a byte-order mark": (text) => utf8(`\ufeff${text}`),
  "in UTF-16": (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le")),
  "in big-endian UTF-16": (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le").swap16()),
  "in Windows-1252": (text) =>
    Uint8Array.from(curl(text).replaceAll("--", "—"), (letter) => WINDOWS_1252[letter] ?? letter.charCodeAt(0)),
};

/** All that an import gives, as plain data. */
export function everythingIn(book) {
  const programs = book.programs.map(({ listingFor, ...program }) => ({
    ...program,
    listings: [undefined, ...program.variations.map(({ id }) => id)].map((id) => listingFor("dragon", id)),
  }));
  return { ...book, programs };
}
