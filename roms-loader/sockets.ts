import { configOf, familyOf, type MachineConfig, modelOf, type Target } from "../tapes/common/config.ts";
import type { MachineId } from "../tapes/common/machine-id.ts";

/** A place for a ROM in a machine. */
export interface Socket {
  readonly role: string;
  readonly title: string;
  readonly size: number;
  /** What other emulators call the file. Only for telling people what to look for. */
  readonly usualNames: readonly string[];
  /** It lies at the top of a 6502's memory, so its reset vector points into it. */
  readonly holdsVectors?: boolean;
  /** Of the firmware that we know for this role, only this one will do, unless the user picks another. */
  readonly revision?: string;
  /** It also takes a chip of half the size. */
  readonly takesHalf?: boolean;
}

const K = 1024;
const BBC_BASIC: Socket = { role: "basic", title: "BBC BASIC", size: 16 * K, usualNames: ["basic2.rom", "basic.rom"] };

export const SOCKETS: Readonly<Record<MachineId, readonly Socket[]>> = {
  spectrum: [{ role: "system", title: "Sinclair BASIC", size: 16 * K, usualNames: ["48.rom", "spectrum.rom"] }],
  bbc: [
    { role: "os", title: "BBC operating system", size: 16 * K, usualNames: ["os12.rom", "os.rom"], holdsVectors: true },
    BBC_BASIC,
  ],
  electron: [
    {
      role: "os",
      title: "Electron operating system",
      size: 16 * K,
      usualNames: ["os100.rom", "os.rom"],
      holdsVectors: true,
    },
    BBC_BASIC,
  ],
  vic20: [
    {
      role: "kernal",
      title: "PAL KERNAL",
      size: 8 * K,
      usualNames: ["kernal.901486-07.bin", "kernal"],
      holdsVectors: true,
    },
    { role: "basic", title: "Commodore BASIC", size: 8 * K, usualNames: ["basic-901486-01.bin", "basic"] },
    { role: "chargen", title: "Character set", size: 4 * K, usualNames: ["chargen-901460-03.bin", "chargen"] },
  ],
  dragon: [{ role: "system", title: "Dragon 32 BASIC", size: 16 * K, usualNames: ["d32.rom", "dragon32.rom"] }],
};

/** The models whose sockets are not those of their family's usual one. */
const MODEL_SOCKETS: Readonly<Record<string, readonly Socket[] | undefined>> = {
  "spectrum 128k": [
    { role: "editor128", title: "128K editor, ROM 0", size: 16 * K, usualNames: ["128-0.rom"] },
    { role: "basic128", title: "128K BASIC, ROM 1", size: 16 * K, usualNames: ["128-1.rom"] },
  ],
  "spectrum plus2": [
    { role: "editorplus2", title: "+2 editor, ROM 0", size: 16 * K, usualNames: ["plus2-0.rom", "plus2.rom"] },
    { role: "basicplus2", title: "+2 BASIC, ROM 1", size: 16 * K, usualNames: ["plus2-1.rom", "plus2.rom"] },
  ],
  "vic20 ntsc": SOCKETS.vic20.with(0, {
    ...SOCKETS.vic20[0],
    title: "NTSC KERNAL",
    usualNames: ["kernal.901486-06.bin", "kernel-ntsc.bin"],
    revision: "901486-06",
  }),
  "dragon 64": [
    { role: "basic32k", title: "Dragon 64 BASIC, 32K mode", size: 16 * K, usualNames: ["d64_1.rom", "d64rom1.rom"] },
    { role: "basic64k", title: "Dragon 64 BASIC, 64K mode", size: 16 * K, usualNames: ["d64_2.rom", "d64rom2.rom"] },
  ],
  "dragon coco": [
    { role: "color", title: "Color BASIC", size: 8 * K, usualNames: ["bas12.rom", "bas13.rom"] },
    { role: "extended", title: "Extended Color BASIC", size: 8 * K, usualNames: ["extbas11.rom"] },
  ],
};

const DFS: Socket = {
  role: "dfs",
  title: "Disc Filing System",
  size: 16 * K,
  usualNames: ["dnfs120.rom", "DFS-1.2.rom", "dfs226.rom"],
  takesHalf: true,
};

export const BBC_WITH_DRIVES: MachineConfig = { machine: "bbc", options: { disc: "dfs" } };

export function fitsSocket({ length }: Uint8Array, { size, takesHalf = false }: Socket): boolean {
  return size === length || (takesHalf && size === 2 * length);
}

/** The sockets of all of a family's models and options, the usual model's first. */
export function everySocketOf(machine: MachineId): Socket[] {
  const models = Object.entries(MODEL_SOCKETS).filter(([key]) => key.startsWith(`${machine} `));
  const all = [
    ...SOCKETS[machine],
    ...models.flatMap(([, sockets = []]) => sockets),
    ...(machine === "bbc" ? [DFS] : []),
  ];
  return all.filter(({ role }, index) => all.findIndex((socket) => socket.role === role) === index);
}

/** The sockets that must be filled for this model, with these options. */
export function socketsFor(target: Target): readonly Socket[] {
  const sockets = MODEL_SOCKETS[`${familyOf(target)} ${modelOf(target)}`] ?? SOCKETS[familyOf(target)];
  return familyOf(target) === "bbc" && configOf(target).options.disc === "dfs" ? [...sockets, DFS] : sockets;
}

export const WHY_NOT_SUPPLIED =
  "These ROMs are still in copyright and we know of no permission to pass them on, so you supply your own.";

export const AMSTRAD_ACKNOWLEDGEMENT =
  "Amstrad has kindly given permission for the ZX Spectrum ROM to be distributed with emulators, and keeps its " +
  "copyright. The ROM is unaltered, and is not covered by Typein's MIT licence.";

export function describeSocket({ title, size, usualNames }: Socket): string {
  return `${title} (${size / K}K, often ${usualNames.join(" or ")})`;
}
