import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Progress, RomEvents, Speller } from "../operator/basic-rom.ts";
import { chordsFor, waysOut } from "./chords.ts";
import { Editor128 } from "./editor128.ts";
import { SinclairRom } from "./sinclair-rom.ts";
import type { SinclairSpeller } from "./speller.ts";
import { findKeywords, followSpelling, spellOut } from "./spelling128.ts";
import { ERR_SP, RAMTOP, word } from "./system-variables.ts";
import { editorLandmarksOf, watchEditorRom } from "./watch128.ts";

/** The editor takes the codes from here up as commands to move its cursor, or not at all. */
const FIRST_KEYWORD = 0xa3;
/** An error returns to ONERR, which pages in the editor's ROM and goes on to the address in SYNRET. */
const [ONERR, SYNRET, AFTER_RUNNING] = [0x5b1d, 0x5b8b, 0x0321];
/** A bit of FLAGS3 that is clear while the editor has control. */
const [FLAGS3, IN_BASIC] = [0x5b66, 0x01];
/** How far below RAMTOP the stack is while LOAD makes room for a program. */
const LOADING_STACK_BYTES = 24;

/** The 128K's firmware: 128 BASIC with its menu and its editor, or else 48 BASIC. */
export class SinclairRom128 extends SinclairRom {
  private readonly editor = new Editor128(this.spectrum);
  override readonly speller: Speller = spellerFor(this.editor, this.keywordSpeller);

  override get isRunning(): boolean {
    const { memory } = this;
    const errorStack = word(memory, ERR_SP);
    if (word(memory, errorStack) !== ONERR) return super.isRunning;
    // The report is printed with the stack wound back above the error's return address, which may still lie there.
    const reporting = this.spectrum.cpu.sp > errorStack;
    return word(memory, SYNRET) === AFTER_RUNNING && (memory[FLAGS3] & IN_BASIC) !== 0 && !reporting;
  }

  override watch(events: RomEvents): boolean {
    const landmarks = editorLandmarksOf(this.spectrum);
    if (landmarks === undefined || !super.watch(events)) return false;
    watchEditorRom(this.spectrum, landmarks, events);
    return true;
  }

  override chordsFor(code: number): Chord[] | undefined {
    if (!this.editor.isActive) return super.chordsFor(code);
    const [cursor, letters] = [this.cursor(), this.letterCursor()];
    const chords = code < FIRST_KEYWORD ? chordsFor(code, cursor === "K" ? letters : cursor, letters) : undefined;
    return chords && [...this.editor.wayIn, ...chords];
  }

  override chordsForControl(code: number, parameter: number): Chord[] | undefined {
    return this.editor.isActive ? undefined : super.chordsForControl(code, parameter);
  }

  override editLine(): number[] {
    return this.editor.isActive ? findKeywords(this.editor.typed) : super.editLine();
  }

  spell(codes: readonly number[]): number[] | undefined {
    return this.editor.isActive ? spellOut(codes) : undefined;
  }

  override follow(codes: readonly number[]): Progress {
    return this.editor.isActive ? followSpelling(codes, this.editor.typed) : super.follow(codes);
  }

  override wayBack(progress: Progress): Chord[] {
    const way = this.editor.isActive ? this.editor.wayToEmptyRow : [];
    return way.length > 0 ? [...waysOut(this.cursor()), ...way] : super.wayBack(progress);
  }

  protected override get isAtEndOfLine(): boolean {
    return this.editor.isActive ? this.editor.isAtEndOfLine : super.isAtEndOfLine;
  }

  protected override get stackPointer(): number {
    return this.editor.isActive ? word(this.memory, RAMTOP) - LOADING_STACK_BYTES : super.stackPointer;
  }
}

/** The editor needs no help with keywords. A character that is typed at a menu goes by its code, and so into BASIC. */
function spellerFor(editor: Editor128, keywordSpeller: SinclairSpeller): Speller {
  return {
    get pending(): string {
      return keywordSpeller.pending;
    },
    settle: () => keywordSpeller.settle(),
    rewrite(character) {
      if (!editor.isActive) return keywordSpeller.rewrite(character);
      const code = editor.wayIn.length > 0 && character >= " " ? DIALECTS.spectrum.codeOf(character) : undefined;
      return code === undefined ? undefined : [code];
    },
  };
}
