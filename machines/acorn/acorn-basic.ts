import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Chord } from "../io/keyboard.ts";
import type { Machine } from "../machine.ts";
import type { BasicRom, DiscCommands, KeyTiming, LoadCommands, RomEvents, Variable } from "../operator/basic-rom.ts";
import { DFS_COMMANDS, tapeCommands, tapeCommandsWithDfs } from "./load-commands.ts";
import { bytesAt, wordAt } from "./memory.ts";
import {
  BASIC_REVISIONS,
  HIMEM,
  LOMEM,
  MOS_REVISIONS,
  type MosVariables,
  PAGE_NUMBER,
  RAM_END,
  TEXT_POINTER,
  TOP,
  USUAL_VARIABLES,
  VARTOP,
} from "./rom-map.ts";
import { ScreenReader } from "./screen-text.ts";
import { readVariables } from "./variables.ts";
import { Watcher } from "./watcher.ts";

const CAPS_LOCK_OFF = 0x10;
const SHIFT_LOCK_OFF = 0x20;
/** A stored line starts with a carriage return, its number (high byte first) and its length. */
const LINE_HEADER = 4;
/** In the high byte of a line number, it ends the program. */
const END_MARK = 0x80;

export interface Locks {
  readonly caps: boolean;
  readonly shift: boolean;
}

/** The part that differs between the BBC Micro's keyboard and the Electron's. */
export interface AcornTyping {
  readonly keyTiming: KeyTiming;
  chordsFor(code: number, locks: Locks): Chord[] | undefined;
}

/** BBC BASIC and the MOS under it, as the BBC Micro and the Electron both have them, in the roles "basic" and "os". */
export class AcornBasic implements BasicRom {
  readonly keyTiming: KeyTiming;
  readonly bootSeconds = 1.5;
  readonly screen: ScreenReader;
  readonly discs: DiscCommands | undefined;
  private readonly machine: Machine;
  private readonly cpu: Mos6502;
  private readonly typing: AcornTyping;
  private readonly mosVariables: MosVariables;
  private watcher: Watcher | undefined = undefined;

  constructor(machine: Machine, cpu: Mos6502, typing: AcornTyping) {
    const { os } = machine.roms;
    this.machine = machine;
    this.cpu = cpu;
    this.typing = typing;
    this.keyTiming = typing.keyTiming;
    this.discs = machine.spec.chosen.disc === "dfs" ? DFS_COMMANDS : undefined;
    this.mosVariables = MOS_REVISIONS[os.revision ?? ""]?.variables ?? USUAL_VARIABLES;
    this.screen = new ScreenReader(machine, this.mosVariables, os.bytes);
  }

  get noticed(): Watcher | undefined {
    return this.watcher;
  }

  watch(events: RomEvents): boolean {
    const { machine } = this;
    const mos = MOS_REVISIONS[machine.roms.os.revision ?? ""];
    const basic = BASIC_REVISIONS[machine.roms.basic.revision ?? ""];
    if (mos === undefined || basic === undefined) return false;
    this.watcher = new Watcher(machine, this.cpu, { ...mos, basic }, events);
    return true;
  }

  chordsFor(code: number): Chord[] | undefined {
    const status = this.machine.peek(this.mosVariables.keyboardStatus);
    return this.typing.chordsFor(code, { caps: !(status & CAPS_LOCK_OFF), shift: !(status & SHIFT_LOCK_OFF) });
  }

  keepsInLine(code: number): boolean {
    return code >= " ".charCodeAt(0);
  }

  editLine(): number[] {
    return this.watcher?.editLine() ?? [];
  }

  commandsFor(file: TapeFile | undefined, isAlone = false): LoadCommands {
    if (this.discs === undefined) return tapeCommands(file);
    const { spec, media } = this.machine;
    const hasDisc = spec.slots.some(({ id, kind }) => kind === "disc" && id in media);
    return tapeCommandsWithDfs(file, hasDisc && isAlone);
  }

  program(): Uint8Array {
    const origin = this.programOrigin();
    const top = Math.min(wordAt(this.machine, TOP), RAM_END);
    return Uint8Array.from(bytesAt(this.machine, origin, Math.max(0, top - origin)));
  }

  programOrigin(): number {
    return this.machine.peek(PAGE_NUMBER) << 8;
  }

  install(program: Uint8Array): void {
    const { machine } = this;
    const origin = this.programOrigin();
    const room = wordAt(machine, HIMEM) - origin;
    if (program.length > room) {
      throw new InputError(
        `the program takes ${program.length} bytes, and the ${machine.spec.name} has ${room} free; shorten it`,
      );
    }
    program.forEach((byte, index) => machine.poke(origin + index, byte));
    const top = origin + program.length;
    for (const pointer of [TOP, LOMEM, VARTOP]) {
      machine.poke(pointer, top & 0xff);
      machine.poke(pointer + 1, top >> 8);
    }
  }

  /** BASIC keeps no line number. It finds one when it must, as this does, from its place in the text. */
  currentLine(): number | undefined {
    const { machine } = this;
    const place = wordAt(machine, TEXT_POINTER);
    let line = this.programOrigin();
    while (line <= place && place < RAM_END && (machine.peek(line + 1) & END_MARK) === 0) {
      const next = line + Math.max(machine.peek(line + 3), LINE_HEADER);
      if (place <= next) return (machine.peek(line + 1) << 8) | machine.peek(line + 2);
      line = next;
    }
    return undefined;
  }

  variables(): Variable[] {
    return readVariables(this.machine);
  }
}
