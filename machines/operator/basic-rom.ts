import type { Serialisable } from "../../cores/state.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import type { Chord } from "../io/keyboard.ts";

/** Why the ROM is looking for a key. */
export type KeyRequest =
  /** BASIC's editor is reading a command or a program line. */
  | "command"
  /** A program cannot go on without one: INPUT, GET$, PAUSE 0. */
  | "input"
  /** A program looks, and goes on if there is none: INKEY$, GET. */
  | "poll"
  /** The ROM itself wants a nudge that Enter gives: "scroll?", "RECORD then RETURN". */
  | "continue";

export interface BasicError {
  /** The ROM's own words. */
  readonly message: string;
  /** Null for a direct command. */
  readonly line: number | null;
}

/** What the operator learns by watching the ROM. Each is called from a watchpoint, between instructions. */
export interface RomEvents {
  /**
   * Text went to the screen: "\n" for a new line or a jump of the cursor, and nothing for other control codes and
   * their parameters. It covers all that a program prints, INPUT's prompts included, and leaves out the editor's
   * prompt and echo, and the report with which a program ends.
   */
  printed(text: string): void;
  /**
   * The ROM is about to look for a key, and has none in hand. It comes again on every turn of the waiting loop, so
   * that it also finds a machine that was restored from a snapshot. A key pressed now must reach the asker.
   * `site` tells one poll in a program from another; the address of the program text will do.
   */
  wantsKey(request: KeyRequest, site: number): void;
  /** The ROM's keyboard scan has accepted a key press, so the key can be let go. */
  tookKey(): void;
  /** The ROM is waiting for PLAY, or for RECORD and PLAY. */
  wantsDeck(purpose: "load" | "save"): void;
  /** The program made a sound or read the clock, so it is doing more than wait for a key. */
  acted(): void;
  /** An error that the program does not trap. STOP, END and the break key are not errors. */
  failed(error: BasicError): void;
}

export interface Variable {
  /** As a program writes it; an array's name ends in its dimensions: "H(16)". */
  readonly name: string;
  readonly value: number | string | readonly (number | string)[];
}

/** How the ROM's keyboard scan must be paced, in seconds. */
export interface KeyTiming {
  /** Long enough to be seen by any scan, and too short to repeat. It serves when `tookKey` does not come. */
  readonly hold: number;
  /** From letting go of a key to pressing another. */
  readonly gap: number;
  /** From letting go of a key to pressing the same one again. */
  readonly repeatGap: number;
  /** Set where a poll reads the matrix and not a queue, so that it sees one press for as long as the key is down. */
  readonly pollsSeeHeldKeys?: boolean;
}

export interface LoadCommands {
  readonly load: readonly string[];
  readonly run: readonly string[];
  /** Where `load` would start the program by itself, what loads it and stays at the prompt. */
  readonly loadOnly?: readonly string[];
  /** What follows a good load, whether or not the program is to be started. */
  readonly tidy?: readonly string[];
}

/** How a machine's disc drives are used. */
export interface DiscCommands {
  /** Held through a reset, it starts the disc in the first drive. */
  readonly bootChord: Chord;
  /** `file` is named as its disc format names it, and `drive` counts from 0. */
  commandsFor(file: TapeFile, drive: number): LoadCommands;
}

/** Lets keywords be typed letter by letter on a machine whose editor wants one key for each. */
export interface Speller {
  /** Letters that have been taken, and may yet make a keyword. */
  readonly pending: string;
  /**
   * What to type in place of the next character, which may be "\n" or "\b": codes, and characters that come back
   * here in their turn. Undefined if it is typed as it is.
   */
  rewrite(character: string): (number | string)[] | undefined;
  /** Ends the spelling, since a key has been pressed that is no character. Returns what is still to be typed. */
  settle?(): (number | string)[];
}

/** How far the typing of a line has got. */
export interface Progress {
  /** How many of the line's codes have been typed rightly, and how many wrong ones follow them. */
  readonly done: number;
  readonly slips: number;
  /** The code to type next, unless the line is complete. */
  readonly next: number | undefined;
  /** As much of the next keyword as has been spelled out, while that is going on. */
  readonly spelled?: string;
}

export function progressOf(wanted: readonly number[], typed: readonly number[]): Progress {
  let done = 0;
  while (done < typed.length && typed[done] === wanted[done]) done++;
  return { done, slips: typed.length - done, next: wanted.at(done) };
}

/** What the operator knows about one machine's firmware. It may watch the ROM, but never changes what it does. */
export interface BasicRom {
  readonly keyTiming: KeyTiming;
  /** From power-on to the prompt, with time to spare. It serves when the ROM cannot be watched. */
  readonly bootSeconds: number;
  readonly speller?: Speller;
  /** Only where drives are fitted. */
  readonly discs?: DiscCommands;
  /** All that the watchers and the speller remember between calls, without which a replay would differ. */
  readonly noticed?: Serialisable;
  /** Sets the watchpoints for this ROM revision. False if the revision is not known. */
  watch(events: RomEvents): boolean;
  /** The keys that type a character code just now, given the locks and the cursor mode; undefined if none do. */
  chordsFor(code: number): Chord[] | undefined;
  /** The same for a control code and its parameter, where one chord types both. */
  chordsForControl?(code: number, parameter: number): Chord[] | undefined;
  /** False for a code that keys can give, but that the editor obeys and leaves out of the line. */
  keepsInLine?(code: number): boolean;
  /** The codes typed so far on the line in BASIC's editor, as `Dialect.typedCodes` would give them. */
  editLine(): number[];
  /** The codes that enter a line, if the editor that is showing wants its keywords spelled out. */
  spell?(codes: readonly number[]): number[] | undefined;
  /** How far a line has been typed, where keywords can be spelled out. */
  follow?(codes: readonly number[]): Progress | undefined;
  /** The keys that bring the cursor nearer to where typing or deleting can go on. None once it is there. */
  wayBack?(progress: Progress): Chord[];
  /** How a tape's first file is loaded and started. `isAlone` says that no other follows it. */
  commandsFor(file: TapeFile | undefined, isAlone?: boolean): LoadCommands;
  /** The stored program, as `Dialect.tokenise` would give it. */
  program(): Uint8Array;
  /** Where the program starts in memory. */
  programOrigin(): number;
  /** At a freshly booted prompt, leaves memory as LOAD would. Throws an InputError if the program does not fit. */
  install(program: Uint8Array): void;
  /** The line being run, or undefined for a direct command. */
  currentLine(): number | undefined;
  /** It must cope with any contents of memory. */
  variables(): Variable[];
}
