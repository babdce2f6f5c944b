import type { Rom } from "../../roms-loader/rom-set.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { KeyRequest, RomEvents } from "../operator/basic-rom.ts";
import { CARTRIDGE } from "./specs.ts";
import type { Spectrum } from "./spectrum.ts";
import {
  CH_ADD,
  ENTER,
  ERR_NR,
  FLAGS,
  FLAGX,
  FRAMES,
  IN_128_MODE,
  INPUT_MODE,
  LAST_LINE,
  NEW_KEY,
  PPC,
  T_ADDR,
  word,
} from "./system-variables.ts";
import { has128K } from "./timing.ts";

/** The places in a ROM that the operator watches. */
interface Landmarks {
  /** The screen's output routine, with a code in A. The parameters of control codes go elsewhere. */
  readonly printOut: number;
  /** About to print a character of a message or a keyword, at DE. */
  readonly printFromTable: number;
  readonly keywordsEnd: number;
  /** The keyboard channel has redrawn the edit line, and looks for a new key. */
  readonly keyInput: number;
  /** Return addresses that show who wants that key: the routine that waits for one, and its caller the editor. */
  readonly inWaitKey: number;
  readonly inEditor: number;
  /** INKEY$ is about to scan the matrix. */
  readonly inkey: number;
  /** PAUSE's loop, with the frames left in BC. */
  readonly pause: number;
  readonly beeper: number;
  /** PEEK, with the address in BC. */
  readonly peek: number;
  readonly loadBytes: number;
  readonly saveBytes: number;
  /** While SAVE, LOAD, VERIFY or MERGE runs, T_ADDR is this plus 0 to 3. */
  readonly tapeCommands: number;
  /** A program or a command has ended, and its report is due. */
  readonly report: number;
  readonly reportTexts: number;
}

const SINCLAIR: Landmarks = {
  printOut: 0x09f4,
  printFromTable: 0x0c22,
  keywordsEnd: 0x0205,
  keyInput: 0x10af,
  inWaitKey: 0x15e1,
  inEditor: 0x0f3b,
  inkey: 0x2646,
  pause: 0x1f3d,
  beeper: 0x03b5,
  peek: 0x34af,
  loadBytes: 0x0556,
  saveBytes: 0x04c2,
  tapeCommands: 0x1a00,
  report: 0x1303,
  reportTexts: 0x1391,
};

/** The 128K's and the +2's BASIC is the 48K's, patched in place. */
const LANDMARKS: Readonly<Record<string, Landmarks | undefined>> = {
  "sinclair-1982": SINCLAIR,
  "sinclair-128-1": SINCLAIR,
  "amstrad-plus2-1": SINCLAIR,
};

const AT = 0x16;
const FIRST_KEYWORD = 0xa5;
/** On the 128K, SPECTRUM and PLAY: the first one's code, and where their letters are. */
const [FIRST_128_KEYWORD, NEW_KEYWORDS] = [0xa3, 0x3bd2];
/** As `tapeCommands`, in 128 BASIC. */
const EDITOR_TAPE_COMMANDS = 0x1700;
const ROM_SIZE = 0x4000;
/** OK, STOP statement, BREAK - CONT repeats, STOP in INPUT, and BREAK into program. */
const HARMLESS_REPORTS = [0, 9, 13, 17, 21];
const REPORTS = 28;

/** Sets a watchpoint in one of the machine's ROMs. */
export type Watch = (address: number, watcher: () => void) => void;

export function watcherOf({ spec, watchpoints }: Spectrum, socket: number): Watch {
  const bank = spec.sockets.length > 1 ? spec.sockets.at(socket)?.role : undefined;
  return (address, watcher) => void watchpoints.add(address, watcher, bank);
}

/** The ROM that holds Sinclair BASIC, unless a cartridge hides it. */
export function basicRomOf({ media, roms, spec: { sockets } }: Spectrum): Rom | undefined {
  return CARTRIDGE in media ? undefined : roms[sockets[sockets.length - 1].role];
}

export function knowsBasicRom(spectrum: Spectrum): boolean {
  return (basicRomOf(spectrum)?.revision ?? "") in LANDMARKS;
}

/** False if the ROM's revision is not known. */
export function watchRom(spectrum: Spectrum, events: RomEvents): boolean {
  const landmarks = LANDMARKS[basicRomOf(spectrum)?.revision ?? ""];
  if (landmarks === undefined) return false;
  const { cpu, memory } = spectrum;
  const watch = watcherOf(spectrum, -1);
  watchPrinting(spectrum, watch, landmarks, events);
  watchKeys(spectrum, watch, landmarks, events);
  watch(landmarks.beeper, events.acted);
  watch(landmarks.peek, () => {
    if (cpu.bc >= FRAMES && cpu.bc <= FRAMES + 2) events.acted();
  });
  watch(landmarks.loadBytes, () => events.wantsDeck("load"));
  watch(landmarks.saveBytes, () => events.wantsDeck("save"));
  watch(landmarks.report, () => noteReport(memory, (memory[ERR_NR] + 1) & 0xff, events));
  return true;
}

/** `message` is for a report that the 48K does not have. */
export function noteReport(memory: Uint8Array, report: number, events: RomEvents, message?: string): void {
  if (HARMLESS_REPORTS.includes(report)) return;
  // One byte with its top bit set comes before the first text.
  message ??= report < REPORTS ? textAt(memory, SINCLAIR.reportTexts, report + 1) : `Report ${report}`;
  events.failed({ message, line: programLine(memory) ?? null });
}

/** The line that BASIC is on, or was last on. */
export function programLine(memory: Uint8Array): number | undefined {
  return word(memory, PPC) <= LAST_LINE ? word(memory, PPC) : undefined;
}

function watchPrinting(
  { basic, cpu, memory, spec }: Spectrum,
  watch: Watch,
  landmarks: Landmarks,
  events: RomEvents,
): void {
  const is128K = has128K(spec.chosen.model);
  const isTapeCommand = (entry: number): boolean =>
    entry === landmarks.tapeCommands || (is128K && entry === EDITOR_TAPE_COMMANDS);
  watch(landmarks.printFromTable, () => {
    basic.inMessage = cpu.de >= landmarks.keywordsEnd && !(is128K && cpu.de >= NEW_KEYWORDS && cpu.de < ROM_SIZE);
  });
  watch(landmarks.printOut, () => {
    const romIsSpeaking = basic.inMessage || isTapeCommand(word(memory, T_ADDR) & ~3);
    basic.inMessage = false;
    // A keyword comes back through here letter by letter.
    const firstKeyword = is128K && memory[FLAGS] & IN_128_MODE ? FIRST_128_KEYWORD : FIRST_KEYWORD;
    if (romIsSpeaking || !basic.isRunning || cpu.a >= firstKeyword) return;
    const text = cpu.a === ENTER || cpu.a === AT ? "\n" : DIALECTS.spectrum.characterOf(cpu.a);
    if (text !== "") events.printed(text);
  });
}

function watchKeys({ cpu, memory }: Spectrum, watch: Watch, landmarks: Landmarks, events: RomEvents): void {
  const hasKey = (): boolean => (memory[FLAGS] & NEW_KEY) !== 0;
  const requestOnStack = (): KeyRequest => {
    const caller = word(memory, cpu.sp + 6);
    if (word(memory, cpu.sp + 4) !== landmarks.inWaitKey) return "poll";
    if (caller === landmarks.inEditor) return memory[FLAGX] & INPUT_MODE ? "input" : "command";
    return caller < ROM_SIZE ? "continue" : "input";
  };
  watch(landmarks.keyInput, () => (hasKey() ? events.tookKey() : events.wantsKey(requestOnStack(), 0)));
  watch(landmarks.inkey, () => events.wantsKey("poll", word(memory, CH_ADD)));
  watch(landmarks.pause, () => {
    if (cpu.bc === 0 && !hasKey()) events.wantsKey("input", word(memory, CH_ADD));
  });
}

/** One of a table of texts, each of which ends in a character with its top bit set. */
export function textAt(memory: Uint8Array, table: number, index = 0): string {
  let text = "";
  for (let at = table, ended = 0; ended <= index; ended += memory[at++] >> 7) {
    if (ended === index) text += String.fromCharCode(memory[at] & 0x7f);
  }
  return text;
}
