import { byteEscape, readBraceEscape, readBraces } from "../brace-escapes.ts";
import { ascii, characterSet, QUOTE } from "../character-set.ts";
import { defineDialect } from "../dialect-rules.ts";
import { type LineStore, readCountedLine } from "../line-store.ts";
import type { Spelling } from "../list.ts";
import { crunch } from "./crunch.ts";
import { BBC_GRAMMAR } from "./grammar.ts";
import { KEYWORD_NAMED, KEYWORD_OF_TOKEN, KEYWORDS, REST_VERBATIM } from "./keywords.ts";
import { decodeLineNumber, ENCODED_SIZE, HIGHEST_LINE_NUMBER } from "./line-numbers.ts";

const RETURN = 0x0d;
const HEADER_SIZE = 4;

const CHARACTERS = characterSet({ 0x20: `${ascii(" ", "_")}£${ascii("a", "~")}` }, { "`": 0x60, "↑": 0x5e });

/** RETURN; the number, high byte first; the length of the whole line; the body. */
const STORE: LineStore = {
  endMarker: [RETURN, 0xff],
  overhead: HEADER_SIZE,
  highestNumber: HIGHEST_LINE_NUMBER,
  longestBody: 0xff - HEADER_SIZE,
  write: ({ number, body, length = body.length + HEADER_SIZE }) => [
    RETURN,
    number >> 8,
    number & 0xff,
    length,
    ...body,
  ],
  read: (program, offset) =>
    readCountedLine(offset, {
      headerSize: HEADER_SIZE,
      endSize: 0,
      program,
      header: (at) => {
        const [mark, high, low, length] = program.subarray(at, at + HEADER_SIZE);
        if (at + HEADER_SIZE > program.length || mark !== RETURN || high >= 0x80) return undefined;
        const end = at + length;
        const isLast = end <= program.length && !program.subarray(at + HEADER_SIZE, at + 0x100).includes(RETURN);
        const fits = length >= HEADER_SIZE && (program[end] === RETURN || end === program.length || isLast);
        return { number: (high << 8) | low, length, end: fits ? end : undefined };
      },
      endOfText: (start) => {
        const length = program.subarray(start, start + STORE.longestBody + 1).indexOf(RETURN);
        return length < 0 ? undefined : start + length;
      },
    }),
};

function spell(body: readonly number[]): Spelling[] {
  const spellings: Spelling[] = [];
  let isQuoted = false;
  let isVerbatim = false;
  for (let index = 0; index < body.length;) {
    const code = body[index];
    let spelling: Spelling = { bytes: [code], text: CHARACTERS.characterOf(code) || byteEscape(code) };
    if (!isQuoted && !isVerbatim) {
      const keyword = KEYWORD_OF_TOKEN.get(code);
      const encoded = body.slice(index, index + ENCODED_SIZE);
      const target = decodeLineNumber(encoded);
      if (target !== undefined) spelling = { bytes: encoded, text: String(target) };
      if (keyword) {
        spelling = { bytes: [code], text: keyword.name, escaped: `{${keyword.name}}` };
        isVerbatim = (keyword.flags & REST_VERBATIM) !== 0;
      }
    }
    if (code === QUOTE) isQuoted = !isQuoted;
    spellings.push(spelling);
    index += spelling.bytes.length;
  }
  return spellings;
}

function tokenOf(name: string): number[] | undefined {
  const keyword = KEYWORD_NAMED.get(name);
  return keyword && [keyword.token];
}

export const BBC_BASIC = defineDialect({
  name: "BBC BASIC",
  longestTypedLine: 238,
  longestStoredLine: STORE.longestBody,
  highestLineNumber: HIGHEST_LINE_NUMBER,
  keywords: KEYWORDS.map(({ name }) => name),
  smallLetters: "names",
  grammar: BBC_GRAMMAR,
  store: STORE,
  // The spaces after a line's number are part of its body.
  numberGap: "",
  ...CHARACTERS,
  readEscape: (text, index, isQuoted) => readBraceEscape(readBraces(text, index), isQuoted, tokenOf),
  byteEscape,
  crunch,
  spell,
});
