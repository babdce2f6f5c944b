import type { ModelRow, ModelTable } from "../model-row.ts";
import { JOYSTICKS } from "./joystick.ts";
import { SPECTRUM_KEYBOARD } from "./keyboard.ts";
import { type Timing, TIMING_128K, TIMING_48K } from "./timing.ts";
import { SPECTRUM_DISPLAY } from "./video.ts";

/** A ROM on the edge connector, as in Interface 2, takes the place of the machine's own. */
export const CARTRIDGE = "cartridge";

function row({ ticksPerSecond }: Timing, options: ModelRow["options"] = {}): ModelRow {
  return {
    ticksPerSecond,
    ticksPerCycle: 1,
    display: SPECTRUM_DISPLAY,
    keyboard: SPECTRUM_KEYBOARD,
    options: {
      joystick: { title: "Joystick", values: JOYSTICKS },
      timing: { title: "ULA timing", values: ["early", "late"] },
      snow: { title: "Snow", values: ["off", "on"] },
      ...options,
    },
    slots: () => [{ id: CARTRIDGE, kind: "cartridge", title: "ROM cartridge" }],
  };
}

const RUBBER_KEYS = row(TIMING_48K, { board: { title: "Circuit board", values: ["issue3", "issue2"] } });

export const SPECTRUM_MODELS: ModelTable = {
  "48k": RUBBER_KEYS,
  "16k": RUBBER_KEYS,
  "128k": row(TIMING_128K),
  plus2: row(TIMING_128K),
};
