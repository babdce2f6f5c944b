// An owner's way to a machine's ROMs: lines that SAVE them to cassette, and finding them again on the recording.

import type { TapeFile } from "../tapes/cassette/encodings/encoding.ts";
import { joinBytes } from "../tapes/common/bytes.ts";
import { configOf, modelOf, type Target } from "../tapes/common/config.ts";
import { imagesIn, withoutRepeats } from "./recognise.ts";
import type { RomImage } from "./rom-set.ts";

/**
 * Reading the I/O pages that lie over the OS would upset the chips, so the rest is copied to RAM and saved from there.
 * The copy ends short of &6000, under which the Electron's BASIC keeps its stack.
 */
const ACORN = [
  "*TAPE",
  "*SAVE BASIC 8000+4000",
  "FOR I%=0 TO &3BFF:I%?&1E00=I%?&C000:NEXT",
  "FOR I%=&3F00 TO &3FFF:I%?&1E00=I%?&C000:NEXT",
  "*SAVE OS 1E00+4000",
];

/** &DBC says which bank holds the filing system, and the OS reads a byte of any bank at &FFB9. */
const DFS = ["Y%=?&DBC", "FOR I%=0 TO &3FFF:!&F6=I%+&8000:I%?&1E00=USR &FFB9:NEXT", "*TAPE", "*SAVE DFS 1E00+4000"];

/** The KERNAL saves nothing from above 32767, and there may be only 3K of RAM, so they go in ten parts. */
const VIC20 = [
  "10 POKE 56,20:CLR:FOR B=0 TO 9",
  "20 A=49152+B*2048:IF B>7 THEN A=A-32768",
  "30 FOR I=0 TO 2047:POKE 5120+I,PEEK(A+I):NEXT",
  '40 SYS 57809"ROM",1,1:POKE 251,0:POKE 252,20',
  "50 POKE 780,251:POKE 781,0:POKE 782,28:SYS 65496:NEXT",
  "RUN",
];

const DRAGON = ['CSAVEM "ROM",&H8000,&HBFFF,0'];

/** The machine code makes a PIA line an output, pages the second ROM in with it, copies that to RAM and pages it out. */
const DRAGON_64 = [
  "10 CLEAR 200,&H2EFF",
  '20 A$="1A508EFF22A60184FBA701E684CA04E7848A04A701A68484FBA784"',
  '30 A$=A$+"CE8000108E3000E6C0E7A01183C00026F68A04A7841CAF39"',
  '40 FOR I=0 TO 50:POKE &H2F00+I,VAL("&H"+MID$(A$,2*I+1,2)):NEXT',
  '50 EXEC &H2F00:CSAVEM "ROM64",&H3000,&H6FFF,0',
  `60 ${DRAGON[0]}`,
  "RUN",
];

/** In +2 BASIC. The machine code pages the editor's ROM in, copies it to RAM and pages it out. */
const PLUS_2 = [
  "10 CLEAR 32767: FOR I=32768 TO 32797: READ B: POKE I,B: NEXT I",
  "20 DATA 243,1,253,127,58,92,91,245,230,239,237,121,197,33,0,0",
  "30 DATA 17,0,129,1,0,64,237,176,193,241,237,121,251,201",
  '40 RANDOMIZE USR 32768: SAVE "ROM0" CODE 33024,16384',
  '50 SAVE "ROM1" CODE 0,16384',
  "RUN",
];

/** An image is one file, or two or four of the VIC-20's parts. */
const RUN_LENGTHS = [1, 2, 4];
const SMALLEST_PART = 0x800;

/** What to type at the prompt of a machine that has just been switched on. Empty where Typein supplies the ROMs. */
export function linesToSaveRoms(target: Target): readonly string[] {
  const { machine, options } = configOf(target);
  switch (machine) {
    case "spectrum":
      return modelOf(target) === "plus2" ? PLUS_2 : [];
    case "bbc":
    case "electron":
      return options.disc === "dfs" ? [...DFS, ...ACORN.slice(1)] : ACORN;
    case "vic20":
      return VIC20;
    case "dragon":
      return modelOf(target) === "64" ? DRAGON_64 : DRAGON;
  }
}

/** The images that we know among a tape's files, whole or in parts. A damaged copy fails its checksum, and is not found. */
export function romsOnTape(files: readonly TapeFile[]): RomImage[] {
  const parts = files.filter(({ kind }) => kind === "code").map(({ data }) => data);
  const runs = parts.flatMap((_, first) => RUN_LENGTHS.map((length) => parts.slice(first, first + length)));
  const candidates = runs.filter((run) => run.every(({ length }) => length > 0 && length % SMALLEST_PART === 0));
  return withoutRepeats(candidates.flatMap((run) => imagesIn(joinBytes(run))));
}
