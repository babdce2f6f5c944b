import { textOf } from "../../common/bytes.ts";
import type { MachineId } from "../../common/machine-id.ts";
import { C64_BASIC_START } from "./commodore.ts";
import type { TapeFile } from "./encoding.ts";

// Several machines share each encoding, and some of them we lack. Only the files can tell them apart.

interface Clues {
  /** How strongly a file speaks for this machine, against the others in its encoding. */
  evidence?(file: TapeFile): number;
  /** The machine that a tape is really for, judged by its first file, if that is one we lack. */
  foreignMachine?(file: TapeFile): string | undefined;
}

export const CLUES: Record<MachineId, Clues> = {
  spectrum: {},
  // The Electron has no slow speed.
  bbc: { evidence: (file) => (file.baud === 300 ? 1000 : countAll(file, BBC_SIGNS)) },
  electron: { evidence: (file) => countAll(file, ELECTRON_SIGNS) },
  vic20: { foreignMachine: ({ loadAddress }) => OTHER_COMMODORES.get(loadAddress) },
  dragon: {},
};

/** Where their BASICs start, or the C64's favourite place for machine code, where a VIC-20 has its ROM. */
const OTHER_COMMODORES = new Map<number | undefined, string>([
  [C64_BASIC_START, "a Commodore 64"],
  [0xc000, "a Commodore 64"],
  [0x1c01, "a Commodore 128"],
]);

const BBC_SIGNS = [
  /BBC/g,
  // MODE 7, which the Electron lacks.
  /\xeb ?7/g,
  // The video ULA and the VIAs, in BASIC and in a 6502 load or store.
  /&FE[246][0-9A-F]/g,
  /[\x8c-\x8e\xac-\xae][ !@-O`-o]\xfe/g,
];
const ELECTRON_SIGNS = [
  /ELECTRON/gi,
  // The ULA's registers for paging, the counter and the mode, likewise.
  /&FE0[5-7]/g,
  // eslint-disable-next-line no-control-regex
  /[\x8c-\x8e\xac-\xae][\x05-\x07]\xfe/g,
];

function countAll({ data }: TapeFile, signs: readonly RegExp[]): number {
  const text = textOf(data);
  return signs.reduce((total, sign) => total + (text.match(sign)?.length ?? 0), 0);
}
