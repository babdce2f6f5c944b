// COMPUTE! and its Gazette ended each line with ":rem 184", for a proofreading program to check. It is not typed.

import { SPACE } from "../basic/character-set.ts";
import { DIALECTS } from "../basic/dialects.ts";
import { readRow } from "../basic/lines.ts";
import { ListingError } from "../basic/listing-error.ts";
import type { Notes } from "./notes.ts";
import { replace, slice, spansOf, type TracedText } from "./traced-text.ts";

const CHECKSUM = /(?<! ) *: ?(rem) ?(\d{1,3})$/i;
/** The magazine's way to write a key that is pressed with the Commodore key, once or several times. */
const COMMODORE_KEY = /\[<(\d+ )?([A-Z@+*£-])>\]/g;

/** The sum of the codes that are typed, spaces aside. Undefined if the line could not be typed. */
function checksumOf(line: string): number | undefined {
  try {
    return DIALECTS.vic20.typedCodes(line).reduce((sum, code) => sum + (code === SPACE ? 0 : code), 0) & 0xff;
  } catch (error) {
    if (error instanceof ListingError) return undefined;
    throw error;
  }
}

interface SummedLine {
  readonly bare: TracedText;
  readonly printed: number;
  readonly actual: number | undefined;
  /** A small "rem" among capitals is no ordinary remark. */
  readonly standsOut: boolean;
}

function summed(line: TracedText): SummedLine | undefined {
  const match = CHECKSUM.exec(line.text);
  if (!match || Number(match[2]) > 0xff) return undefined;
  const bare = replace(slice(line, 0, match.index), COMMODORE_KEY, ([, count = "", key]) => {
    return `{${count}CBM-${key === "£" ? "POUND" : key}}`;
  });
  const standsOut = match[1] === "rem" && !/[a-z]/.test(bare.text.replace(/"[^"]*"?/g, ""));
  return { bare, printed: Number(match[2]), actual: checksumOf(bare.text), standsOut };
}

/** Checks the sums and leaves them out, if the listing shows that they are sums. */
export function withoutChecksums(lines: TracedText[], notes: Notes): TracedText[] {
  const sums = lines.map(summed);
  const found = sums.filter((sum) => sum !== undefined);
  const right = found.filter(({ printed, actual }) => printed === actual).length;
  if (right * 2 < found.length && !found.every(({ standsOut }) => standsOut)) return lines;
  return lines.map((line, index) => {
    const sum = sums[index];
    if (!sum) return line;
    notes.tell(line.line, "has a COMPUTE! checksum, which was checked and left out");
    if (sum.actual !== undefined && sum.actual !== sum.printed) {
      const basicLine = readRow(line.text).number;
      const [span] = spansOf(line, line.text.lastIndexOf(":"), line.text.length);
      const message = `the checksum is ${sum.printed}, but the line adds up to ${sum.actual}; compare it with the page`;
      notes.warn({ ...span, basicLine }, message);
    }
    return sum.bare;
  });
}
