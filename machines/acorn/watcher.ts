import { STACK_PAGE } from "../../cores/mos6502/control.ts";
import type { Mos6502 } from "../../cores/mos6502/mos6502.ts";
import type { State } from "../../cores/state.ts";
import { KEYWORD_OF_TOKEN } from "../../tapes/basic/bbc/keywords.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { Machine } from "../machine.ts";
import type { RomEvents } from "../operator/basic-rom.ts";
import { bytesAt, bytesToZero, wordAt } from "./memory.ts";
import {
  type BasicCode,
  COMMAND_BUFFER,
  ERROR_HANDLER,
  ERROR_LINE,
  ERROR_POINTER,
  type MosCode,
  type MosVariables,
  OSBYTE,
  OSWORD,
  RAM_END,
  TEXT_POINTER,
} from "./rom-map.ts";

const LINE_FEED = 10;
/** Line feed, CLS, MODE, home and TAB(x,y). */
const CURSOR_JUMPS = [LINE_FEED, 12, 22, 30, 31];
const BELL = 7;

const OSBYTE_INKEY = 0x81;
const OSWORD_READ_CLOCK = 1;
const OSWORD_SOUND = 7;
const TIMED = 0x40;
/** In centiseconds. An INKEY with longer to go is a pause that will end by itself, and not a program standing idle. */
const LONGEST_IDLE_POLL = 50;
const ESCAPE_ERROR = 17;

export interface RomAddresses {
  readonly code: MosCode;
  readonly variables: MosVariables;
  readonly basic: BasicCode;
}

/** Tells the operator what the MOS and BASIC are doing. Why they do it is read from the stack, so it is never stale. */
export class Watcher {
  private readonly machine: Machine;
  private readonly cpu: Mos6502;
  private readonly rom: RomAddresses;
  private readonly events: RomEvents;
  /** How much of a command had been typed when the editor last asked for a key. */
  private commandLength = 0;
  /** BASIC is printing the report with which a program ends. */
  private reporting = false;

  constructor(machine: Machine, cpu: Mos6502, rom: RomAddresses, events: RomEvents) {
    this.machine = machine;
    this.cpu = cpu;
    this.rom = rom;
    this.events = events;
    const { watchpoints } = machine;
    const { code, basic } = rom;
    watchpoints.add(code.vdu, () => this.print(cpu.a));
    watchpoints.add(code.noKeyYet, () => this.wantKey());
    watchpoints.add(code.takeKey, () => events.tookKey());
    watchpoints.add(code.search, () => events.wantsDeck("load"));
    watchpoints.add(OSBYTE, () => {
      // A negative INKEY looks at one key, and does not come through the buffer.
      if (cpu.a === OSBYTE_INKEY && cpu.y >= 0x80) events.wantsKey("poll", this.site);
    });
    watchpoints.add(OSWORD, () => {
      if (cpu.a === OSWORD_READ_CLOCK || cpu.a === OSWORD_SOUND) events.acted();
    });
    const watchBasic = (address: number, watcher: () => void): unknown => watchpoints.add(address, watcher, "basic");
    watchBasic(basic.promptCall, () => {
      this.reporting = false;
      this.commandLength = 0;
    });
    watchBasic(basic.handleError, () => this.handleError());
    watchBasic(basic.badProgram, () => this.report("Bad program", null));
    if (basic.reportStop !== undefined) watchBasic(basic.reportStop, () => (this.reporting = true));
  }

  editLine(): number[] {
    return this.isInside(this.rom.basic.promptCall) ? bytesAt(this.machine, COMMAND_BUFFER, this.commandLength) : [];
  }

  serialise(state: State): void {
    this.commandLength = state.u8("commandLength", this.commandLength);
    this.reporting = state.bool("reporting", this.reporting);
  }

  private get site(): number {
    return wordAt(this.machine, TEXT_POINTER);
  }

  /** Whether the JSR at this address has yet to return. */
  private isInside(call: number): boolean {
    const low = (call + 2) & 0xff;
    for (let at = STACK_PAGE + this.cpu.s + 1; at < STACK_PAGE + 0xff; at++) {
      if (this.machine.peek(at) === low && wordAt(this.machine, at) === call + 2) return true;
    }
    return false;
  }

  private print(code: number): void {
    const { basic, variables } = this.rom;
    if (this.reporting || this.machine.peek(variables.vduQueue) !== 0 || this.isInside(basic.promptCall)) return;
    // Of what is typed at an INPUT, only the new line counts.
    if (code !== LINE_FEED && this.isInside(basic.readLineCall)) return;
    const text = CURSOR_JUMPS.includes(code) ? "\n" : DIALECTS.bbc.characterOf(code);
    if (text !== "") this.events.printed(text);
    else if (code === BELL) this.events.acted();
  }

  private wantKey(): void {
    const { machine, events, site } = this;
    const { code, basic, variables } = this.rom;
    if (machine.peek(variables.waitIsTimed) & TIMED) {
      const [low, high] = variables.waitLeft;
      if (machine.peek(low) + 0x100 * machine.peek(high) > LONGEST_IDLE_POLL) events.acted();
      events.wantsKey("poll", site);
    } else if (this.isInside(basic.promptCall)) {
      this.commandLength = machine.peek(STACK_PAGE + this.cpu.s + 1);
      events.wantsKey("command", site);
    } else if (this.isInside(code.recordCall)) {
      events.wantsDeck("save");
      events.wantsKey("continue", site);
    } else {
      events.wantsKey("input", site);
    }
  }

  /** The handler of last resort is a line of BASIC in the ROM. */
  private handleError(): void {
    const { machine } = this;
    if (wordAt(machine, ERROR_HANDLER) < RAM_END) return;
    const error = wordAt(machine, ERROR_POINTER);
    const message = bytesToZero(machine, error + 1)
      .map((code) => KEYWORD_OF_TOKEN.get(code)?.name ?? DIALECTS.bbc.characterOf(code))
      .join("");
    const isCommand = this.site >> 8 === COMMAND_BUFFER >> 8;
    if (machine.peek(error) === ESCAPE_ERROR || message === "STOP") this.reporting = true;
    else this.report(message, isCommand ? null : wordAt(machine, ERROR_LINE));
  }

  private report(message: string, line: number | null): void {
    this.reporting = true;
    this.events.failed({ message, line });
  }
}
