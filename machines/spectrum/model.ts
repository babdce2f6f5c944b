import { defineModel } from "../define-model.ts";
import { chooseModel } from "./choose-model.ts";
import { Spectrum } from "./spectrum.ts";
import { Spectrum128 } from "./spectrum128.ts";
import { has128K } from "./timing.ts";

export const spectrumModel = defineModel(
  "spectrum",
  (parts) => (has128K(parts.spec.chosen.model) ? new Spectrum128(parts) : new Spectrum(parts)),
  chooseModel,
);
