import { chooseRoms } from "../../roms-loader/choose.ts";
import { findRoms } from "../../roms-loader/find-roms.ts";
import type { RomSet } from "../../roms-loader/rom-set.ts";
import { SUPPLIED_ROMS } from "../../scripts/build/spectrum-rom.ts";
import { familyOf, modelOf, type Target } from "../../tapes/common/config.ts";
import { describeWith, outside, readBytes } from "./outside.ts";

/** The outside files that each model boots with. The Spectrum's come with the project's own packages. */
const FILES = {
  "spectrum 48k": [],
  "spectrum 16k": [],
  "spectrum 128k": [],
  "spectrum plus2": ["models/roms/plus2.rom"],

  "bbc b": ["roms/os12.rom", "roms/basic2.rom"],
  "electron electron": ["roms/electron-os100.rom", "roms/basic2.rom"],

  "vic20 pal": ["roms/kernal.901486-07.bin", "roms/basic-901486-01.bin", "roms/chargen-901460-03.bin"],
  "vic20 ntsc": ["models/roms/kernal.901486-06.bin", "roms/basic-901486-01.bin", "roms/chargen-901460-03.bin"],

  "dragon 32": ["roms/d32.rom"],
  "dragon 64": ["models/roms/d64.rom"],
  "dragon coco": ["models/roms/coco2.rom"],
};

export const romPaths = (target: Target) =>
  FILES[`${familyOf(target)} ${modelOf(target)}`].map((file) => outside(file));

const recognised = new Map();

function imagesIn(name, read) {
  if (!recognised.has(name)) recognised.set(name, findRoms([{ name, bytes: read(name) }]).images);
  return recognised.get(name);
}

/** `further` names more outside ROMs, for options that need them. The bytes are the caller's own to change. */
export function realRoms(target: Target, further: string[] = []): RomSet {
  const held = [...romPaths(target), ...further].flatMap((path) => imagesIn(path, readBytes));
  const supplied = Object.entries(SUPPLIED_ROMS).flatMap(([name, read]) => imagesIn(name, read));
  const { images } = chooseRoms([...supplied, ...held], target);
  return Object.fromEntries(images.map(({ role, bytes, revision }) => [role, { bytes: bytes.slice(), revision }]));
}

/** A suite that needs a machine's real ROMs, and perhaps other outside files. */
export function describeWithRoms(target: Target, name: string, body: () => void, alsoNeeds: string[] = []) {
  describeWith([...romPaths(target), ...alsoNeeds], name, body);
}
