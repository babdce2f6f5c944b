import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineModel } from "../machine.ts";
import { Bbc } from "./bbc.ts";
import { BBC_KEYBOARD } from "./keyboard.ts";
import { BBC_DISPLAY } from "./television.ts";

export const bbcModel: MachineModel = {
  id: "bbc",
  ticksPerSecond: 2_000_000,
  ticksPerCycle: 1,
  display: BBC_DISPLAY,
  keyboard: BBC_KEYBOARD,
  options: {},
  create(roms, options) {
    // BASIC II starts only if it is entered with 1 in A, which the first OS does not know to do.
    if (roms.os.revision === "mos-0.10" && roms.basic.revision === "basic-2") {
      throw new InputError("BASIC II cannot start under OS 0.10, here or on a real BBC Micro; use BASIC I, or OS 1.20");
    }
    return new Bbc(bbcModel, roms, options);
  },
};
