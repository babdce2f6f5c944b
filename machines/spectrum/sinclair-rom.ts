import * as v from "valibot";
import type { Serialisable } from "../../cores/state.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { arrayNameOf } from "../../tapes/cassette/encodings/sinclair.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Chord } from "../io/keyboard.ts";
import type {
  BasicRom,
  KeyTiming,
  LoadCommands,
  Progress,
  RomEvents,
  Speller,
  Variable,
} from "../operator/basic-rom.ts";
import { chordsFor, chordsForControl, type Cursor, waysOut } from "./chords.ts";
import { CAPS_SHIFT } from "./keyboard.ts";
import type { Spectrum } from "./spectrum.ts";
import { SinclairSpeller } from "./speller.ts";
import * as system from "./system-variables.ts";
import { isRunning, setWord, word } from "./system-variables.ts";
import { BITMAP, SCREEN_END } from "./timing.ts";
import { readVariables } from "./variables.ts";
import { basicRomOf, programLine, watchRom } from "./watch.ts";

/** LOAD refuses a program that leaves less than this below the stack. */
const SPARE_BYTES = 80;
/** CLEAR cannot go much lower than this, and leave BASIC room to call the code. */
const LOWEST_CLEAR = 24_000;
const FIRST_KEYWORD = 0xa5;
const CURSOR_RIGHT = [CAPS_SHIFT, "8"];

/** MERGE does not start a program, but crashes on lines whose numbers or lengths were altered to defeat it. */
function canMerge({ data, programLength = data.length }: TapeFile): boolean {
  let at = 0;
  for (let last = -1; at < programLength; at += 4 + word(data, at + 2)) {
    const number = (data[at] << 8) | data[at + 1];
    if (number <= last || number > system.LAST_LINE) return false;
    last = number;
  }
  return at === programLength;
}

/** Sinclair BASIC, as the operator sees it. */
export class SinclairRom implements BasicRom {
  /** The ROM scans the keys once a frame, and remembers each for five frames after it is let go. */
  readonly keyTiming: KeyTiming = { hold: 0.2, gap: 0.03, repeatGap: 0.125, pollsSeeHeldKeys: true };
  readonly bootSeconds = 2.5;
  protected readonly keywordSpeller = new SinclairSpeller({
    cursor: () => this.cursor(),
    beforeCursor: () => this.editLine().slice(0, this.cursorIndex),
  });
  readonly speller: Speller = this.keywordSpeller;
  /** The next character to be printed belongs to one of the ROM's own messages. */
  inMessage = false;
  readonly noticed: Serialisable = {
    serialise: (state) => {
      this.inMessage = state.bool("inMessage", this.inMessage);
      this.keywordSpeller.letters = state.list("spelt", [...this.keywordSpeller.letters], v.string()).join("");
    },
  };
  protected readonly spectrum: Spectrum;
  protected readonly memory: Uint8Array;

  constructor(spectrum: Spectrum) {
    this.spectrum = spectrum;
    this.memory = spectrum.memory;
  }

  /** Whether BASIC is carrying out a program or a command. */
  get isRunning(): boolean {
    return isRunning(this.memory);
  }

  watch(events: RomEvents): boolean {
    return watchRom(this.spectrum, events);
  }

  chordsFor(code: number): Chord[] | undefined {
    const letters = this.letterCursor();
    if (this.isRunning) return chordsFor(code, letters, letters);
    if (basicRomOf(this.spectrum)?.revision !== "opense") return chordsFor(code, this.cursor(), this.restingCursor());
    // OpenSE BASIC has no K cursor: its keywords are spelled out.
    if (code < FIRST_KEYWORD) return chordsFor(code, letters, letters);
    const spelling = ` ${DIALECTS.spectrum.characterOf(code).trim()} `;
    return [...spelling].flatMap((character) => chordsFor(character.charCodeAt(0), letters, letters) ?? []);
  }

  chordsForControl(code: number, parameter: number): Chord[] | undefined {
    return chordsForControl(code, parameter, this.cursor());
  }

  editLine(): number[] {
    const start = word(this.memory, system.E_LINE);
    return [...this.memory.subarray(start, Math.max(start, word(this.memory, system.WORKSP) - 2))];
  }

  follow(codes: readonly number[]): Progress {
    return this.keywordSpeller.follow(codes, this.editLine());
  }

  wayBack({ slips, spelled }: Progress): Chord[] {
    const cursor = this.cursor();
    if (!this.isAtEndOfLine) return [...waysOut(cursor), CURSOR_RIGHT];
    // In extended mode the key that deletes types a colour.
    return cursor === "E" && (slips > 0 || spelled !== undefined) ? waysOut(cursor) : [];
  }

  commandsFor(file: TapeFile | undefined): LoadCommands {
    if (file?.kind === "data") return { load: [`LOAD "" DATA ${arrayNameOf(file)}()`], run: [] };
    if (file?.autostartLine !== undefined) {
      return { load: ['LOAD ""'], run: [], loadOnly: canMerge(file) ? ['MERGE ""'] : undefined };
    }
    if (file?.kind !== "code" || file.loadAddress === undefined) return { load: ['LOAD ""'], run: ["RUN"] };
    const { loadAddress, data } = file;
    const isPicture = loadAddress >= BITMAP && loadAddress + data.length <= SCREEN_END;
    return {
      load: [...(loadAddress >= LOWEST_CLEAR ? [`CLEAR ${loadAddress - 1}`] : []), 'LOAD "" CODE'],
      run: isPicture ? [] : [`RANDOMIZE USR ${file.startAddress ?? loadAddress}`],
    };
  }

  program(): Uint8Array {
    return this.memory.slice(this.programOrigin(), word(this.memory, system.VARS));
  }

  programOrigin(): number {
    return word(this.memory, system.PROG);
  }

  install(program: Uint8Array): void {
    const { memory } = this;
    const origin = this.programOrigin();
    const room = this.stackPointer - SPARE_BYTES - origin;
    if (program.length > room) {
      throw new InputError(`the program takes ${program.length} bytes, and the Spectrum has room for ${room}`);
    }
    // After the program come an empty variables area and an empty edit line.
    const variables = origin + program.length;
    memory.set(program, origin);
    memory.set([system.END_MARKER, system.ENTER, system.END_MARKER], variables);
    setWord(memory, system.VARS, variables);
    setWord(memory, system.DATADD, origin - 1);
    for (const pointer of [system.E_LINE, system.K_CUR]) setWord(memory, pointer, variables + 1);
    for (const pointer of [system.WORKSP, system.STKBOT, system.STKEND]) setWord(memory, pointer, variables + 3);
  }

  currentLine(): number | undefined {
    const running = this.isRunning || this.memory[system.FLAGX] & system.INPUT_MODE;
    return running ? programLine(this.memory) : undefined;
  }

  variables(): Variable[] {
    return readVariables(this.memory);
  }

  /** Where BASIC's stack stands at the prompt. */
  protected get stackPointer(): number {
    return this.spectrum.cpu.sp;
  }

  protected get isAtEndOfLine(): boolean {
    return this.cursorIndex >= this.editLine().length;
  }

  private get cursorIndex(): number {
    return word(this.memory, system.K_CUR) - word(this.memory, system.E_LINE);
  }

  protected cursor(): Cursor {
    const mode = this.memory[system.MODE];
    if (mode === system.EXTENDED_MODE) return "E";
    return mode === system.GRAPHICS_MODE ? "G" : this.restingCursor();
  }

  private restingCursor(): Cursor {
    return this.memory[system.FLAGS] & system.LETTER_MODE ? this.letterCursor() : "K";
  }

  protected letterCursor(): Cursor {
    return this.memory[system.FLAGS2] & system.CAPS_LOCK ? "C" : "L";
  }
}
