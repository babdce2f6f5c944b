import { spectrumModel } from "../../machines/spectrum/model.ts";
import { recognise } from "../../roms-loader/recognise.ts";
import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { MachineFactory } from "../../web/player/worker/machine-factory.ts";

export const factory = new MachineFactory(spectrumModel, { images: recognise(readSpectrumRom()), preferred: [] });

export const programFile = (listing: string) =>
  ({ name: "TEST", kind: "basic", data: DIALECTS.spectrum.tokenise(listing) }) as const;
