/** Control codes, and the invisible marks that reorder or hide text. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const FORBIDDEN_IN_FILE_NAMES = /[<>:"/\\|?*]/g;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)/i;
const LONGEST_FILE_NAME = 60;

/** Text from a file, made fit to show on one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, "?");
}

/** A name from a tape or an archive as the name of one file, on any system, that cannot leave its folder. */
export function safeFileName(name: string): string {
  const plain = printable(name)
    .replace(FORBIDDEN_IN_FILE_NAMES, "_")
    .replace(/^[-. ]+/, "");
  const trimmed = Array.from(plain)
    .slice(0, LONGEST_FILE_NAME)
    .join("")
    .replace(/[. ]+$/, "");
  if (trimmed === "") return "untitled";
  return WINDOWS_DEVICE.test(trimmed) ? `_${trimmed}` : trimmed;
}
