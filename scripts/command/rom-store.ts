import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { assignRom, findRoms, recognise } from "../../roms-loader/recognise.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, MACHINE_NAMES, type MachineId } from "../../tapes/common/machine-id.ts";
import { readSpectrumRom } from "../build/spectrum-rom.ts";
import { tell } from "./console.ts";
import { readFile, withPath } from "./files.ts";
import { makeFolder, writeFile } from "./output-files.ts";

export interface RomOptions {
  readonly roms?: string;
  readonly rom?: readonly string[];
}

/** A folder of ROMs may hold much else, and no ROM or set of them is larger than this. */
const LARGEST_FILE = 4 * 2 ** 20;
const DEEPEST_FOLDER = 3;
/** An image that we do not know is found again by the name under which it was kept. */
const ASSIGNED = /^(\w+)-(\w+)-assigned\.rom$/;

export function romFolder({ roms }: RomOptions): string {
  const { APPDATA, TYPEIN_ROMS, XDG_DATA_HOME } = process.env;
  const usual = process.platform === "darwin" ? "Library/Application Support" : ".local/share";
  return roms ?? (TYPEIN_ROMS || join(XDG_DATA_HOME || APPDATA || join(homedir(), usual), "typein", "roms"));
}

/** The Spectrum's ROM, and every image in the user's folder. */
export function heldRoms(options: RomOptions): RomImage[] {
  const folder = romFolder(options);
  const files = (existsSync(folder) ? filesUnder(folder, DEEPEST_FOLDER) : []).flatMap((path) => {
    try {
      return findRoms([readFile(path, { wasNamed: false })]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      tell(`skipped ${error.message}`);
      return [];
    }
  });
  const unknown = files.flatMap(({ others }) => others);
  const assigned = unknown.flatMap((file) => {
    const [, machine, role] = ASSIGNED.exec(basename(file.name)) ?? [];
    return isMachineId(machine) ? [assignRom(file, machine, role)] : [];
  });
  const joined = findRoms(unknown).images;
  return [...recognise(spectrumRom()), ...files.flatMap(({ images }) => images), ...joined, ...assigned];
}

/** Each `--rom FILE` or `--rom ROLE=FILE`. */
export function pickedRoms({ rom = [] }: RomOptions, machine: MachineId): RomImage[] {
  return rom.flatMap((argument) => {
    const [, role, path = argument] = existsSync(argument) ? [] : (/^(\w+)=(.+)$/.exec(argument) ?? []);
    const file = readFile(path);
    const { images } = findRoms([file]);
    const own = images.filter((image) => image.machine === machine && (role === undefined || image.role === role));
    if (own.length > 0) return own;
    if (images.length === 0 || role !== undefined) return [assignRom(file, machine, role)];
    throw new InputError(`${path} is ${images[0].title}, which is not for the ${MACHINE_NAMES[machine]}`);
  });
}

export async function keepRom({ machine, role, revision, bytes }: RomImage, options: RomOptions): Promise<void> {
  const folder = romFolder(options);
  makeFolder(folder);
  const path = join(folder, revision ? `${revision}.rom` : `${machine}-${role}-assigned.rom`);
  const isKept = existsSync(path) && Buffer.compare(readFile(path, { wasNamed: false }).bytes, bytes) === 0;
  if (!isKept) await writeFile(path, bytes);
}

/** The build puts it beside the command. */
function spectrumRom(): Uint8Array {
  const built = fileURLToPath(new URL(/* @vite-ignore */ "spectrum.rom", import.meta.url));
  return existsSync(built) ? readFile(built).bytes : readSpectrumRom();
}

function filesUnder(folder: string, depth: number): string[] {
  return withPath("read", folder, () => readdirSync(folder).sort()).flatMap((name) => {
    const path = join(folder, name);
    const stats = withPath("read", path, () => statSync(path, { throwIfNoEntry: false }));
    if (stats?.isDirectory()) return depth > 1 && !name.startsWith(".") ? filesUnder(path, depth - 1) : [];
    return stats?.isFile() && stats.size <= LARGEST_FILE ? [path] : [];
  });
}
