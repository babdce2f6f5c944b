import { SUPER_EXPANDER } from "../../tapes/common/config.ts";
import { COMMODORE_RATE, NTSC_COMMODORE_RATE } from "../../tapes/cassette/encodings/commodore-rates.ts";
import { NTSC_6560, PAL_6561, type VicVariant } from "../chips/vic6561-variants.ts";
import type { ModelRow, ModelTable } from "../model-row.ts";
import { VIC20_KEYBOARD } from "./keyboard.ts";
import { EXPANSIONS } from "./ram-cartridges.ts";

/** The option that fits 8K of RAM where a cartridge's ROM would be. */
export const RAM_AT_A000 = "ram-a000";

export const VIDEO_CHIPS: Readonly<Record<string, VicVariant>> = { pal: PAL_6561, ntsc: NTSC_6560 };

function row(ticksPerSecond: number, { picture }: VicVariant): ModelRow {
  return {
    ticksPerSecond,
    ticksPerCycle: 1,
    display: picture,
    keyboard: VIC20_KEYBOARD,
    options: {
      expansion: { title: "RAM expansion", values: Object.keys(EXPANSIONS), strict: true },
      [RAM_AT_A000]: { title: "RAM at $A000", values: ["off", "on"] },
      basic: { title: "BASIC", values: ["standard", SUPER_EXPANDER.basic] },
    },
    slots: () => [{ id: "cartridge", kind: "cartridge", title: "Cartridge" }],
  };
}

export const VIC20_MODELS: ModelTable = {
  // A quarter of the PAL colour carrier, and two sevenths of the NTSC one.
  pal: row(COMMODORE_RATE, VIDEO_CHIPS.pal),
  ntsc: row(NTSC_COMMODORE_RATE, VIDEO_CHIPS.ntsc),
};
