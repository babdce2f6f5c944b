import type { RomEvents } from "../operator/basic-rom.ts";
import { EDITOR_ROM } from "./memory-map.ts";
import type { Spectrum } from "./spectrum.ts";
import { FLAGS, NEW_KEY, word } from "./system-variables.ts";
import { noteReport, textAt, watcherOf } from "./watch.ts";

/** The places in the 128K's ROM 0 that differ between revisions. */
export interface EditorLandmarks {
  /** Two loops that wait for a key, each of two instructions. */
  readonly waitForKey: number;
  readonly waitAfterReport: number;
  readonly mainMenu: number;
  /** PLAY has its strings, and is about to sound them. */
  readonly play: number;
}

const LANDMARKS: Readonly<Record<string, EditorLandmarks | undefined>> = {
  "sinclair-128-0": { waitForKey: 0x3683, waitAfterReport: 0x25e3, mainMenu: 0x2754, play: 0x0985 },
  "amstrad-plus2-0": { waitForKey: 0x36a9, waitAfterReport: 0x2602, mainMenu: 0x2770, play: 0x09a4 },
};

/** The frame interrupt has scanned the keys. HL and then its return address are on the stack. */
const END_OF_INTERRUPT = 0x0048;
/** A report is about to be printed, with its number in A. */
const REPORT = 0x034e;
/** The reports that only 128 BASIC has, and the table of their texts' addresses. */
const [FIRST_NEW_REPORT, NEW_REPORTS, NEW_REPORT_TEXTS] = [0x1d, 16, 0x046c];

export function editorLandmarksOf({ roms, spec }: Spectrum): EditorLandmarks | undefined {
  return LANDMARKS[roms[spec.sockets[0].role].revision ?? ""];
}

/** What 128 BASIC does for itself, without calling the 48K's routines. */
export function watchEditorRom(spectrum: Spectrum, landmarks: EditorLandmarks, events: RomEvents): void {
  const { cpu, memory } = spectrum;
  const watch = watcherOf(spectrum, 0);
  const waitingLoops = [landmarks.waitForKey, landmarks.waitAfterReport].flatMap((loop) => [loop, loop + 2]);
  // The loops turn thousands of times in a frame, and only the interrupt can end them.
  watch(END_OF_INTERRUPT, () => {
    if (!waitingLoops.includes(word(memory, cpu.sp + 2))) return;
    if (memory[FLAGS] & NEW_KEY) events.tookKey();
    else events.wantsKey("command", 0);
  });
  watch(landmarks.play, events.acted);
  watch(REPORT, () => {
    const editorRom = memory.subarray(EDITOR_ROM);
    const index = cpu.a - FIRST_NEW_REPORT;
    const isNew = index >= 0 && index < NEW_REPORTS;
    noteReport(
      memory,
      cpu.a,
      events,
      isNew ? textAt(editorRom, word(editorRom, NEW_REPORT_TEXTS + 2 * index)) : undefined,
    );
  });
}
