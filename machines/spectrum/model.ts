import { defineModel } from "../define-model.ts";
import { Spectrum } from "./spectrum.ts";

export const spectrumModel = defineModel("spectrum", (parts) => new Spectrum(parts));
