import { DIALECTS } from "../../tapes/basic/dialects.ts";
import type { KeyRequest, RomEvents } from "../operator/basic-rom.ts";
import type { Spectrum } from "./spectrum.ts";
import {
  CH_ADD,
  ENTER,
  ERR_NR,
  FLAGS,
  FLAGX,
  FRAMES,
  INPUT_MODE,
  isRunning,
  LAST_LINE,
  NEW_KEY,
  PPC,
  T_ADDR,
  word,
} from "./system-variables.ts";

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

const LANDMARKS: Readonly<Record<string, Landmarks | undefined>> = {
  "sinclair-1982": {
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
  },
};

const AT = 0x16;
const FIRST_KEYWORD = 0xa5;
const ROM_SIZE = 0x4000;
/** OK, STOP statement, BREAK - CONT repeats, STOP in INPUT, and BREAK into program. */
const HARMLESS_REPORTS = [0, 9, 13, 17, 21];
const REPORTS = 28;

/** False if the ROM's revision is not known. */
export function watchRom(spectrum: Spectrum, events: RomEvents): boolean {
  const landmarks = LANDMARKS[spectrum.roms.system.revision ?? ""];
  if (landmarks === undefined) return false;
  const { cpu, memory, watchpoints } = spectrum;
  watchPrinting(spectrum, landmarks, events);
  watchKeys(spectrum, landmarks, events);
  watchpoints.add(landmarks.beeper, events.acted);
  watchpoints.add(landmarks.peek, () => {
    if (cpu.bc >= FRAMES && cpu.bc <= FRAMES + 2) events.acted();
  });
  watchpoints.add(landmarks.loadBytes, () => events.wantsDeck("load"));
  watchpoints.add(landmarks.saveBytes, () => events.wantsDeck("save"));
  watchpoints.add(landmarks.report, () => {
    const report = (memory[ERR_NR] + 1) & 0xff;
    if (HARMLESS_REPORTS.includes(report)) return;
    events.failed({ message: reportText(memory, landmarks.reportTexts, report), line: programLine(memory) ?? null });
  });
  return true;
}

/** The line that BASIC is on, or was last on. */
export function programLine(memory: Uint8Array): number | undefined {
  return word(memory, PPC) <= LAST_LINE ? word(memory, PPC) : undefined;
}

function watchPrinting({ basic, cpu, memory, watchpoints }: Spectrum, landmarks: Landmarks, events: RomEvents): void {
  watchpoints.add(landmarks.printFromTable, () => (basic.inMessage = cpu.de >= landmarks.keywordsEnd));
  watchpoints.add(landmarks.printOut, () => {
    const romIsSpeaking = basic.inMessage || (word(memory, T_ADDR) & ~3) === landmarks.tapeCommands;
    basic.inMessage = false;
    // A keyword comes back through here letter by letter.
    if (romIsSpeaking || !isRunning(memory) || cpu.a >= FIRST_KEYWORD) return;
    const text = cpu.a === ENTER || cpu.a === AT ? "\n" : DIALECTS.spectrum.characterOf(cpu.a);
    if (text !== "") events.printed(text);
  });
}

function watchKeys({ cpu, memory, watchpoints }: Spectrum, landmarks: Landmarks, events: RomEvents): void {
  const hasKey = (): boolean => (memory[FLAGS] & NEW_KEY) !== 0;
  const requestOnStack = (): KeyRequest => {
    const caller = word(memory, cpu.sp + 6);
    if (word(memory, cpu.sp + 4) !== landmarks.inWaitKey) return "poll";
    if (caller === landmarks.inEditor) return memory[FLAGX] & INPUT_MODE ? "input" : "command";
    return caller < ROM_SIZE ? "continue" : "input";
  };
  watchpoints.add(landmarks.keyInput, () => (hasKey() ? events.tookKey() : events.wantsKey(requestOnStack(), 0)));
  watchpoints.add(landmarks.inkey, () => events.wantsKey("poll", word(memory, CH_ADD)));
  watchpoints.add(landmarks.pause, () => {
    if (cpu.bc === 0 && !hasKey()) events.wantsKey("input", word(memory, CH_ADD));
  });
}

/** Each text in the table ends in a character with its top bit set, and one such byte comes before the first. */
function reportText(memory: Uint8Array, table: number, report: number): string {
  if (report >= REPORTS) return `Report ${report}`;
  let text = "";
  for (let at = table, ended = 0; ended <= report + 1; ended += memory[at++] >> 7) {
    if (ended === report + 1) text += String.fromCharCode(memory[at] & 0x7f);
  }
  return text;
}
