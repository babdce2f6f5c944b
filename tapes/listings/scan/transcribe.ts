// Turns a listing's printed lines into text, and says where it is unsure.
import type { Dialect } from "../../basic/dialect.ts";
import { DIALECTS } from "../../basic/dialects.ts";
import { type Choice, decodeLines, hasBadSyntax, isUnbalanced, numberOf } from "./decode.ts";
import type { PlacedLine } from "./listings.ts";
import { best } from "./numbers.ts";
import { type Box, enclosing } from "./picture.ts";
import { lengthOf, startOf, textOfRows, type Wrap } from "./printed-lines.ts";
import { type Glyph, likeliest } from "./recogniser.ts";
import type { Row } from "./rows.ts";
import { type Doubt, type ScannedLine, SYMBOL } from "./scanned.ts";
import { countSpaces, fixedPitch } from "./spacing.ts";
import { modesOf } from "./statements.ts";
import { baselineAt } from "./strips.ts";

/** A character is doubtful below these odds: with its line in view, and by its looks alone. */
const SURE = 0.9;
const SURE_BY_LOOKS = 0.3;

function boxOf({ course, glyphs }: Row): Box {
  const printed = glyphs.filter(likeliest);
  const [left, right] = [printed[0].x - course.pitch, printed[printed.length - 1].x + course.pitch];
  const levels = [left, (left + right) / 2, right].map((x) => baselineAt(course, x));
  const top = Math.min(...levels) - course.cap * 1.25;
  const bottom = Math.max(...levels) + course.cap * 0.35;
  const [x, y] = [left, top].map((edge) => Math.max(Math.round(edge), 0));
  return [x, y, Math.round(right - x), Math.round(bottom - y)];
}

function spacesAtBreak(above: Row, row: Row, wrap: Wrap, before: string): number {
  if (!wrap.isHard) return 1;
  const spaces =
    Math.max(Math.round(wrap.width - lengthOf(above)), 0) + Math.max(Math.round(startOf(row) - wrap.indent), 0);
  return modesOf(before).at(-1) === "code" ? Math.min(spaces, 1) : spaces;
}

function doubtOf(glyph: Glyph, { character, guesses }: Choice, at: number): Doubt | undefined {
  const oddsIn = (all: Choice["guesses"]): number => all.find((guess) => guess.character === character)?.odds ?? 0;
  const isRound = /[0O]/.test(character) && /[0O]/.test(likeliest(glyph));
  if (character !== SYMBOL && oddsIn(guesses) >= SURE && (isRound || oddsIn(glyph.guesses) >= SURE_BY_LOOKS))
    return undefined;
  const others = [...guesses, ...glyph.guesses].filter(
    (guess) => guess.odds > 0.004 && guess.character !== character && guess.character !== SYMBOL,
  );
  return {
    at,
    length: character.length,
    alternatives: [...new Set(others.map((guess) => guess.character))].slice(0, 4),
  };
}

function spell(
  line: PlacedLine,
  choices: readonly Choice[],
  pitch: number | undefined,
): { text: string; doubts: Doubt[] } {
  const doubts: Doubt[] = [];
  let text = "";
  let next = 0;
  let above: Row | undefined;
  for (const row of line.parts.flatMap(({ rows }) => rows)) {
    const chosen = choices.slice(next, (next += row.glyphs.length));
    const kept = row.glyphs.flatMap((glyph, at) => {
      const followsSpace =
        glyph.followsSpace || (at > 0 && !chosen[at - 1].character && row.glyphs[at - 1].followsSpace);
      return chosen[at].character ? { ...glyph, followsSpace } : [];
    });
    const spaces = countSpaces(kept, pitch);
    if (above && kept.length > 0) spaces[0] = spacesAtBreak(above, row, line.wrap, text);
    row.glyphs.forEach((glyph, at) => {
      const { character } = chosen[at];
      if (character) text += " ".repeat(Math.min(spaces.shift() ?? 0, /^\d+$/.test(text) ? 1 : Infinity));
      const doubt = doubtOf(glyph, chosen[at], text.length);
      if (doubt) doubts.push(doubt);
      text += character;
    });
    above = row;
  }
  return { text, doubts };
}

const rowsOf = (line: PlacedLine): Row[] => line.parts.flatMap(({ rows }) => rows);

/** The page may not be for the machine that was named. */
function fittingDialect(lines: readonly PlacedLine[], named: Dialect | undefined): Dialect {
  const texts = lines.map((line) => textOfRows(rowsOf(line)));
  const faultsIn = (dialect: Dialect): number =>
    texts.filter((text) => hasBadSyntax(text, dialect)).length - (dialect === named ? 1.5 : 0);
  return best(Object.values(DIALECTS), (dialect) => -faultsIn(dialect)) ?? DIALECTS.bbc;
}

export function transcribe(lines: readonly PlacedLine[], named: Dialect | undefined): ScannedLine[] {
  const dialect = fittingDialect(lines, named);
  const choices = decodeLines(
    lines.map((line) => rowsOf(line).flatMap(({ glyphs }) => glyphs)),
    dialect,
  );
  const pitchIn = (wrap: Wrap): number | undefined => {
    const rows = lines.filter((line) => line.wrap === wrap).flatMap(({ parts }) => parts[0].rows);
    return fixedPitch(
      rows.map(({ glyphs }) => glyphs),
      rows[0].course.pitch,
    );
  };
  const pitches = new Map([...new Set(lines.map(({ wrap }) => wrap))].map((wrap) => [wrap, pitchIn(wrap)]));
  const spelt = lines.map((line, index) => spell(line, choices[index], pitches.get(line.wrap)));
  const numbers = spelt.map(({ text }) => numberOf(text));
  const faults = spelt.map(({ text }) => hasBadSyntax(text, dialect));
  // Where many lines break the grammar, the page is for some other BASIC.
  const grammarHolds = faults.filter(Boolean).length <= Math.max(lines.length / 5, 1);
  return lines.map((line, index) => {
    const { text, doubts } = spelt[index];
    const warning =
      !(numbers[index] >= 0) || numbers[index] <= numbers[index - 1] || numbers[index] >= numbers[index + 1]
        ? "its number is out of order"
        : line.isUnsure || /^\d+$/.test(text)
          ? "print beside or below it may belong to it"
          : isUnbalanced(text)
            ? "its quotes or brackets do not pair"
            : faults[index] && (grammarHolds || Object.values(DIALECTS).every((other) => hasBadSyntax(text, other)))
              ? "it is not valid BASIC as read"
              : undefined;
    const [{ sheet }] = line.parts;
    const pieces = line.parts.map(({ sheet, rows }) => ({ sheet: sheet.index, box: enclosing(rows.map(boxOf)) }));
    return {
      text,
      doubtful: doubts.length > 0 || warning !== undefined,
      page: sheet.page,
      box: sheet.toPicture(pieces[0].box),
      doubts,
      warning,
      pieces,
    };
  });
}
