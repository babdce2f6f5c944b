/** Enough of the four BASICs to see where a line starts and ends. Which dialect it is in does not matter yet. */

/** What may come next in a line. */
export type Expectation = "operand" | "operand or end" | "operator or end" | "end";

const words = (text: string): string[] => text.trim().split(/\s+/);

const STATEMENTS_WITH_OPERANDS = words(`
  AUDIO BEEP BORDER BRIGHT CALL CHAIN CIRCLE CMD COLOR COLOUR DATA DEF DIM DRAW ENVELOPE EXEC FLASH FOR GCOL GET GO
  GOSUB GOTO IF INK INPUT INVERSE LET LINE LOCAL MODE MOTOR MOVE ON OPEN OUT OVER PAINT PAPER PAUSE PCLEAR PLAY PLOT
  PMODE POKE PRESET PROC PSET PUT READ RESET SCREEN SET SOUND SYS UNTIL VDU WAIT`);
const STATEMENTS_WITH_OPTIONS = words(`
  CLEAR CLOAD CLOSE CLS CSAVE LIST LOAD LPRINT NEXT PCLS PRINT RANDOMIZE REM REPEAT RESTORE RUN SAVE`);
const BARE_STATEMENTS = words("CLG CLR END ENDPROC NEW RETURN STOP");
const JOINING_WORDS = words("AND AT DIV ELSE EOR MOD NOT OR STEP SUB TAB THEN TO");
/** The Spectrum and BBC BASIC let these take an argument without brackets. */
const FUNCTIONS = words(`
  ABS ACS ASC ASN ATN BIN CHR$ CODE COS EXP FN IN INT LEN LN PEEK SGN SIN SQR STR$ TAN USR VAL VAL$`);

const STATEMENTS = [...STATEMENTS_WITH_OPERANDS, ...STATEMENTS_WITH_OPTIONS, ...BARE_STATEMENTS];

const AFTER_KEYWORD = new Map<string, Expectation>([
  ...[...STATEMENTS_WITH_OPERANDS, ...JOINING_WORDS, ...FUNCTIONS].map((word) => [word, "operand"] as const),
  ...STATEMENTS_WITH_OPTIONS.map((word) => [word, "operand or end"] as const),
  ...BARE_STATEMENTS.map((word) => [word, "end"] as const),
]);

/** The source of a pattern that matches the first word of a statement, in capitals. */
export const STATEMENT_WORD = `(?:${STATEMENTS.join("|")})`;

/** What follows a keyword in capitals; undefined for any other word. */
export function afterKeyword(word: string): Expectation | undefined {
  return AFTER_KEYWORD.get(word);
}

export function isStatementWord(word: string): boolean {
  return STATEMENTS.includes(word);
}

/** The lines to which a line's GOTO, GOSUB and THEN lead. */
export function jumpTargets(body: string): number[] {
  const code = body.replace(/"[^"]*"?|\bREM.*/gi, " ");
  return [...code.matchAll(/(?:GO ?TO|GO ?SUB|THEN) *(\d+)(?= *(?::|$|ELSE))/gi)].map((jump) => Number(jump[1]));
}
