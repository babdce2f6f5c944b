// The files that make a disc start by itself: a !BOOT of commands, and a menu.

import { BBC_BASIC } from "../basic/bbc/dialect.ts";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { bytesOf } from "../common/bytes.ts";
import { BOOT_FILE } from "./dfs-catalogue.ts";

export const MENU_FILE = "!MENU";

export interface MenuItem {
  readonly file: TapeFile;
  readonly drive: number;
  /** Its name on the disc. */
  readonly path: string;
}

const PAGE_WITH_DFS = 0x1900;
const HIMEM_OF_MODE = [0x3000, 0x3000, 0x3000, 0x4000, 0x5800, 0x5800, 0x6000, 0x7c00];
const ROOM_FOR_VARIABLES = 0x1000;
const USES_FILES = /CHAIN|OPEN(IN|OUT|UP)|LOAD|SAVE|\*\s*(RUN|EXEC|SPOOL|CAT|DIR|DRIVE|[LRS]?\.|\/)/;

/** Whether a program can be loaded at all above DFS's workspace. */
export function fitsAboveDfs({ data }: TapeFile): boolean {
  return PAGE_WITH_DFS + data.length <= HIMEM_OF_MODE[7];
}

/** DFS takes 2.75K that a program written for tape may need. One that uses files needs DFS more. */
function needsMemoryOfDfs({ data }: TapeFile): boolean {
  const listing = BBC_BASIC.list(data).replace(/"[^"\n]*"|REM.*/g, "");
  const modes = [...listing.matchAll(/MODE *([0-7](?!\d))?/g)].map(([, mode = "0"]) => Number(mode));
  const spare = Math.min(...[7, ...modes].map((mode) => HIMEM_OF_MODE[mode])) - PAGE_WITH_DFS - data.length;
  if (spare < 0) return true;
  return (spare < ROOM_FOR_VARIABLES || listing.includes("DIM")) && !USES_FILES.test(listing);
}

/**
 * Commands that load a program, switch DFS off, and move the program down to where a tape would have put it. It may
 * lie over the screen for a while, so printing is stopped and BASIC's stack is put out of its way.
 */
export function moveDownCommands(path: string, length: number | string): string[] {
  const move = `FORI%=0TO${length}STEP4:I%!&E00=I%!&1100:NEXT:I%=0`;
  return ["VDU21:HIMEM=&8000", `*LOAD ${path} 1100`, "*TAPE", move, "PAGE=&E00:END", "VDU6:MODE7"];
}

/** They go by way of f0, and so wait until !BOOT is closed, since its buffer is overwritten. */
const moveDownKey = (path: string, length: string): string =>
  `KEY0 ${[...moveDownCommands(path, length), "RUN", ""].join("|M")}`;
const PRESS_F0 = "*FX138,0,128";

function bootFileOf(commands: readonly string[]): TapeFile {
  return { name: BOOT_FILE, kind: "text", data: bytesOf(["*BASIC", ...commands, ""].join("\r")) };
}

/** A !BOOT that starts one file. */
export function bootFileFor({ file, path }: MenuItem): TapeFile {
  if (file.kind === "text") return bootFileOf([`*EXEC ${path}`]);
  if (file.kind !== "basic") return bootFileOf([`*RUN ${path}`]);
  if (!needsMemoryOfDfs(file)) return bootFileOf([`CHAIN "${path}"`]);
  return bootFileOf([`*${moveDownKey(path, String(file.data.length))}`, PRESS_F0]);
}

/** A !BOOT, and the menu that it starts: three columns of twenty. */
export function menuFilesFor(title: string, items: readonly MenuItem[]): TapeFile[] {
  const quoted = (text: string): string => `"${text.replace(/[^ -~]|["{}\\]/g, "")}"`;
  const lines = [
    `MODE 7:N%=${items.length}:DIM C% 255`,
    `PRINT CHR$131;${quoted(title)}`,
    "FOR I%=0 TO N%-1:READ T$,F$,D%,L%",
    'PRINT TAB(I% DIV 20*13,I% MOD 20+2);RIGHT$(" "+STR$(I%+1),2);CHR$134;T$;CHR$135;',
    "NEXT",
    'REPEAT PRINT TAB(0,23);SPC 39;:INPUT TAB(0,23)"Which number? "K%:UNTIL K%>0 AND K%<=N%',
    "RESTORE:FOR I%=1 TO K%:READ T$,F$,D%,L%:NEXT",
    'CLS:PROCos("DRIVE "+STR$D%):IF L%=0 THEN CHAIN F$',
    `PROCos("${moveDownKey('"+F$+"', '"+STR$L%+"')}")`,
    PRESS_F0,
    "END",
    "DEF PROCos(C$):$C%=C$:X%=C%:Y%=C% DIV 256:CALL &FFF7:ENDPROC",
    ...items.map(({ file, drive, path }) => {
      const lengthToMove = needsMemoryOfDfs(file) ? file.data.length : 0;
      return `DATA ${quoted(file.name.slice(0, 9))},${quoted(path)},${drive},${lengthToMove}`;
    }),
  ];
  const data = BBC_BASIC.tokenise(lines.map((line, index) => `${10 * (index + 1)} ${line}`).join("\n"));
  return [bootFileOf([`CHAIN "${MENU_FILE}"`]), { name: MENU_FILE, kind: "basic", data }];
}
