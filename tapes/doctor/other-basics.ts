// Words that are keywords in some other BASIC than the one for which a listing is checked.

import type { Dialect } from "../basic/dialect.ts";
import { DIALECTS } from "../basic/dialects.ts";
import type { Statement } from "../basic/syntax/cursor.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../common/machine-id.ts";
import { inWords, type Span } from "./finding.ts";
import { codeOf, vocabularyOf, wordsIn } from "./guess.ts";
import type { Line, ParsedProgram } from "./parsed-program.ts";

export interface ForeignWord extends Span {
  readonly text: string;
  readonly message: string;
  /** It belongs to an add-on or a later model of this same machine. */
  readonly isExtension: boolean;
}

interface Extension {
  readonly machine: MachineId;
  readonly name: string;
  readonly statements: string;
  readonly functions?: string;
}

const EXTENSIONS: readonly Extension[] = [
  { machine: "spectrum", name: "a 128K Spectrum", statements: "PLAY SPECTRUM" },
  {
    machine: "vic20",
    name: "the Super Expander",
    statements: "CHAR CIRCLE COLOR DRAW GRAPHIC KEY PAINT POINT REGION SCNCLR SOUND",
    functions: "RCOLR RDOT RGR RJOY RPEN RPOT RSND",
  },
  {
    machine: "dragon",
    name: "a Color Computer 3",
    statements:
      "ATTR CMP HBUFF HCIRCLE HCLS HCOLOR HDRAW HGET HLINE HPAINT HPRINT HPUT HRESET HSCREEN HSET LOCATE LPOKE PALETTE RGB WIDTH",
    functions: "BUTTON HPOINT LPEEK",
  },
  {
    machine: "dragon",
    name: "a disc system's BASIC",
    statements: "DIR DRIVE FIELD FILES FREAD FWRITE KILL LOAD LSET MERGE RENAME RSET SAVE UNLOAD VERIFY WRITE",
    functions: "CVN LOF MKN$",
  },
];

function homesOf(word: string): string {
  const homes = MACHINE_IDS.filter((machine) => vocabularyOf(DIALECTS[machine]).includes(word));
  return inWords(homes.map((machine) => MACHINE_NAMES[machine]));
}

function lacks(dialect: Dialect): (word: string) => boolean {
  return (word) => !vocabularyOf(dialect).includes(word);
}

function extensionWord(code: string, statement: Statement, program: ParsedProgram): ForeignWord | undefined {
  const { dialect } = program;
  const start = statement.tokens[0].from;
  const text = code.slice(start, statement.tokens.at(-1)?.to).toUpperCase();
  const mayBeCommand = statement.fault !== undefined && !/^[A-Z\d]*[$%]?(\([^=]*\))? *=/.test(text);
  const unknown = statement.mentions.filter((mention) => mention.isArray && program.isUnknown(mention));
  for (const { machine, name, statements, functions = "" } of EXTENSIONS) {
    if (machine !== program.machine) continue;
    const command = statements
      .split(" ")
      .filter(lacks(dialect))
      .find((word) => mayBeCommand && text.startsWith(word));
    const called = unknown.find(({ token }) => functions.split(" ").includes(token.text))?.token;
    const word = command ? { text: command, from: start, to: start + command.length } : called;
    if (!word) continue;
    const homes = homesOf(word.text);
    const also = homes && ` (or the ${homes.replace(" and ", " or ")})`;
    const message = `${word.text} is not in ${dialect.name}: this listing needs ${name}${also}`;
    return { ...word, message, isExtension: true };
  }
  return undefined;
}

/** A word of another BASIC that explains a statement's fault, or one of its unknown names. */
export function foreignKeyword(line: Line, statement: Statement, program: ParsedProgram): ForeignWord | undefined {
  const { fault, tokens, mentions } = statement;
  const unknown = mentions.filter((mention) => program.isUnknown(mention)).map(({ token }) => token);
  if (!fault && unknown.length === 0) return undefined;
  const code = codeOf(line.body, line.tokens);
  const suspects = fault ? [{ from: tokens[0].from, to: fault.token?.from ?? tokens[tokens.length - 1].to }] : unknown;
  const word = wordsIn(code, program.dialect.smallLetters === "names" ? /[A-Z]{2,}\$?/g : /[A-Z]{2,}\$?/gi)
    .map((each) => ({ ...each, text: each.text.toUpperCase() }))
    .filter(
      ({ text, from, to }) =>
        suspects.some((span) => from <= span.to && to > span.from) && lacks(program.dialect)(text),
    )
    .filter(({ text, from, to }) => !/[\d%]/.test(code[to] ?? "") || (from === tokens[0].from && text.length > 2))
    .find(
      ({ text, from, to }) => homesOf(text) && !(program.isVariable(code.slice(from, to)) && from !== tokens[0].from),
    );
  const message =
    word && `${word.text} is a keyword on the ${homesOf(word.text)}, but not on the ${MACHINE_NAMES[program.machine]}`;
  return (
    extensionWord(code, statement, program) ?? (word && message ? { ...word, message, isExtension: false } : undefined)
  );
}
