import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { type Progress, progressOf, type Speller } from "../operator/basic-rom.ts";
import { type Cursor, DELETE, keywordOnKey } from "./chords.ts";

const FIRST_KEYWORD = 0xa5;
const FIRST_COMMAND = 0xce;
const [SPACE, QUOTE] = [0x20, 0x22];

const spellingOf = (code: number): string => DIALECTS.spectrum.characterOf(code).trim();
const KEYWORDS = Array.from({ length: 0x100 - FIRST_KEYWORD }, (_, index) => FIRST_KEYWORD + index);
const codesOf = (names: string): number[] => KEYWORDS.filter((code) => names.split(" ").includes(spellingOf(code)));
const [[REM], [LET], [CODE], [TO], [RANDOMIZE], [CONTINUE]] = ["REM", "LET", "CODE", "TO", "RANDOMIZE", "CONTINUE"].map(
  codesOf,
);
/** Commands that also go inside PRINT, or inside SAVE and LOAD. */
const COMMANDS_WITHIN = codesOf("INK PAPER FLASH BRIGHT INVERSE OVER DATA");
const TAPE_COMMANDS = codesOf("LOAD SAVE VERIFY");
const NEED_NO_OPERAND = codesOf("PI RND THEN");
const NEED_A_STRING = codesOf("LEN VAL CODE");

/** The keys themselves say RAND and CONT. */
const COMMANDS = new Map([
  ["RAND", RANDOMIZE],
  ["RANDOMISE", RANDOMIZE],
  ["CONT", CONTINUE],
]);
const OTHER_KEYWORDS = new Map<string, number>();
for (const code of KEYWORDS) {
  const spelling = spellingOf(code);
  if (code >= FIRST_COMMAND) COMMANDS.set(spelling, code).set(spelling.replace(" ", ""), code);
  if (code < FIRST_COMMAND || COMMANDS_WITHIN.includes(code)) OTHER_KEYWORDS.set(spelling, code);
}

const isLetter = (character: string): boolean => /^[a-z]$/i.test(character);

function commandsBeginning(letters: string): [string, number][] {
  return [...COMMANDS].filter(([spelling]) => spelling.startsWith(letters.toUpperCase()));
}

export interface Editor {
  cursor(): Cursor;
  /** The codes to the left of the cursor. */
  beforeCursor(): number[];
}

/**
 * Turns keywords that are spelled out into the single codes that the editor wants. Where a command is due, a letter
 * types the keyword on its key, as on the real keyboard, so that J"" is still LOAD "". The letters after it are held
 * while they may yet spell a command, which then takes that keyword's place. Elsewhere letters are typed, and replaced
 * when they turn out to be a keyword.
 */
export class SinclairSpeller implements Speller {
  /** Those of the command that is being spelled, from the one that typed a keyword. */
  letters = "";
  private readonly editor: Editor;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  get pending(): string {
    const isInPlace = this.letters !== "" && this.editor.beforeCursor().at(-1) === keywordOnKey(this.letters[0]);
    return isInPlace ? this.letters : "";
  }

  rewrite(character: string): (number | string)[] | undefined {
    const [cursor, held] = [this.editor.cursor(), this.pending];
    this.letters = "";
    if (cursor === "E" || cursor === "G") return undefined;
    if (held !== "") return this.spellCommand(held, character);
    if (cursor === "K" && isLetter(character)) {
      if (commandsBeginning(character).length > 0) this.letters = character;
      return [keywordOnKey(character) ?? SPACE];
    }
    if (character === "\b" || isLetter(character)) return undefined;
    const line = this.editor.beforeCursor();
    if (line.filter((code) => code === QUOTE).length % 2 === 1) return undefined;
    // The ROM shows keywords with spaces of its own.
    if (character === " " && (cursor === "K" || (line.at(-1) ?? 0) >= FIRST_KEYWORD)) return [];
    return line.includes(REM) ? undefined : (turnBackIntoName(line, character) ?? finishWord(line, character));
  }

  settle(): (number | string)[] {
    const held = this.pending;
    this.letters = "";
    return held === "" ? [] : meaningOf(held);
  }

  /** How far `typed` has got towards `wanted`, counting a keyword that is half spelled as no slip. */
  follow(wanted: readonly number[], typed: readonly number[]): Progress {
    const held = this.pending;
    const progress = progressOf(wanted, [...typed, ...Array.from(held.slice(1), (letter) => letter.charCodeAt(0))]);
    const { done, slips, next = 0 } = progress;
    if (slips === 0) return progress;
    const at = typed.length - 1;
    if (held !== "" && done >= at && commandsBeginning(held).some(([, code]) => code === wanted[at])) {
      const isWhole = COMMANDS.get(held.toUpperCase()) === typed[at];
      return isWhole ? progressOf(wanted, typed) : { done: at, slips: 0, next: wanted[at], spelled: held };
    }
    const spelled = String.fromCharCode(...typed.slice(done)).replace(/^ /, "");
    const isSpelling = next >= FIRST_KEYWORD && OTHER_KEYWORDS.has(spellingOf(next)) && held === "";
    return isSpelling && spellingOf(next).startsWith(spelled.toUpperCase())
      ? { done, slips: 0, next, spelled }
      : progress;
  }

  private spellCommand(held: string, character: string): (number | string)[] | undefined {
    if (character === "\b") {
      this.letters = held.slice(0, -1);
      return held.length > 1 ? [] : undefined;
    }
    const typed = held + character;
    // FOR waits for one more character in case it is FORMAT, and IF in case it is the keys for INPUT f.
    const mayGoOn = commandsBeginning(typed).some(([spelling]) => spelling.length > typed.length || spelling === "IF");
    if (!mayGoOn) return /^if[$:;,\n]/i.test(typed) ? [...typed.slice(1)] : meaningOf(typed);
    this.letters = typed;
    return [];
  }
}

/** What is left to type for letters of which the first has already typed its key's keyword. */
function meaningOf(letters: string): (number | string)[] {
  const begun = [...COMMANDS].filter(([spelling]) => letters.toUpperCase().startsWith(spelling));
  const [longest] = begun.sort(([a], [b]) => b.length - a.length);
  if (longest === undefined) return [...letters.slice(1)];
  const [spelling, code] = longest;
  return [...(code === keywordOnKey(letters[0]) ? [] : [DELETE, code]), ...letters.slice(spelling.length)];
}

/** Whether a word that spells `keyword` can only be a variable, as in LET len=3 and PRINT len*2. */
function isName(keyword: number, before: readonly number[], next: string): boolean {
  if (!/^[A-Z]+$/.test(spellingOf(keyword))) return false;
  if (before.at(-1) === LET) return true;
  if (NEED_NO_OPERAND.includes(keyword) || (keyword === TO && next === ")")) return false;
  if (keyword === CODE && before.some((code) => TAPE_COMMANDS.includes(code))) return false;
  return "=*/^<>),;:\n".includes(next) || (NEED_A_STRING.includes(keyword) && "+-".includes(next));
}

/** A space made a keyword of a word, and what follows shows that it was a name. */
function turnBackIntoName(line: number[], character: string): (number | string)[] | undefined {
  const last = line.at(-1) ?? 0;
  if (last < FIRST_KEYWORD || last >= FIRST_COMMAND || !isName(last, line.slice(0, -1), character)) return undefined;
  return [DELETE, ...spellingOf(last).toLowerCase(), character];
}

/** `character` may be the last of a keyword, as in VAL$ and <=, or may show that the word before it is complete. */
function finishWord(line: number[], character: string): (number | string)[] | undefined {
  const [, gap, word] = /( ?)([a-z]*|[<>])$/i.exec(String.fromCharCode(...line)) ?? ["", "", ""];
  const deletes = Array<number>(gap.length + word.length).fill(DELETE);
  const including = OTHER_KEYWORDS.get((word + character).toUpperCase());
  if (including !== undefined) return [...deletes, including];
  const keyword = OTHER_KEYWORDS.get(word.toUpperCase());
  if (keyword === undefined || isName(keyword, line.slice(0, -deletes.length), character)) return undefined;
  return [...deletes, keyword, character];
}
