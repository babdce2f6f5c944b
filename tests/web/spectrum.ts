import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import { DIALECTS } from "../../tapes/basic/dialects.ts";
import { MachineFactory } from "../../web/player/worker/machine-factory.ts";

export const ROMS = { system: { bytes: readSpectrumRom(), revision: "sinclair-1982" } };

export const factory = new MachineFactory("spectrum", ROMS);

export const programFile = (listing: string) =>
  ({ name: "TEST", kind: "basic", data: DIALECTS.spectrum.tokenise(listing) }) as const;
