// Words that are keywords in some other BASIC than the one for which a listing is checked.

import type { Dialect } from "../basic/dialect.ts";
import { dialectFor, DIALECTS } from "../basic/dialects.ts";
import type { Statement } from "../basic/syntax/cursor.ts";
import { familyOf, nameOf, type Target } from "../common/config.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../common/machine-id.ts";
import { findingAt, inWords, type Finding, type Span } from "./finding.ts";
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
  readonly functions: string;
}

const EXTENSIONS: readonly Extension[] = [
  { machine: "spectrum", name: "a 128K Spectrum", statements: "PLAY SPECTRUM", functions: "" },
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

/** Statements with the machine's own keywords, in a form that only an add-on or a later model takes. */
const FORMS: readonly { machine: MachineId; name: string; form: RegExp }[] = [
  {
    machine: "spectrum",
    name: "an Interface 1",
    form: /^((SAVE|LOAD|VERIFY|MERGE) *\*|(CLS|CLEAR) *#|CAT(?= *[#\w])|(FORMAT|ERASE|OPEN *#)(?=.*;)|MOVE(?=.*TO))/,
  },
  { machine: "bbc", name: "a Master's BASIC", form: /^VDU(?=.*\| *$)/ },
];

function homesOf(word: string): string {
  const homes = MACHINE_IDS.filter((machine) => vocabularyOf(DIALECTS[machine]).includes(word));
  return inWords(homes.map((machine) => MACHINE_NAMES[machine]));
}

function whatIsNeeded(keyword: string, dialect: Dialect, { name }: Extension): string {
  return `${keyword} is not in ${dialect.name}: this listing needs ${name}`;
}

function lacks(dialect: Dialect): (word: string) => boolean {
  return (word) => !vocabularyOf(dialect).includes(word);
}

/** `code` is that of the statement alone. */
function extensionWord(code: string, statement: Statement, program: ParsedProgram): ForeignWord | undefined {
  const { dialect } = program;
  const start = statement.tokens[0].from;
  const text = code.toUpperCase();
  const mayBeCommand = statement.fault !== undefined && !/^[A-Z\d]*[$%]?(\([^=]*\))? *=/.test(text);
  const unknown = statement.mentions.filter((mention) => mention.isArray && program.isUnknown(mention));
  for (const { machine, name, form } of statement.fault ? FORMS : []) {
    const word = machine === familyOf(program.target) && form.exec(text)?.[0];
    const message = `this form of ${statement.keyword} needs ${name}`;
    if (word) return { text: word, from: start, to: start + word.length, message, isExtension: true };
  }
  for (const extension of EXTENSIONS) {
    const { machine, statements, functions } = extension;
    if (machine !== familyOf(program.target)) continue;
    const command = statements
      .split(" ")
      .filter(lacks(dialect))
      .find((word) => mayBeCommand && text.startsWith(word));
    const called = unknown.find(({ token }) => functions.split(" ").includes(token.text))?.token;
    const word = command ? { text: command, from: start, to: start + command.length } : called;
    if (!word) continue;
    const homes = homesOf(word.text);
    const also = homes && ` (or the ${homes.replace(" and ", " or ")})`;
    const message = whatIsNeeded(word.text, dialect, extension) + also;
    return { ...word, message, isExtension: true };
  }
  return undefined;
}

/** A word of another BASIC that explains a statement's fault, or one of its unknown names. */
export function foreignKeyword(line: Line, statement: Statement, program: ParsedProgram): ForeignWord | undefined {
  const { fault, tokens, mentions } = statement;
  const unknown = mentions.filter((mention) => program.isUnknown(mention)).map(({ token }) => token);
  if (!fault && unknown.length === 0) return undefined;
  const start = tokens[0].from;
  const shifted = tokens.map((token) => ({ ...token, from: token.from - start, to: token.to - start }));
  const code = codeOf(line.body.slice(start, tokens[tokens.length - 1].to), shifted);
  const suspects = fault ? [{ from: tokens[0].from, to: fault.token?.from ?? tokens[tokens.length - 1].to }] : unknown;
  const word = wordsIn(code, program.dialect.smallLetters === "names" ? /[A-Z]{2,}\$?/g : /[A-Z]{2,}\$?/gi)
    // A digit may be the start of an operand after a command, and is otherwise more of a name.
    .filter(({ text, from, to }) => !/[\d%]/.test(code[to] ?? "") || (from === 0 && text.length > 2))
    .filter(({ text, from }) => from === 0 || !program.isVariable(text))
    .map(({ text, from, to }) => ({ text: text.toUpperCase(), from: start + from, to: start + to }))
    .filter(({ from, to }) => suspects.some((span) => from <= span.to && to > span.from))
    .find(({ text }) => lacks(program.dialect)(text) && homesOf(text));
  const message =
    word && `${word.text} is a keyword on the ${homesOf(word.text)}, but not on the ${nameOf(program.target)}`;
  return (
    extensionWord(code, statement, program) ?? (word && message ? { ...word, message, isExtension: false } : undefined)
  );
}

/** The first keyword for which the listing was read in a richer BASIC than that of the machine given. */
export function checkExtensions({ lines, dialect, target }: ParsedProgram, given: Target): Finding[] {
  const usual = dialectFor(given);
  const extension = EXTENSIONS.find(({ machine }) => machine === familyOf(target));
  if (dialect === usual || !extension) return [];
  const words = `${extension.statements} ${extension.functions}`.split(" ");
  for (const line of lines) {
    const token = line.tokens.find(({ kind, text }) => kind === "keyword" && words.includes(text));
    if (token) return [findingAt(line, token, "warning", whatIsNeeded(token.text, usual, extension))];
  }
  return [];
}
