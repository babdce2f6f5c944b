import { QUOTE, SPACE } from "../character-set.ts";
import type { Spelling } from "../list.ts";
import { byteEscape, characterOf, spellCharacter } from "./characters.ts";
import { FIRST_TOKEN, NUMBER_MARK, NUMBER_SIZE, takesNothing, tokenOf } from "./keywords.ts";
import { nearestNumber, valueOfNumber } from "./numbers.ts";

const MOST_DIGITS = 11;

/** A hidden number is listed only when its digits would not give it back, and then by its value if that would. */
function spellNumber(bytes: readonly number[]): Spelling {
  return {
    bytes,
    text: "",
    get escaped() {
      return escapeByValue(bytes.slice(1));
    },
  };
}

function escapeByValue(stored: readonly number[]): string | undefined {
  const value = valueOfNumber(stored);
  const shortest = Array.from({ length: MOST_DIGITS }, (_, index) => Number(value.toPrecision(index + 1))).find(
    (rounded) => rounded >= 0 && nearestNumber(rounded)?.every((byte, index) => byte === stored[index]),
  );
  return shortest === undefined ? undefined : `\\{=${shortest}}`;
}

function spellKeyword(token: number, followsSpace: boolean): Spelling {
  const keyword = characterOf(token);
  const isWord = /^[A-Z]/.test(keyword);
  const before = isWord && token >= tokenOf("OR") && !followsSpace ? " " : "";
  const after = /[A-Z$]$/.test(keyword) && !takesNothing(keyword) ? " " : "";
  return { bytes: [token], text: before + keyword + after, escaped: before + spellCharacter(token) + after };
}

function isAlphanumeric(code: number | undefined): boolean {
  return code !== undefined && /[a-z0-9]/i.test(String.fromCharCode(code));
}

export function spell(body: readonly number[], addedCommands: readonly string[], withRemark = true): Spelling[] {
  const spellings: Spelling[] = [];
  let isQuoted = false;
  let isRemark = false;
  for (let index = 0; index < body.length && (withRemark || !isRemark);) {
    const code = body[index];
    const added = addedCommands.find((command) => tokenOf(command) === code);
    let spelling: Spelling = { bytes: [code], text: spellCharacter(code) };
    if (isQuoted || isRemark) {
      // The end of a line is trimmed, and an escaped block graphic may end in a space.
      if (index === body.length - 1 && spelling.text.endsWith(" ")) spelling = { ...spelling, text: byteEscape(code) };
    } else if (code === NUMBER_MARK && index + NUMBER_SIZE < body.length) {
      spelling = spellNumber(body.slice(index, index + 1 + NUMBER_SIZE));
    } else if (code >= FIRST_TOKEN) {
      spelling = spellKeyword(code, spellings.at(-1)?.text.endsWith(" ") ?? true);
      isRemark = code === tokenOf("REM");
    } else if (added !== undefined) {
      spelling = { bytes: [code], text: `${spellings.at(-1)?.text === ":" ? " " : ""}${added} ` };
    } else if (code === SPACE && !(isAlphanumeric(body[index - 1]) && isAlphanumeric(body[index + 1]))) {
      spelling = { ...spelling, text: byteEscape(code) };
    }
    if (code === QUOTE) isQuoted = !isQuoted;
    spellings.push(spelling);
    index += spelling.bytes.length;
  }
  return spellings;
}
