import { defineDialect } from "../dialect-rules.ts";
import type { Dialect } from "../dialect.ts";
import { type LineStore, readCountedLine, readLines } from "../line-store.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { byteEscape, characterOf, codeOf, readEscape } from "./characters.ts";
import { crunch } from "./crunch.ts";
import { SINCLAIR_128_GRAMMAR, SINCLAIR_GRAMMAR } from "./grammar.ts";
import { ENTER, KEYWORDS, KEYWORDS_OF_128, NUMBER_MARK, NUMBER_SIZE, tokenOf } from "./keywords.ts";
import { spell } from "./spell.ts";

const HEADER_SIZE = 4;

/** The number, high byte first; the length of the rest, low byte first; the body; ENTER. */
const STORE: LineStore = {
  endMarker: [],
  overhead: HEADER_SIZE + 1,
  // Anything higher is the first of the variables.
  highestNumber: 0x3fff,
  longestBody: 0xfffe,
  write: ({ number, body, length = body.length + 1 }) => [
    number >> 8,
    number & 0xff,
    length & 0xff,
    length >> 8,
    ...body,
    ENTER,
  ],
  read: (program, offset) =>
    readCountedLine(offset, {
      headerSize: HEADER_SIZE,
      endSize: 1,
      program,
      header: (at) => {
        const number = (program[at] << 8) | program[at + 1];
        const length = program[at + 2] | (program[at + 3] << 8);
        const end = at + HEADER_SIZE + length - 1;
        if (at + HEADER_SIZE >= program.length || number > STORE.highestNumber) return undefined;
        return { number, length, end: length > 0 && program[end] === ENTER ? end : undefined };
      },
      endOfText: (start) => {
        let end = start;
        while (end < program.length && program[end] !== ENTER)
          end += program[end] === NUMBER_MARK ? 1 + NUMBER_SIZE : 1;
        return end < program.length ? end : undefined;
      },
    }),
};

function sinclairBasic(name: string, grammar: Grammar, addedCommands: readonly string[]): Dialect {
  return defineDialect({
    name,
    // The editor has 22 rows in which to show the line and its cursor. Past those it buzzes, and one types blind.
    longestTypedLine: 22 * 32 - 1,
    longestStoredLine: STORE.longestBody,
    highestLineNumber: 9999,
    keywords: [...addedCommands, ...KEYWORDS],
    smallLetters: "keywords",
    grammar,
    store: STORE,
    numberGap: " ",
    typesTokens: true,
    characterOf: (code) => addedCommands.find((command) => tokenOf(command) === code) ?? characterOf(code),
    codeOf,
    readEscape,
    byteEscape,
    crunch: (scanner) => crunch(scanner, addedCommands),
    spell: (body) => spell(body, addedCommands),
  });
}

export const SINCLAIR_BASIC = sinclairBasic("Sinclair BASIC", SINCLAIR_GRAMMAR, []);
export const SINCLAIR_128_BASIC = sinclairBasic("128 BASIC", SINCLAIR_128_GRAMMAR, KEYWORDS_OF_128);

/** A program as the 128K's LIST shows it, but with empty remarks. It is much quicker than `list`. */
export function listStatements(program: Uint8Array): string {
  const textOf = (body: readonly number[]): string =>
    spell(body, KEYWORDS_OF_128, false)
      .map(({ text }) => text)
      .join("");
  return readLines(program, STORE)
    .lines.map(({ number, body }) => `${number} ${textOf(body)}\n`)
    .join("");
}
