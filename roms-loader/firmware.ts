import type { MachineId } from "../tapes/common/machine-id.ts";

/** A firmware that we know by sight. */
export interface Firmware {
  readonly machines: readonly MachineId[];
  readonly role: string;
  readonly revision: string;
  readonly title: string;
  readonly size: number;
  /** The CRC-32 of each known dump. */
  readonly checksums: readonly number[];
  /** The CRC-32 with the part that lies under Acorn's I/O pages zeroed, since dumps differ there. */
  readonly visibleChecksum?: number;
  /** The model that it was made for, on which the warning is not given. */
  readonly model?: string;
  readonly warning?: string;
  /** A revision for another socket that it works best with. */
  readonly partner?: string;
}

/** Half of a socket's image, as it comes off one of two chips. */
export const LOW_HALF = ":low";
export const HIGH_HALF = ":high";

const K = 1024;

function firmware(
  machines: MachineId | MachineId[],
  role: string,
  revision: string,
  title: string,
  kilobytes: number,
  checksums: number[],
  details: Partial<Firmware> = {},
): Firmware {
  return { machines: [machines].flat(), role, revision, title, size: kilobytes * K, checksums, ...details };
}

/** Where several would fill a socket, the first is used. */
export const FIRMWARE: readonly Firmware[] = [
  firmware("spectrum", "system", "sinclair-1982", "Sinclair BASIC (1982)", 16, [0xddee531f]),
  firmware("spectrum", "system", "opense", "OpenSE BASIC", 16, [0xecae4c34]),
  firmware("spectrum", "editor128", "sinclair-128-0", "Spectrum 128K editor (1986)", 16, [0xe76799d2]),
  firmware("spectrum", "basic128", "sinclair-128-1", "Spectrum 128K BASIC (1986)", 16, [0xb96a36be]),
  firmware("spectrum", "editorplus2", "amstrad-plus2-0", "Spectrum +2 editor (1986)", 16, [0x5d2e8c66]),
  firmware("spectrum", "basicplus2", "amstrad-plus2-1", "Spectrum +2 BASIC (1986)", 16, [0x98b1320b]),
  firmware("bbc", "os", "mos-1.20", "BBC OS 1.20", 16, [0x3c14fc70], { visibleChecksum: 0xaef8b51e }),
  firmware("bbc", "os", "mos-1.00", "BBC OS 1.00", 16, [0x9679b8f8]),
  firmware("bbc", "os", "mos-0.92", "BBC OS 0.92", 16, [0x59ef7eb8]),
  firmware("bbc", "os", "mos-0.10", "BBC OS 0.10", 16, [0x45ee0980], { partner: "basic-1" }),
  firmware(["bbc", "electron"], "basic", "basic-2", "BBC BASIC II", 16, [0x79434781]),
  firmware(["bbc", "electron"], "basic", "basic-1", "BBC BASIC I", 16, [0xb3364108]),
  firmware("bbc", "dfs", "dfs-1.20", "Acorn DFS 1.20", 16, [0x8ccd2157]),
  firmware("bbc", "dfs", "dfs-2.26", "Acorn 1770 DFS 2.26", 16, [0x5ae33e94]),
  firmware("bbc", "dfs", "dfs-2.25", "Acorn 1770 DFS 2.25", 16, [0xf855a75b]),
  firmware("bbc", "dfs", "dfs-2.23", "Acorn 1770 DFS 2.23", 16, [0x7891f9b7]),
  firmware("bbc", "dfs", "dfs-2.20", "Acorn 1770 DFS 2.20", 16, [0x2844001e]),
  firmware("bbc", "dfs", "dfs-2.10", "Acorn 1770 DFS 2.10", 16, [0x4f828787]),
  firmware("bbc", "dfs", "dfs-1.00", "Acorn DFS 1.00", 16, [0x7e367e8c]),
  firmware("bbc", "dfs", "dfs-0.98", "Acorn DFS 0.98", 8, [0x90852e7d]),
  firmware("bbc", "dfs", "dfs-0.90", "Acorn DFS 0.90", 8, [0x3ce609cf]),
  firmware("bbc", "dfs", "watford-dfs-1.44", "Watford DFS 1.44", 16, [0x9fb8d13f, 0xca635ea7]),
  firmware("bbc", "dfs", "watford-ddfs-1.54t", "Watford DDFS 1.54T", 16, [0x6504c1ed]),
  firmware(
    "electron",
    "os",
    "electron-mos-1.00",
    "Electron OS 1.00",
    16,
    [0x406a42ce, 0x0886741b, 0xbf63fb1f, 0x6fea0978, 0xd61135d7],
    { visibleChecksum: 0xbf63fb1f },
  ),
  firmware("vic20", "kernal", "901486-07", "VIC-20 KERNAL 901486-07 (PAL)", 8, [0x4be07cb4], {
    model: "pal",
    warning: "this KERNAL is for a PAL VIC-20, and ours is NTSC: the picture will be off centre and the clock slow",
  }),
  firmware("vic20", "kernal", "901486-06", "VIC-20 KERNAL 901486-06 (NTSC)", 8, [0xe5e7c174], {
    model: "ntsc",
    warning: "this KERNAL is for an NTSC VIC-20, and ours is PAL: the picture will be off centre and the clock fast",
  }),
  firmware("vic20", "basic", "901486-01", "VIC-20 BASIC 901486-01", 8, [0xdb4c43c1]),
  firmware("vic20", "chargen", "901460-03", "VIC-20 character set 901460-03", 4, [0x83e032a6]),
  firmware("dragon", "system", "dragon-1.0", "Dragon 32 BASIC 1.0", 16, [0xe3879310]),
  firmware("dragon", "system", "dragon-woolham", "Dragon 32 BASIC (Woolham)", 16, [0xff7bf41e, 0x9c7eed69]),
  firmware("dragon", `system${LOW_HALF}`, "dragon-1.0-ic18", "Dragon 32 BASIC 1.0, low half (IC18)", 8, [0xe192b3eb]),
  firmware("dragon", `system${HIGH_HALF}`, "dragon-1.0-ic17", "Dragon 32 BASIC 1.0, high half (IC17)", 8, [0x0e1d7bf0]),
  firmware("dragon", "basic32k", "dragon64-32k", "Dragon 64 BASIC, 32K mode", 16, [0x84f68bf9, 0x60a4634c]),
  firmware("dragon", "basic32k", "dragon64-32k-woolham", "Dragon 64 BASIC, 32K mode (Woolham)", 16, [0xee33ae92]),
  firmware("dragon", "basic64k", "dragon64-64k", "Dragon 64 BASIC, 64K mode", 16, [0x17893a42]),
  firmware("dragon", "basic64k", "dragon64-64k-woolham", "Dragon 64 BASIC, 64K mode (Woolham)", 16, [0x1660ae35]),
  firmware("dragon", "color", "color-1.2", "Color BASIC 1.2", 8, [0x54368805]),
  firmware("dragon", "color", "color-1.3", "Color BASIC 1.3", 8, [0xd8f4d15e]),
  firmware("dragon", "color", "color-1.1", "Color BASIC 1.1", 8, [0x6270955a], { partner: "extended-1.0" }),
  firmware("dragon", "color", "color-1.0", "Color BASIC 1.0", 8, [0x00b50aaa], { partner: "extended-1.0" }),
  firmware("dragon", "extended", "extended-1.1", "Extended Color BASIC 1.1", 8, [0xa82a6254]),
  firmware("dragon", "extended", "extended-1.0", "Extended Color BASIC 1.0", 8, [0xe031d076, 0x6111a086]),
];
