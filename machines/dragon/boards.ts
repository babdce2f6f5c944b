import type { RomSet } from "../../roms-loader/rom-set.ts";
import { joinBytes } from "../../tapes/common/bytes.ts";
import { type FrameTiming, paddedFrame } from "../chips/vdg6847-sync.ts";

/** What differs between the three boards, which all follow Motorola's own design. */
export interface DragonBoard {
  readonly ramSize: number;
  /** For each 16K that can be paged in at $8000, the roles of its chips, the lowest first. */
  readonly romBanks: readonly (readonly string[])[];
  readonly frame: FrameTiming;
  /** Whether HS reaches the PIA during the lines that pad a PAL frame. */
  readonly syncsInPadding: boolean;
  readonly hasAcia: boolean;
  /** What bit 2 of PIA 1's port B is wired to. The ROM reads it for the size of the RAM chips, or drives it. */
  readonly portB2: "ground" | "keyColumn6" | "romSelect";
}

/** Two runs of 25 extra lines bring the 6847's 262 up to PAL's 312. */
const PAL_FRAME = paddedFrame(25);

export const BOARDS: Readonly<Record<string, DragonBoard>> = {
  "32": {
    ramSize: 0x8000,
    romBanks: [["system"]],
    frame: PAL_FRAME,
    syncsInPadding: true,
    hasAcia: false,
    portB2: "ground",
  },
  "64": {
    ramSize: 0x10000,
    romBanks: [["basic32k"], ["basic64k"]],
    frame: PAL_FRAME,
    syncsInPadding: false,
    hasAcia: true,
    portB2: "romSelect",
  },
  coco: {
    ramSize: 0x10000,
    romBanks: [["extended", "color"]],
    frame: paddedFrame(0),
    syncsInPadding: true,
    hasAcia: false,
    portB2: "keyColumn6",
  },
};

export function romImages({ romBanks }: DragonBoard, roms: RomSet): Uint8Array[] {
  return romBanks.map((roles) => joinBytes(roles.map((role) => roms[role].bytes)));
}
