import type { Mc6809 } from "../../cores/mc6809/mc6809.ts";
import type { Serialisable } from "../../cores/state.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import type { BasicRom, KeyRequest, KeyTiming, RomEvents, Variable } from "../operator/basic-rom.ts";
import * as rom from "./rom-map.ts";
import { chordsForCode } from "./typing.ts";
import { readVariables } from "./variables.ts";

const DIRECT_COMMAND = 0xffff;
const NO_KEYS = 0xff;
const CARRIAGE_RETURN = 0x0d;
/** A line's link and number. */
const LINE_HEADER = 4;
/** The ROM keeps this much free below the stack. */
const STACK_MARGIN = 0x3a;
/** The room for a program beside the four graphics pages that are set aside at power-on. */
const USUAL_ROOM = 0x60f0;
const GRAPHICS_PAGE = 0x600;
/** From here up lie the stack and the strings, until CLEAR moves them. */
const STACK_BOTTOM = 0x7e00;
/** CLEAR needs the graphics pages, the strings and a stack below its address. */
const LOWEST_CLEAR = 0x2000;
/** Messages are printed at most this many calls deep. */
const PRINT_DEPTH = 3;
/** Where these lie on the stack when the cursor's loop scans the keyboard. */
const STACKED_LINE_LENGTH = 2;
const STACKED_EDITOR_RETURN = 9;

/** PCLEAR cannot give up the last graphics page, so that takes moving the program's start by hand. */
function roomForProgram(length: number): string[] {
  if (length <= USUAL_ROOM) return [];
  if (length <= USUAL_ROOM + 3 * GRAPHICS_PAGE) return ["PCLEAR 1"];
  return [`POKE ${rom.PROGRAM_START},${GRAPHICS_PAGE >> 8}:POKE ${GRAPHICS_PAGE},0:NEW`];
}

function roomForCode({ loadAddress = 0, data }: TapeFile): string[] {
  const coversStack = loadAddress < 0x8000 && loadAddress + data.length > STACK_BOTTOM;
  return coversStack && loadAddress >= LOWEST_CLEAR ? [`CLEAR 200,${loadAddress - 1}`] : [];
}

/** What the operator knows about Dragon BASIC. */
export class DragonBasic implements BasicRom {
  readonly keyTiming: KeyTiming = { hold: 0.08, gap: 0.02, repeatGap: 0.03 };
  readonly bootSeconds = 3;
  readonly noticed: Serialisable = {
    serialise: (state) => {
      const atPrompt = state.bool("atPrompt", this.commandLength !== undefined);
      const length = state.integer("commandLength", this.commandLength ?? 0, -1, 0xff);
      this.commandLength = atPrompt ? length : undefined;
    },
  };
  private readonly machine: Machine;
  private readonly cpu: Mc6809;
  /** The length of the command being typed, which the ROM keeps only in a register. Undefined away from the prompt. */
  private commandLength: number | undefined = undefined;

  constructor(machine: Machine, cpu: Mc6809) {
    this.machine = machine;
    this.cpu = cpu;
  }

  watch(events: RomEvents): boolean {
    const map = rom.ROM_MAPS[this.machine.roms.system.revision ?? ""];
    if (map === undefined) return false;
    const { watchpoints } = this.machine;
    watchpoints.add(map.printCharacter, () => this.notePrinted(map, events));
    watchpoints.add(map.scanKeyboard, () => this.noteScan(map, events));
    watchpoints.add(map.keyDecoded, () => events.tookKey());
    watchpoints.add(map.commandEntered, () => (this.commandLength = undefined));
    watchpoints.add(map.findTapeLeader, () => events.wantsDeck("load"));
    watchpoints.add(map.reportError, () => this.noteError(map, events));
    for (const address of [...map.cursorJumps, map.inputEntered]) watchpoints.add(address, () => events.printed("\n"));
    for (const address of map.actions) watchpoints.add(address, () => events.acted());
    return true;
  }

  chordsFor(code: number): Chord[] | undefined {
    return chordsForCode(code, this.machine.peek(rom.CAPITALS_ONLY) !== 0);
  }

  editLine(): number[] {
    return [...this.bytes(rom.LINE_BUFFER, this.commandLength ?? 0)];
  }

  commandsFor(file: TapeFile | undefined): { load: string[]; run: string[] } {
    if (file?.kind === "code") return { load: [...roomForCode(file), "CLOADM"], run: ["EXEC"] };
    return { load: [...roomForProgram(file?.kind === "basic" ? file.data.length : 0), "CLOAD"], run: ["RUN"] };
  }

  program(): Uint8Array {
    return this.bytes(this.programOrigin(), this.word(rom.VARIABLES_START) - this.programOrigin());
  }

  programOrigin(): number {
    return this.word(rom.PROGRAM_START);
  }

  install(program: Uint8Array): void {
    const origin = this.programOrigin();
    const room = this.word(rom.STACK_TOP) - STACK_MARGIN - origin;
    if (program.length > room) {
      throw new InputError(`the program takes ${program.length} bytes and the Dragon has room for ${room}; shorten it`);
    }
    program.forEach((byte, offset) => this.machine.poke(origin + offset, byte));
    // As CLOAD does, link the lines afresh for where they now lie.
    for (let line = 0; program[line] || program[line + 1];) {
      const next = program.indexOf(0, line + LINE_HEADER) + 1;
      if (next === 0) break;
      this.setWord(origin + line, origin + next);
      line = next;
    }
    for (const pointer of [rom.VARIABLES_START, rom.ARRAYS_START, rom.ARRAYS_END]) {
      this.setWord(pointer, origin + program.length);
    }
    this.setWord(rom.DATA_POINTER, origin - 1);
  }

  /** The ROM's own record stays as the last program left it until the next command is entered. */
  currentLine(): number | undefined {
    const line = this.word(rom.CURRENT_LINE);
    return line === DIRECT_COMMAND || this.commandLength !== undefined ? undefined : line;
  }

  variables(): Variable[] {
    return readVariables(this.machine.bus.memory);
  }

  private notePrinted(map: rom.RomMap, events: RomEvents): void {
    const { a, s } = this.cpu;
    for (let depth = 0; depth < PRINT_DEPTH; depth++) {
      const caller = this.word(s + 2 * depth);
      if (map.unreported.some(([from, to]) => caller >= from && caller <= to)) return;
    }
    const text = a === CARRIAGE_RETURN ? "\n" : DIALECTS.dragon.characterOf(a);
    if (text !== "") events.printed(text);
  }

  private noteScan(map: rom.RomMap, events: RomEvents): void {
    const { cpu, machine } = this;
    const caller = this.word(cpu.s);
    if (caller === map.breakCheckReturn) return;
    let request: KeyRequest = caller === map.cursorLoopReturn || caller === map.pauseReturn ? "input" : "poll";
    if (caller === map.cursorLoopReturn && this.word(cpu.s + STACKED_EDITOR_RETURN) === map.commandReturn) {
      request = "command";
      this.commandLength = machine.peek(cpu.s + STACKED_LINE_LENGTH) - 1;
    }
    // The scan looks no further if the same rows are down as before, so it must see one key go before another comes.
    const releaseUnseen = machine.peek(rom.ROWS_LAST_SEEN) !== NO_KEYS && !machine.keys.lines.some(Boolean);
    if (!releaseUnseen || machine.joystick.fire) events.wantsKey(request, this.word(rom.TEXT_POINTER));
  }

  private noteError(map: rom.RomMap, events: RomEvents): void {
    const name = String.fromCharCode(...this.bytes(map.errorNames + this.cpu.b, 2));
    events.failed({ message: `?${name} ERROR`, line: this.currentLine() ?? null });
  }

  private bytes(address: number, length: number): Uint8Array {
    return Uint8Array.from({ length }, (_, offset) => this.machine.peek(address + offset));
  }

  private word(address: number): number {
    return (this.machine.peek(address) << 8) | this.machine.peek(address + 1);
  }

  private setWord(address: number, value: number): void {
    this.machine.poke(address, value >> 8);
    this.machine.poke(address + 1, value & 0xff);
  }
}
