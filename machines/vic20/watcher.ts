import type { RomEvents } from "../operator/basic-rom.ts";
import { contains } from "./memory.ts";
import type { Span } from "./ram-cartridges.ts";
import { type BasicMap, type KernalMap, RAM } from "./rom-map.ts";
import { characterIn, showsBothCases } from "./screen-text.ts";
import type { Vic20 } from "./vic20.ts";

const STACK = 0x100;
/** On entry to an interrupt in the editor's loop, how deep the return from the routine that reads a line lies. */
const LINE_READER_RETURN = 9;
/** A cartridge that takes over the input vector, as the Super Expander does, puts up to this much more on the stack. */
const DEEPEST_WEDGE = 16;
const SOUND_REGISTERS: Span = { start: 0x900a, end: 0x900f };
/** The STOP key during a tape operation is reported as an error with this number. */
const BREAK_ERROR = 30;
const LONGEST_MESSAGE = 32;

/** RETURN with and without SHIFT, HOME, CLR, and the cursor up and down. */
const NEW_LINES = [0x0d, 0x8d, 0x13, 0x93, 0x91, 0x11];
/** It is what BASIC prints for TAB, for a comma, and after a number. */
const CURSOR_RIGHT = 0x1d;

/** Sets the watchpoints through which the operator follows the ROMs. */
export function watchRoms(machine: Vic20, kernal: KernalMap, map: BasicMap, events: RomEvents): void {
  const { basic, cpu, watchpoints } = machine;
  const stacked = (depth: number): number => basic.word(STACK + cpu.s + 1 + depth);
  const noKeyQueued = (): boolean => machine.peek(RAM.NDX) === 0;

  const readsCommand = (): boolean => {
    const deepest = LINE_READER_RETURN + (basic.atPrompt ? DEEPEST_WEDGE : 0);
    for (let depth = LINE_READER_RETURN; depth <= deepest; depth++) {
      if (stacked(depth) === map.commandReturn) return true;
    }
    return false;
  };

  // The waiting loops turn too fast to watch. Keys are scanned in the interrupt, so that is as early as one can count.
  watchpoints.watchInterrupts((pc) => {
    if (cpu.pc !== kernal.irqEntry) return;
    if (isWithin(kernal.keyWait, pc) && noKeyQueued()) {
      events.wantsKey(readsCommand() ? "command" : "input", 0);
    } else if (isWithin(map.waitLoop, pc) && noKeyQueued() && basic.word(RAM.LINNUM) === RAM.NDX) {
      events.wantsKey("input", 0);
    }
  });
  watchpoints.add(kernal.keyPoll, () => {
    if (noKeyQueued()) events.wantsKey("poll", basic.word(RAM.OLDTXT));
  });
  watchpoints.add(kernal.keyQueued, () => events.tookKey());
  watchpoints.add(kernal.deckWait, () => {
    const called = basic.word(stacked(0) - 1);
    events.wantsDeck(called === kernal.askForRecord ? "save" : "load");
  });

  for (const address of [kernal.coldStart, kernal.banner, kernal.loaded, map.error, map.report, map.ready]) {
    watchpoints.add(address, () => (basic.atPrompt = true));
  }
  watchpoints.add(map.directCommand, () => (basic.atPrompt = false));
  watchpoints.add(kernal.screenOutput, () => {
    if (basic.atPrompt || kernal.echoReturns.includes(stacked(0))) return;
    const text = textOf(machine, cpu.a);
    if (text !== "") events.printed(text);
  });
  watchpoints.add(map.error, () => {
    if (cpu.x === BREAK_ERROR) return;
    const message = messageAt(machine, basic.word(map.errorMessages + 2 * (cpu.x - 1)));
    events.failed({ message: `${message} ERROR`, line: basic.lineInHand() ?? null });
  });

  watchpoints.add(map.clockRead, () => events.acted());
  watchpoints.add(map.poke, () => {
    if (contains(SOUND_REGISTERS, basic.word(RAM.LINNUM))) events.acted();
  });
}

function isWithin(span: readonly number[], address: number): boolean {
  return address >= span[0] && address <= span[1];
}

function textOf({ vic }: Vic20, code: number): string {
  if (NEW_LINES.includes(code)) return "\n";
  return code === CURSOR_RIGHT ? " " : characterIn(showsBothCases(vic), code);
}

/** A message's last letter has its top bit set. */
function messageAt(machine: Vic20, address: number): string {
  let message = "";
  for (let code = 0; code < 0x80 && message.length < LONGEST_MESSAGE;) {
    code = machine.peek((address + message.length) & 0xffff);
    message += String.fromCharCode(code & 0x7f);
  }
  return message;
}
