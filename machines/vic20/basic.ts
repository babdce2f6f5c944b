import type { State } from "../../cores/state.ts";
import { SUPER_EXPANDER } from "../../tapes/common/config.ts";
import { startsItself } from "../../tapes/cartridges/rom-chips.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Chord } from "../io/keyboard.ts";
import type { BasicRom, KeyTiming, Progress, RomEvents, Variable } from "../operator/basic-rom.ts";
import { basicSpan } from "./expansion.ts";
import { chordFor } from "./keyboard.ts";
import { contains } from "./memory.ts";
import { BASIC_MAPS, KERNAL_MAPS, RAM } from "./rom-map.ts";
import { petsciiOf, REVERSED } from "./screen-text.ts";
import { readVariables } from "./variables.ts";
import type { Vic20 } from "./vic20.ts";
import { watchRoms } from "./watcher.ts";

const DIRECT_LINE = 0xff;
const [SPACE, QUOTE] = [0x20, 0x22];
/** A shifted RETURN leaves a line without entering it, and ends every mode of the editor. */
const [CURSOR_RIGHT, SHIFTED_RETURN] = [0x1d, 0x8d];
const KEYED_PI = 0xde;
const PI = 0xff;
/** A line starts with the address of the next and its own number. */
const LINE_HEADER = 4;
/** The kernal's reset routine, which finds a cartridge's image in RAM as it would the cartridge. */
const RESET = 0xfd22;

/** Commodore BASIC 2 and the kernal's screen editor. */
export class Vic20Basic implements BasicRom {
  /** The keys are scanned sixty times a second, and a key counts again once one scan has missed it. */
  readonly keyTiming: KeyTiming = { hold: 0.05, gap: 0, repeatGap: 0.02 };
  /** Most of it goes on testing the RAM of the largest expansion. */
  readonly bootSeconds = 4;
  /** From the end of one command to the start of the next. It is known only while the ROMs are watched. */
  atPrompt = false;
  private watched = false;
  private readonly machine: Vic20;

  constructor(machine: Vic20) {
    this.machine = machine;
  }

  watch(events: RomEvents): boolean {
    const { kernal, basic } = this.machine.roms;
    const kernalMap = KERNAL_MAPS[kernal.revision ?? ""];
    const basicMap = BASIC_MAPS[basic.revision ?? ""];
    if (kernalMap === undefined || basicMap === undefined) return false;
    watchRoms(this.machine, kernalMap, basicMap, events);
    return (this.watched = true);
  }

  chordsFor(code: number): Chord[] | undefined {
    const chord = chordFor(code === KEYED_PI ? PI : code);
    return chord && [chord];
  }

  /** The editor keeps the line nowhere but on the screen. Between quotes it shows a control code reversed. */
  editLine(): number[] {
    let quoted = false;
    return [...this.bytes(this.word(RAM.PNT), this.machine.peek(RAM.PNTR))].map((screenCode) => {
      const code = petsciiOf(screenCode);
      quoted = quoted !== (code === QUOTE);
      if (quoted && screenCode & REVERSED && code & 0x40) return code - 0x40;
      return code === KEYED_PI ? PI : code;
    });
  }

  wayBack({ slips, next = SPACE }: Progress): Chord[] {
    const isSet = (address: number): boolean => this.machine.peek(address) !== 0;
    const line = this.bytes(this.word(RAM.PNT), this.machine.peek(RAM.LNMX) + 1);
    // The cursor blinks by reversing what is under it.
    const isMidLine = line
      .subarray(this.machine.peek(RAM.PNTR))
      .some((code, at) => (at === 0 ? code & ~REVERSED : code) !== SPACE);
    const isQuoted = this.editLine().filter((code) => code === QUOTE).length % 2 === 1;
    const wouldObey = slips === 0 && (next & 0x7f) < SPACE && isQuoted && !isSet(RAM.QTSW);
    const isLost = isSet(RAM.RVS) || isSet(RAM.INSRT) || wouldObey || (isMidLine && (slips > 0 || isSet(RAM.QTSW)));
    return ((isLost || isMidLine) && this.chordsFor(isLost ? SHIFTED_RETURN : CURSOR_RIGHT)) || [];
  }

  /** A plain LOAD moves a file to the start of BASIC. Machine code must stay where it was saved. */
  commandsFor(file: TapeFile | undefined): { load: string[]; run: string[] } {
    this.checkCartridge();
    if (file?.kind !== "code") return { load: ["LOAD"], run: ["RUN"] };
    const { loadAddress = 0, startAddress, data } = file;
    const coversBasic = contains({ start: loadAddress, end: loadAddress + data.length }, this.basicStart());
    if (startsItself({ address: loadAddress, bytes: data })) return { load: ['LOAD"",1,1'], run: [`SYS ${RESET}`] };
    const run = coversBasic && startAddress === undefined ? "RUN" : `SYS ${startAddress ?? loadAddress}`;
    return { load: ['LOAD"",1,1'], run: [run] };
  }

  program(): Uint8Array {
    return this.bytes(this.programOrigin(), this.word(RAM.VARTAB) - this.programOrigin());
  }

  programOrigin(): number {
    return this.word(RAM.TXTTAB);
  }

  install(program: Uint8Array): void {
    this.checkCartridge();
    const origin = this.programOrigin();
    const room = this.word(RAM.MEMSIZ) - origin;
    if (program.length > room) {
      throw new InputError(`the program takes ${program.length} bytes, and this VIC-20 has ${room}; fit more RAM`);
    }
    program.forEach((byte, index) => this.machine.poke(origin + index, byte));
    for (let line = 0; program[line + 1] > 0;) {
      const next = program.indexOf(0, line + LINE_HEADER + 1) + 1;
      if (next === 0) break;
      this.pokeWord(origin + line, origin + next);
      line = next;
    }
    for (const pointer of [RAM.VARTAB, RAM.ARYTAB, RAM.STREND, RAM.EAL])
      this.pokeWord(pointer, origin + program.length);
    this.pokeWord(RAM.FRETOP, this.word(RAM.MEMSIZ));
  }

  currentLine(): number | undefined {
    const atPrompt = this.watched ? this.atPrompt : this.machine.peek(RAM.MSGFLG) >= 0x80;
    return atPrompt ? undefined : this.lineInHand();
  }

  /** BASIC keeps a program's last line number until the next command is entered. */
  lineInHand(): number | undefined {
    return this.machine.peek(RAM.CURLIN + 1) === DIRECT_LINE ? undefined : this.word(RAM.CURLIN);
  }

  variables(): Variable[] {
    return readVariables(this);
  }

  word(address: number): number {
    return this.machine.peek(address & 0xffff) | (this.machine.peek((address + 1) & 0xffff) << 8);
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(Math.max(length, 0)).map((_, index) => this.machine.peek((address + index) & 0xffff));
  }

  serialise(state: State): void {
    this.atPrompt = state.bool("atPrompt", this.atPrompt);
  }

  private checkCartridge(): void {
    const { spec, memory } = this.machine;
    if (spec.chosen.basic !== SUPER_EXPANDER.basic || memory.hasSuperExpander) return;
    throw new InputError("the Super Expander's keywords need its cartridge (VIC-1211A); plug in your own image of it");
  }

  /** Where BASIC will start, which may be asked before the machine has booted. */
  private basicStart(): number {
    return basicSpan(this.machine.memory.basicExpansion).start;
  }

  private pokeWord(address: number, value: number): void {
    this.machine.poke(address, value & 0xff);
    this.machine.poke(address + 1, value >> 8);
  }
}
