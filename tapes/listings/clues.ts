// What a scrap of text shows about itself, before anyone knows which BASIC it is in.

import { DIALECTS } from "../basic/dialects.ts";

const COMMANDS = [...new Set(Object.values(DIALECTS).flatMap(({ grammar }) => Object.keys(grammar.statements)))]
  .filter((keyword) => /^[A-Z]+$/.test(keyword) && keyword !== "ELSE")
  .join("|");
const ALL_KEYWORDS = [...new Set(Object.values(DIALECTS).flatMap(({ keywords }) => keywords))];

const ASSIGNMENT = String.raw`[a-z_@][\w]*[$%]?(\([^=]*\)|[?!]\w+%?)? *=`;
const COMMAND = new RegExp(String.raw`^(${COMMANDS}|GO +(TO|SUB))(?![a-z])`, "i");
const STATEMENT = new RegExp(
  String.raw`^(${COMMANDS}|GO +(TO|SUB)|${ASSIGNMENT}|[A-Z]{1,4}\.|[?!$'[\]{\\]|\*[a-z])`,
  "i",
);
const ASSIGNING = new RegExp(`^${ASSIGNMENT}`, "i");
const JOINING = /^([,;)+\-/=<>^]|\*(?![a-z]{2})|(THEN|TO|STEP|AND|OR|ELSE)\b)/i;

/** It could be the start of a statement. */
export function opensStatement(text: string): boolean {
  return STATEMENT.test(text.trimStart());
}

/** It begins with a command, as a whole word. */
export function opensWithCommand(text: string): boolean {
  return COMMAND.test(text.trimStart());
}

export function opensWithAssignment(text: string): boolean {
  return ASSIGNING.test(text.trimStart());
}

/** It has words side by side that are not keywords, and none of a statement's signs. */
export function isProse(text: string): boolean {
  const isWord = (word = ""): boolean =>
    /^[a-z][a-z'!&.-]+[,:?]?$/i.test(word) && !ALL_KEYWORDS.includes(word.toUpperCase());
  return (
    !/["=$%;]|\w\(/.test(text) &&
    text.split(/ +/).some((word, index, words) => isWord(word) && isWord(words[index + 1]))
  );
}

function blanked(text: string): string {
  return "~".repeat(text.length);
}

/** The same line, with what is inside its strings blanked out. No character moves. */
export function withoutStrings(line: string): string {
  return line.replace(/"([^"]*)("?)/g, (_, inside: string, end: string) => `"${blanked(inside)}${end}`);
}

/** The same with remarks, DATA and star commands blanked out too. */
export function withoutText(line: string): string {
  return withoutStrings(line).replace(/(?<=REM|DATA|['\\]|^ *\d+ *\*|: *\*).*/i, blanked);
}

/** It can only be the middle of a statement. */
export function opensMidStatement(text: string): boolean {
  return JOINING.test(text.trimStart());
}

export function hasOpenQuote(text: string): boolean {
  return text.split('"').length % 2 === 0;
}

export function endsInRemark(text: string): boolean {
  return /(?<![a-z])(REM|DATA)/i.test(text.replace(/"[^"]*"?/g, ""));
}

export function awaitsLineNumber(text: string): boolean {
  return /GO *(TO|SUB)$/i.test(text.slice(-10)) && !endsInRemark(text) && !hasOpenQuote(text);
}

/** Something more must follow, or usually does. */
export function isUnfinished(text: string): boolean {
  const ending = /([-+*/^=<>(,:]|(?<![a-z])(THEN|ELSE|TO|STEP|AND|OR|IF|FOR|LET|DATA|DIM|POKE))$/i;
  return hasOpenQuote(text) || awaitsLineNumber(text) || (ending.test(text.slice(-10)) && !/(?<![a-z])REM/i.test(text));
}

export function endsInKeyword(text: string): boolean {
  const [word] = /[A-Z]*$/.exec(text.slice(-10).toUpperCase()) ?? [""];
  return ALL_KEYWORDS.includes(word) && !hasOpenQuote(text);
}

/** The end of one text and the start of the other make a keyword or a number between them. */
export function splitsWord(before: string, after: string): boolean {
  if (/\d$/.test(before) && /^\d/.test(after)) return true;
  const head = /[A-Z]*$/.exec(before.slice(-10).toUpperCase())?.[0] ?? "";
  const tail = /^[A-Z]*\$?/.exec(after.toUpperCase())?.[0] ?? "";
  return (
    head !== "" && tail !== "" && ALL_KEYWORDS.includes(head + tail) && (head === "GO" || !ALL_KEYWORDS.includes(head))
  );
}

/** A line number in which a scanner or a typist has put letters for digits: "l0O", or before a command "lOO". */
export const GARBLED_NUMBER = new RegExp(
  String.raw`^(?=\S*\d|[lI]\S* +(?:${COMMANDS}|GO +(?:TO|SUB))(?![a-z]))(?=\S*[OolI])[\dOolI]{2,5}(?= )`,
);

/** The index of a footnote's star, or of the BBC's prompt, that stands before a line's number; -1 if none does. */
export function markBeforeNumber(row: string): number {
  const [, indent, body] = /^( *)[*†>] *\d+(.*)$/.exec(row) ?? [];
  const isLine = body !== undefined && (opensWithCommand(body) || (/^ +[a-z]/i.test(body) && opensStatement(body)));
  return isLine && !opensMidStatement(body) ? indent.length : -1;
}
