import type { MachineOptions } from "../../tapes/common/config.ts";
import type { ModelTable, SlotSpec } from "../model-row.ts";
import { BBC_KEYBOARD } from "./keyboard.ts";
import { BBC_DISPLAY } from "./picture.ts";

export const DRIVE_SLOTS: readonly string[] = ["drive0", "drive1"];

/** The bank that each slot fills. They come below BASIC and DFS, so that the machine still starts in BASIC. */
export const SIDEWAYS_ROM_BANKS: Readonly<Record<string, number>> = Object.fromEntries(
  [13, 12, 11, 10, 9, 8].map((bank) => [`sideways${bank}`, bank]),
);

/** Programs look for RAM in banks 4 to 7 first, where the Master has it. */
export const SIDEWAYS_RAM_BANKS: Readonly<Record<string, readonly number[]>> = {
  none: [],
  "16k": [4],
  "32k": [4, 5],
  "64k": [4, 5, 6, 7],
  "128k": [0, 1, 2, 3, 4, 5, 6, 7],
};

function slots(chosen: MachineOptions): SlotSpec[] {
  const drives = chosen.disc === "none" ? [] : DRIVE_SLOTS;
  const sockets = chosen["sideways-roms"] === "none" ? [] : Object.entries(SIDEWAYS_ROM_BANKS);
  return [
    ...drives.map((id, drive): SlotSpec => ({ id, kind: "disc", title: `Drive ${drive}` })),
    ...sockets.map(([id, bank]): SlotSpec => ({ id, kind: "sideways", title: `Sideways ROM ${bank}` })),
  ];
}

export const BBC_MODELS: ModelTable = {
  b: {
    ticksPerSecond: 2_000_000,
    ticksPerCycle: 1,
    display: BBC_DISPLAY,
    keyboard: BBC_KEYBOARD,
    options: {
      disc: { title: "Disc drives", values: ["none", "dfs"] },
      "sideways-roms": { title: "Sideways ROM sockets", values: ["none", "board"] },
      "sideways-ram": { title: "Sideways RAM", values: Object.keys(SIDEWAYS_RAM_BANKS) },
    },
    slots,
  },
};
