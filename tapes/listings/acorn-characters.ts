// The characters that stand for a BBC Micro's codes in text that was copied from mode 7, or written in Owlet.

import { KEYWORD_OF_TOKEN } from "../basic/bbc/keywords.ts";
import { byteEscape } from "../basic/brace-escapes.ts";
import type { Convention } from "./conventions.ts";
import type { Tell } from "./notes.ts";
import { replace, type TracedText } from "./traced-text.ts";

const MODE_7: Record<string, string> = { "←": "[", "½": "\\", "→": "]", "¼": "{", "‖": "|", "¾": "}", "÷": "~" };
/** Between two values, ÷ is a typesetter's division sign. */
const MODE_7_SHAPE = /["←½→¼‖¾]|(?<=(?:PRINT|P\.|STR\$|[;,"']) ?)÷|(÷)/g;
/** Owlet writes a code as that character, or as the one 0x100 above it where that would not show. */
const OWLET_CODE = /["\x80-\u01ff]/g;

function fromMode7(row: TracedText, tell: Tell): TracedText {
  let isQuoted = false;
  const read = replace(row, MODE_7_SHAPE, ([shape, division]) => {
    if (shape === '"') isQuoted = !isQuoted;
    return shape === '"' || (division && !isQuoted) ? shape : MODE_7[shape];
  });
  if (read !== row) tell(row.line, "has mode 7's shapes, which were read as the codes that show them: [ \\ ] { | } ~");
  return read;
}

function fromOwlet(row: TracedText): TracedText {
  let isQuoted = false;
  return replace(row, OWLET_CODE, ([character]) => {
    if (character === '"') isQuoted = !isQuoted;
    if (character === '"' || (character === "£" && isQuoted)) return character;
    const code = character.charCodeAt(0) & 0xff;
    const keyword = isQuoted ? undefined : KEYWORD_OF_TOKEN.get(code);
    return keyword?.token === code && /^[A-Z]+$/.test(keyword.name) ? `{${keyword.name}}` : byteEscape(code);
  });
}

export function withAcornCodes(rows: TracedText[], convention: Convention | undefined, tell: Tell): TracedText[] {
  return rows.map((row) => (convention === "owlet" ? fromOwlet(row) : fromMode7(row, tell)));
}
