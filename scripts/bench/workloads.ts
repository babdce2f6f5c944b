import { InputError } from "../../tapes/common/input-error.ts";
import { MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";

export const WORKLOADS = ["standard", "graphics"] as const;
export type Workload = (typeof WORKLOADS)[number];

interface Listings extends Record<Workload, string> {
  /** Whether a MODE statement can go before them. */
  readonly hasModes?: boolean;
}

const standardLoop = (home: string): string => `10 FOR I=1 TO 1000:LET A=SQR(I)*I:PRINT ${home}I:NEXT I:GOTO 10\n`;

/** The graphics workloads keep writing to the screen, change its colours in mid-frame, scroll it and make a noise. */
const ACORN: Listings = {
  hasModes: true,
  standard: standardLoop("TAB(0,0);"),
  graphics: `10 MODE 2
20 GCOL 3,RND(7):PLOT 85,RND(1279),RND(1023)
30 VDU 19,RND(7),RND(7);0;:SOUND 17,-9,RND(200),4
40 PRINT TAB(0,31);"SCROLL":GOTO 20
`,
};

const LISTINGS: Readonly<Record<MachineId, Listings>> = {
  spectrum: {
    standard: standardLoop("AT 0,0;"),
    graphics: `10 FOR I=0 TO 175 STEP 5:BORDER I/25:PLOT 0,I:DRAW INK I/25;OVER 1;255,175-2*I:BEEP .01,I/5
20 POKE 23692,9:PRINT AT 21,0;PAPER I/25;"SCROLL"'':NEXT I:GOTO 10
`,
  },
  bbc: ACORN,
  electron: ACORN,
  vic20: {
    standard: standardLoop("CHR$(19);"),
    graphics: `10 POKE 36878,9:FOR I=0 TO 127:POKE 36879,I+8:POKE 36876,128+I:POKE 646,I AND 15
20 PRINT "SCROLL";CHR$(96+(I AND 31));CHR$(18);"SCROLL";I:NEXT I:GOTO 10
`,
  },
  dragon: {
    standard: standardLoop("@0,"),
    graphics: `10 PMODE 3,1:FOR I=0 TO 170 STEP 10:SCREEN 1,I/10 AND 1:COLOR RND(4)
20 LINE(I,I)-(RND(255),I+20),PSET,BF:PLAY "T255C":NEXT I:GOTO 10
`,
  },
};

export function listingFor(machine: MachineId, workload: Workload, mode?: number): string {
  const listings = LISTINGS[machine];
  if (mode === undefined) return listings[workload];
  if (!listings.hasModes) throw new InputError(`the ${MACHINE_NAMES[machine]} has no MODE; leave out --mode`);
  return `5 MODE ${mode}\n${listings[workload].replace(/^10 MODE.*\n/, "")}`;
}
