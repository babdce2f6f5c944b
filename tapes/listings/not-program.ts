// What a machine or a page puts among a program's lines.

import { isProse, opensStatement } from "./clues.ts";

const SPECTRUM_REPORT = /^[\dA-R] [A-Za-z][A-Za-z -]*[a-zK], ?\d+:\d+$/;
const ACORN_PROMPT =
  /^> *(\*[A-Z.]|(LISTO?|RUN|NEW|OLD|AUTO|RENUMBER|MODE|VDU|WIDTH)(?![A-Z$%])[\d ,]*$|L\.|(SAVE|LOAD|CHAIN) *")/i;
const ERROR_REPORT = /^([A-Z][A-Za-z ]+ at line \d+|\?[A-Z/0 ]+ ERROR( +IN \d+)?|BREAK IN \d+|scroll\?)$/;

/** Only a machine would have written this. */
export function isMachineTalk(text: string): boolean {
  return SPECTRUM_REPORT.test(text) || ACORN_PROMPT.test(text) || ERROR_REPORT.test(text);
}

/** What follows is the program's output. */
export const RUN_COMMAND = /^>? *RUN$/i;

/** Commands, prompts, rules and other tools' comments. Each could also be the end of a wrapped line. */
export const AROUND_PROGRAM =
  /^(```\w*|>? *(L?LIST[\d ,-]*|RUN|NEW)|READY\.?|OK|>|\*SPOOL.*|[-=_~]{4,}|--|#( .*|[#!].*)?|!-.*|\/\/.*|;.*==\w{4}==|page \d+)$/i;

const MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
const HEADING = new RegExp(
  String.raw`\b(${MONTHS})[a-z]*[ ,]+(19|20)\d\d\b|(^| )page \d+( of \d+)?$|^- ?\d+ ?-$|^(listing|program|figure|fig\.) \d+\b|^©|^[\w-]+\.(bas|txt|lst)\b|\b(continued|cont'd) (on|from|overleaf|next)|\((continued|cont'?d?\.?)\)`,
  "i",
);

/** It has a date, an address or a page's number, and is no statement. */
export function isHeading(text: string): boolean {
  if (/^https?:\/\//.test(text)) return true;
  return HEADING.test(text) && !/["=\\]|^(PRINT|['*])|\b(REM|DATA)|: *['*]/i.test(text.trim());
}

const MNEMONICS =
  "ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRK BVC BVS CLC CLD CLI CLV CMP CPX CPY DEC DEX DEY EOR INC INX INY JMP JSR " +
  "LDA LDX LDY LSR NOP ORA PHA PHP PLA PLP ROL ROR RTI RTS SBC SEC SED SEI STA STX STY TAX TAY TSX TXA TXS TYA OPT EQU";
const ASSEMBLY = new RegExp(String.raw`^ *(\.\w|${MNEMONICS.replaceAll(" ", "|")})|\\`, "i");

/** Words that are no statement, nor the assembly language of a BBC program. */
export function isCaption(text: string): boolean {
  return isProse(text) && !opensStatement(text) && !ASSEMBLY.test(text);
}
