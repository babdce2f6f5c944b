import { InputError } from "../../tapes/common/input-error.ts";
import { defineModel } from "../define-model.ts";
import { Bbc } from "./bbc.ts";

export const bbcModel = defineModel("bbc", (parts) => {
  const { os, basic } = parts.roms;
  // BASIC II starts only if it is entered with 1 in A, which the first OS does not know to do.
  if (os.revision === "mos-0.10" && basic.revision === "basic-2") {
    throw new InputError("BASIC II cannot start under OS 0.10, here or on a real BBC Micro; use BASIC I, or OS 1.20");
  }
  return new Bbc(parts);
});
