import type { NumberedLine } from "../../basic/lines.ts";
import { jumpTargets } from "./basic-words.ts";

const MOST_NAMED = 6;

/** Signs that a listing was not found whole. `elsewhere` holds the lines of the book's subroutines. */
export function doubtsAbout(lines: readonly NumberedLine[], elsewhere: ReadonlySet<number>): string[] {
  const numbers = new Set(lines.map(({ number }) => number));
  const repeated = lines.filter(({ number }, index) => lines[index - 1]?.number === number);
  const unpaired = lines.filter(({ body }) => !/^REM/i.test(body) && body.split('"').length % 2 === 0);
  const cutShort = lines.filter(({ body }) => !/\bREM/i.test(body) && /(?:[=<>+*/(-]|\b(?:THEN|GOTO|TO))$/.test(body));
  const targets = lines.flatMap(({ body }) => jumpTargets(body));
  const missing = targets.filter((target) => !numbers.has(target) && !elsewhere.has(target));
  const numberOf = ({ number }: NumberedLine): number => number;
  return [
    ...doubt(repeated.map(numberOf), (where) => `there is more than one of ${where}.`),
    ...doubt(unpaired.map(numberOf), (where) => `a quote is left open in ${where}.`),
    ...doubt(cutShort.map(numberOf), (where) => `the end of ${where} seems to be missing.`),
    ...doubt(missing, (where) => `it jumps to ${where}, which the text does not have.`),
  ];
}

function doubt(lines: readonly number[], say: (where: string) => string): string[] {
  const numbers = [...new Set(lines)].sort((a, b) => a - b);
  if (numbers.length === 0) return [];
  const more = numbers.length > MOST_NAMED ? ` and ${numbers.length - MOST_NAMED} more` : "";
  return [say(`${numbers.length > 1 ? "lines" : "line"} ${numbers.slice(0, MOST_NAMED).join(", ")}${more}`)];
}
