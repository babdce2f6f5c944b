import type { MachineId } from "../tapes/common/machine-id.ts";
import { BBC_KEYBOARD } from "./bbc/keyboard.ts";
import { DRAGON_KEYBOARD } from "./dragon/keyboard.ts";
import { ELECTRON_KEYBOARD } from "./electron/keyboard.ts";
import type { KeyboardLayout } from "./io/keyboard.ts";
import { SPECTRUM_KEYBOARD } from "./spectrum/keyboard.ts";
import { VIC20_KEYBOARD } from "./vic20/keyboard.ts";

/** Apart from the models, so that a page can draw the keyboards without loading the emulation. */
export const KEYBOARDS: Readonly<Record<MachineId, KeyboardLayout>> = {
  spectrum: SPECTRUM_KEYBOARD,
  bbc: BBC_KEYBOARD,
  electron: ELECTRON_KEYBOARD,
  vic20: VIC20_KEYBOARD,
  dragon: DRAGON_KEYBOARD,
};
