import type { RomSet } from "../../roms-loader/rom-set.ts";
import { readSpectrumRom } from "../../scripts/build/spectrum-rom.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { describeWith, outside, readBytes } from "./outside.ts";

const IMAGES = {
  spectrum: {},
  bbc: { os: ["os12.rom", "mos-1.20"], basic: ["basic2.rom", "basic-2"] },
  electron: { os: ["electron-os100.rom", "electron-mos-1.00"], basic: ["basic2.rom", "basic-2"] },
  vic20: {
    kernal: ["kernal.901486-07.bin", "901486-07"],
    basic: ["basic-901486-01.bin", "901486-01"],
    chargen: ["chargen-901460-03.bin", "901460-03"],
  },
  dragon: { system: ["d32.rom", "dragon-1.0"] },
};

export const romPaths = (id: MachineId) => Object.values(IMAGES[id]).map(([file]) => outside(`roms/${file}`));

/** The Spectrum's comes with the project's own packages, so its tests are never skipped. */
export function realRoms(id: MachineId): RomSet {
  if (id === "spectrum") return { system: { bytes: readSpectrumRom(), revision: "sinclair-1982" } };
  const entries = Object.entries(IMAGES[id]);
  return Object.fromEntries(
    entries.map(([role, [file, revision]]) => [role, { bytes: readBytes(outside(`roms/${file}`)), revision }]),
  );
}

/** A suite that needs a machine's real ROMs, and perhaps other outside files. */
export function describeWithRoms(id: MachineId, name: string, body: () => void, alsoNeeds: string[] = []) {
  describeWith([...romPaths(id), ...alsoNeeds], name, body);
}
