// The items of DATA statements, and the slips that show in an item by itself.

import { changeTo, findingAt, type Finding, type Severity, type Span } from "./finding.ts";
import { asDigits } from "./misreadings.ts";
import type { Line, ParsedProgram, Step } from "./parsed-program.ts";
import { HIGHEST_BYTE } from "./ranges.ts";

export interface Item extends Span {
  /** Without its quotes. */
  readonly text: string;
  /** It cannot be read as a number. */
  readonly isText: boolean;
  /** The number that it would be with digits for its letters, if it is none as it stands. */
  readonly misread: string | undefined;
  readonly isQuoted: boolean;
  /** It is a sum that the ROM will work out, such as 2*PI. */
  readonly isExpression: boolean;
  readonly line: Line;
}

/** How many items a program has, and how many of them are empty, or too big for a byte. */
interface Census {
  readonly count: number;
  readonly empty: number;
  readonly big: number;
}

const FEWEST_FOR_A_PATTERN = 4;
const FEWEST_FOR_A_RULE = 24;
/** Each item is compared with the rest of its row, and no editor takes a row of more. */
const MOST_IN_A_ROW = 400;
const DECIMAL = /^-?[\d.]+$/;
const ITEM = /(?:"[^"]*"?|[^,"])*,/g;
const NUMBER = /^[-+]?(\d*\.?\d*(E[-+]?\d*)?|&[HO]?[\dA-F]*)$/i;
const HEXADECIMAL = /^[\dA-F]+$/i;

export function itemsOf({ line, tokens, operands }: Step, program: ParsedProgram): Item[] {
  const start = tokens[0].to;
  const spans: Span[] = operands.length
    ? operands
    : [...`${line.body.slice(start, tokens.at(-1)?.to)},`.matchAll(ITEM)].map(({ 0: item, index }) => {
        const from = start + index + item.length - item.trimStart().length;
        return { from, to: from + item.slice(0, -1).trim().length };
      });
  // The ROMs that work out jumps work out items too, so there a bare word may be a variable.
  const evaluates = program.dialect.grammar.habits.has("computes jumps");
  return spans.map(({ from, to }) => {
    const written = line.body.slice(from, to);
    const isWord = !NUMBER.test(written.replaceAll(" ", "")) && !written.startsWith('"');
    const isVariable = evaluates && program.isVariable(written);
    const misread =
      isWord && !isVariable && operands.length === 0 && /[\dOol]|I/.test(written) ? asDigits(written) : undefined;
    const isExpression = operands.length > 0 || (evaluates && !/^\d+[A-Z=;:]/i.test(written));
    const isText = written.startsWith('"') || (isWord && (!evaluates || misread !== undefined));
    return {
      from,
      to,
      text: written.replaceAll('"', ""),
      isText,
      misread,
      isQuoted: written.startsWith('"'),
      isExpression,
      line,
    };
  });
}

export function misreadItem(item: Item, severity: Severity, isSafe: boolean): Finding {
  const { text, misread = "" } = item;
  const message = `${text} has a letter where a digit belongs; it should be ${misread}`;
  return findingAt(item.line, item, severity, message, changeTo(misread, isSafe && /^[-+.\dOolI|]+$/.test(text)));
}

function isHexadecimal(items: readonly Item[]): boolean {
  return items.every(({ text }) => HEXADECIMAL.test(text)) && items.some(({ isText }) => isText);
}

/** Why an item does not belong with the others in its row. Addresses and checksums stand first or last. */
function whatIsOdd(item: Item, others: readonly Item[], isInside: boolean, all: Census): string | undefined {
  const { text } = item;
  if (others.length < FEWEST_FOR_A_PATTERN) return undefined;
  if (isHexadecimal(others) && others.every((other) => other.text.length === 2)) {
    const isOdd = isInside && !/^[\dA-F]{1,2}$/i.test(text) && /\d/.test(text);
    return isOdd ? `"${text}" stands among bytes in hexadecimal, and is none` : undefined;
  }
  if (!others.every((other) => DECIMAL.test(other.text) && !other.isText)) return undefined;
  if (/\d/.test(text) && !NUMBER.test(text.replaceAll(" ", "")) && !item.isQuoted && !item.isExpression)
    return `"${text}" stands among numbers, and is none`;
  if (!isInside || all.count < FEWEST_FOR_A_RULE) return undefined;
  if (text === "" && !item.isQuoted && all.empty === 1) return "this is the only empty item; is it a comma too many?";
  return Number(text) > HIGHEST_BYTE && all.big === 1
    ? `${text} is the only item that is too big for a byte`
    : undefined;
}

function checkWord(item: Item, items: readonly Item[], readsOnlyNumbers: boolean, all: Census): Finding | undefined {
  const { text, misread } = item;
  const numbers = items.filter(({ isText }) => !isText).length;
  const isAmongNumbers = numbers >= 2 * (items.length - numbers);
  const hasDigit = /\d/.test(text);
  if (misread === undefined) {
    const message = `"${text}" is no number, and READ takes only numbers`;
    return readsOnlyNumbers && isAmongNumbers ? findingAt(item.line, item, "warning", message) : undefined;
  }
  // Among bytes, 254O160 is two of them.
  const fits = Number(misread) <= HIGHEST_BYTE || all.big > 0 || all.count < FEWEST_FOR_A_RULE;
  if (readsOnlyNumbers && (hasDigit || numbers > 0)) return misreadItem(item, "error", fits);
  const isAllNumbers = numbers >= 2 && items.every((each) => DECIMAL.test(each.text) || each.misread !== undefined);
  const isDoubtful = (isAmongNumbers && hasDigit) || (isAllNumbers && /^[\dOl]+$/.test(text));
  return isDoubtful && !HEXADECIMAL.test(text) ? misreadItem(item, "warning", false) : undefined;
}

/** Where every READ takes numbers, any word is out of place. Otherwise an item is judged by its neighbours. */
export function checkItems(rows: readonly Item[][], readsOnlyNumbers: boolean): Finding[] {
  const texts = rows.flat().map(({ text }) => text);
  const all = {
    count: texts.length,
    empty: texts.filter((text) => text === "").length,
    big: texts.filter((text) => Number(text) > HIGHEST_BYTE).length,
  };
  return rows
    .filter((items) => items[0]?.line.source === "written" && items.length <= MOST_IN_A_ROW)
    .flatMap((items) =>
      items.flatMap((item, index) => {
        const word = item.isText && checkWord(item, items, readsOnlyNumbers, all);
        if (word) return word;
        if (DECIMAL.test(item.text) && item.text.length <= 2) return [];
        const odd = whatIsOdd(item, items.toSpliced(index, 1), index > 0 && index < items.length - 1, all);
        return odd ? findingAt(item.line, item, "warning", odd) : [];
      }),
    );
}
