import type { Mc6809 } from "../../cores/mc6809/mc6809.ts";
import type { Serialisable } from "../../cores/state.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Chord } from "../io/keyboard.ts";
import type { BasicRom, KeyRequest, KeyTiming, RomEvents, Variable } from "../operator/basic-rom.ts";
import { romImages } from "./boards.ts";
import type { Dragon } from "./dragon.ts";
import { commandsToMakeRoom, ENTER_64K_MODE, needs64KMode } from "./loading.ts";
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
/** Messages are printed at most this many calls deep. */
const PRINT_DEPTH = 3;
/** Where these lie on the stack when the cursor's loop scans the keyboard. */
const STACKED_LINE_LENGTH = 2;
const STACKED_EDITOR_RETURN = 9;

/** What the operator knows about the Dragon's BASIC and the CoCo's. */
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
  private readonly machine: Dragon;
  private readonly cpu: Mc6809;
  /** For each bank of ROM, unless we do not know it. */
  private readonly maps: readonly (rom.RomMap | undefined)[];
  /** The length of the command being typed, which the ROM keeps only in a register. Undefined away from the prompt. */
  private commandLength: number | undefined = undefined;

  constructor(machine: Dragon, cpu: Mc6809) {
    this.machine = machine;
    this.cpu = cpu;
    const { board, roms } = machine;
    this.maps = board.romBanks.map((roles) => rom.ROM_MAPS[roles.map((role) => roms[role].revision).join(" ")]);
  }

  watch(events: RomEvents): boolean {
    const { board, roms } = this.machine;
    if (this.maps[0] === undefined) return false;
    romImages(board, roms).forEach((image, bank) => {
      const map = this.maps[bank];
      if (map !== undefined) this.watchRom(map, image, events);
    });
    return true;
  }

  chordsFor(code: number): Chord[] | undefined {
    const { machine } = this;
    const usual = machine.spec.chosen.model === "coco" ? rom.COCO : rom.DRAGON;
    return chordsForCode(code, machine.peek(usual.capitalsOnly) !== 0);
  }

  editLine(): number[] {
    return [...this.bytes(rom.LINE_BUFFER, this.commandLength ?? 0)];
  }

  commandsFor(file: TapeFile | undefined): { load: string[]; run: string[] } {
    const { board } = this.machine;
    const has64KMode = board.romBanks.length > 1;
    const in64KMode = has64KMode && this.machine.bankAt(rom.DRAGON_64K.origin) === "ram";
    const entering = has64KMode && !in64KMode && file && needs64KMode(file) ? [ENTER_64K_MODE] : [];
    const room = file ? commandsToMakeRoom(file, in64KMode || entering.length > 0) : [];
    const [load, run] = file?.kind === "code" ? ["CLOADM", "EXEC"] : ["CLOAD", "RUN"];
    return { load: [...entering, ...room, load], run: [run] };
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
      const name = this.machine.spec.chosen.model === "coco" ? "CoCo" : "Dragon";
      throw new InputError(
        `the program takes ${program.length} bytes and the ${name} has room for ${room}; shorten it`,
      );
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

  /** BASIC may run from a copy in RAM, where other code may lie too. So a hook goes by the bytes, and not the bank. */
  private watchRom(map: rom.RomMap, image: Uint8Array, events: RomEvents): void {
    const hook = (address: number, watcher: () => void): void => {
      const expected = (image[address - map.origin] << 8) | image[address - map.origin + 1];
      this.machine.watchpoints.add(address, () => {
        if (this.word(address) === expected) watcher();
      });
    };
    hook(map.printCharacter, () => this.notePrinted(map, events));
    hook(map.scanKeyboard, () => this.noteScan(map, events));
    hook(map.keyDecoded, () => events.tookKey());
    hook(map.commandEntered, () => (this.commandLength = undefined));
    hook(map.findTapeLeader, () => events.wantsDeck("load"));
    hook(map.reportError, () => this.noteError(map, events));
    for (const address of [...map.cursorJumps, map.inputEntered]) hook(address, () => events.printed("\n"));
    for (const address of map.actions) hook(address, () => events.acted());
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
    // The scan passes over what was down before, so it must see one key go before another comes.
    const sawKey = map.keysLastSeen.some((address) => machine.peek(address) !== NO_KEYS);
    const releaseUnseen = sawKey && !machine.keys.lines.some(Boolean);
    if (!releaseUnseen || machine.joystick.fire) events.wantsKey(request, this.word(rom.TEXT_POINTER));
  }

  private noteError(map: rom.RomMap, events: RomEvents): void {
    const code = this.cpu.b;
    const { firstCode, names } = map.errorTables.findLast((table) => table.firstCode <= code) ?? map.errorTables[0];
    const name = String.fromCharCode(...this.bytes(names + code - firstCode, 2));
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
