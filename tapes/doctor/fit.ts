// Whether a program fits the machine: its editor, its screen and its memory.

import type { Screen } from "../basic/capacity.ts";
import { storedSize } from "../listings/editing.ts";
import type { Mention, Operand } from "../basic/syntax/cursor.ts";
import { nameOf } from "../common/config.ts";
import { findingAt, findingAtNumber, inWords, type Finding, type Severity } from "./finding.ts";
import { jumpsOf, type Line, type ParsedProgram, type Step } from "./parsed-program.ts";

/** The library's subroutine that moves the cursor to column X of row Y. */
const MOVE_CURSOR = 1700;
/** The Spectrum's system variable DF SZ. */
const LOWER_SCREEN_SIZE = 23659;
const HIGHEST_SCREEN_STREAM = 2;

function checkLength({ row, size: stored, places }: Line, { dialect, target }: ParsedProgram): Finding[] {
  if (stored > dialect.longestStoredLine) {
    const message = `this line takes ${stored} bytes, and ${dialect.name} can store ${dialect.longestStoredLine}; split it`;
    return [findingAtNumber(row, "error", message)];
  }
  // No character stands for more than one key, but for the escapes that repeat one.
  if (places || (row.text.length <= dialect.longestTypedLine && !row.text.includes("{"))) return [];
  const typed = dialect.typedCodes(row.text).length;
  if (typed <= dialect.longestTypedLine) return [];
  const limit = `the ${nameOf(target)}'s editor takes ${dialect.longestTypedLine}`;
  return [
    findingAtNumber(
      row,
      "warning",
      `this line has ${typed} characters, and ${limit}; it will load from tape, but cannot be typed`,
    ),
  ];
}

/** The screens that the program may use. One whose MODE is worked out could be any. */
function screensOf({ steps, capacity: { modes = [], screen } }: ParsedProgram): Screen[] {
  const chosen = steps.filter(({ keyword }) => keyword === "MODE").map(({ operands }) => operands[0]?.value);
  if (chosen.length === 0) return [screen];
  return chosen.flatMap((mode) => (mode === undefined ? modes : (modes[mode % modes.length] ?? screen)));
}

/** A number that places the cursor, and the first value that is too big for it. */
interface Coordinate {
  readonly operand: Operand | undefined;
  readonly what: "row" | "column" | "position";
  readonly limit: number;
  readonly severity: Severity;
}

/** The Sinclair and Dragon ROMs stop with an error. TAB carries on in the wrong place. */
function printCoordinates({ operands }: Step, { columns, rows }: Screen): Coordinate[] {
  return operands.flatMap((operand, index): Coordinate[] => {
    const { after, isLater } = operand;

    if (after === "AT")
      return [
        {
          operand,
          severity: "error",
          ...(isLater ? { what: "column", limit: columns } : { what: "row", limit: rows }),
        },
      ];
    if (after === "@" && index === 0) return [{ operand, what: "position", limit: rows * columns, severity: "error" }];
    if (!after.startsWith("TAB")) return [];
    if (isLater) return [{ operand, what: "row", limit: rows, severity: "warning" }];
    // By itself, TAB 32 is a common way to clear to the end of a row.
    const hasRow = operands[index + 1]?.after === after && operands[index + 1].isLater;
    return [{ operand, what: "column", limit: hasRow ? columns : columns + 1, severity: "warning" }];
  });
}

/** What a master puts in X and Y on the line in which it moves the cursor. */
function libraryCoordinates({ line, tokens }: Step, { columns, rows }: Screen): Coordinate[] {
  const earlier = line.statements.filter((statement) => statement.tokens[0]?.from < tokens[0].from);
  const valueOf = (name: string): Operand | undefined => {
    const setter = earlier.findLast(({ mentions }) =>
      mentions.some(({ role, token }) => role !== "read" && token.text === name),
    );
    return setter?.keyword === "LET" ? setter.operands.at(-1) : undefined;
  };
  return [
    { operand: valueOf("X"), what: "column", limit: columns, severity: "warning" },
    { operand: valueOf("Y"), what: "row", limit: rows, severity: "warning" },
  ];
}

export function checkScreen(program: ParsedProgram): Finding[] {
  const screens = screensOf(program);
  const [columns, rows] = (["columns", "rows"] as const).map((side) =>
    screens.reduce((most, screen) => Math.max(most, screen[side]), 0),
  );
  // The Spectrum's rows 22 and 23 are there for a program that has shrunk the lower screen.
  const hasAllRows = program.steps.some(
    ({ keyword, operands }) => keyword === "POKE" && operands[0]?.value === LOWER_SCREEN_SIZE,
  );
  const size = `the ${nameOf(program.target)}'s screen has ${columns} columns and ${rows} rows`;

  return program.writtenSteps.flatMap((step) => {
    const { line } = step;
    const movesCursor = program.isMaster && jumpsOf(step).some(({ value }) => value === MOVE_CURSOR);
    const isToDevice = step.operands.some(
      ({ after, value = Infinity }) => after === "#" && Math.abs(value) > HIGHEST_SCREEN_STREAM,
    );
    if ((!movesCursor && step.keyword !== "PRINT") || isToDevice) return [];
    const coordinates = (movesCursor ? libraryCoordinates : printCoordinates)(step, {
      columns,
      rows: hasAllRows ? rows + 2 : rows,
    });
    const offScreen = coordinates.flatMap(({ operand, what, limit, severity }) => {
      if (operand?.value === undefined || operand.value < limit) return [];
      return findingAt(line, operand, severity, `${what} ${operand.value} is off the screen: ${size}, counted from 0`);
    });
    const tooWide = step.tokens
      .filter(({ kind, text }) => kind === "string" && text.replace(/[^ !#-~]/g, "").length > columns)
      .map((token) => findingAt(line, token, "note", `this text will not fit on one row: ${size}`));
    return offScreen.concat(tooWide);
  });
}

function arraySize({ token, subscripts }: Mention, { capacity: { elementSizes, arrayBase } }: ParsedProgram): number {
  const suffix = token.text.at(-1);
  const each = (suffix === "$" || suffix === "%" ? elementSizes[suffix] : undefined) ?? elementSizes.number;
  return subscripts.reduce<number>((size, top = arrayBase) => size * (Math.floor(top) + 1 - arrayBase), each);
}

/** Adds up the program, its arrays and its screen, and blames the line at which the memory runs out. */
function checkMemory(program: ParsedProgram): Finding[] {
  const { capacity, dialect, lines } = program;
  const empty = storedSize("", dialect);
  const overhead = storedSize("1?", dialect) - empty - 1;
  const claims = lines.map((line) => ({ line, bytes: overhead + line.size }));
  const arrays = new Map<string, { line: Line; bytes: number }>();
  let screen: { line: Line; bytes: number } | undefined;
  const claimArrays = ({ mentions, line }: Step): void => {
    for (const mention of mentions.filter(({ role, isArray }) => role === "dimension" && isArray)) {
      if (!arrays.has(program.keyOf(mention)))
        arrays.set(program.keyOf(mention), { line, bytes: arraySize(mention, program) });
    }
  };
  for (const step of program.steps.filter(({ isConditional }) => !isConditional)) {
    claimArrays(step);
    const mode = step.keyword === "MODE" ? step.operands[0]?.value : undefined;
    const bytes = capacity.modes?.[mode ?? -1]?.cost ?? 0;
    if (bytes > (screen?.bytes ?? 0)) screen = { line: step.line, bytes };
  }
  const all = [...claims, ...(screen ? [screen] : []), ...arrays.values()];
  const total = all.reduce((sum, { bytes }) => sum + bytes, empty);
  if (total <= capacity.memory) return [];

  const isHopeless = total > capacity.mostMemory;
  const room = isHopeless ? capacity.mostMemory : capacity.memory;
  let used = empty;
  const overflowing = all.find(({ bytes }) => (used += bytes) > room)?.line;
  const blamed = overflowing?.source === "library" ? lines.findLast(({ source }) => source !== "library") : overflowing;
  const parts = ["the program", ...(arrays.size ? ["its arrays"] : []), ...(screen ? ["its screen mode"] : [])];
  const needs = `memory runs out here: ${total} bytes are needed for ${inWords(parts)}`;
  const has = `the ${nameOf(program.target)} has ${isHopeless ? `at most ${room}` : `${room} without ${capacity.moreMemory}`}`;
  return blamed ? [findingAtNumber(blamed.row, isHopeless ? "error" : "warning", `${needs}, and ${has}`)] : [];
}

export function checkFit(program: ParsedProgram): Finding[] {
  const storable = program.lines.filter(({ source, unstorable }) => source === "written" && unstorable.length === 0);
  return [...storable.flatMap((line) => checkLength(line, program)), ...checkMemory(program)];
}
