import { existsSync, readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findRoms } from "../../roms-loader/find-roms.ts";
import { assignRom } from "../../roms-loader/recognise.ts";
import type { RomImage } from "../../roms-loader/rom-set.ts";
import { socketsFor } from "../../roms-loader/sockets.ts";
import { familyOf, type Target } from "../../tapes/common/config.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isMachineId, MACHINE_NAMES } from "../../tapes/common/machine-id.ts";
import { SUPPLIED_ROMS } from "../build/spectrum-rom.ts";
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

const heldIn = new Map<string, RomImage[]>();

/** The Spectrum's ROMs, and every image in the user's folder. */
export function heldRoms(options: RomOptions): RomImage[] {
  const folder = romFolder(options);
  const held = heldIn.get(folder) ?? [...findRoms(suppliedRoms()).images, ...romsIn(folder)];
  heldIn.set(folder, held);
  return held;
}

function romsIn(folder: string): RomImage[] {
  const files = (existsSync(folder) ? filesUnder(folder, DEEPEST_FOLDER) : []).flatMap((path) => {
    try {
      const file = readFile(path, { wasNamed: false });
      const [, machine, role] = ASSIGNED.exec(basename(path)) ?? [];
      return isMachineId(machine) ? { images: [assignRom(file, machine, role)], others: [] } : findRoms([file]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      tell(`skipped ${error.message}`);
      return [];
    }
  });
  const joined = findRoms(files.flatMap(({ others }) => others)).images;
  return [...files.flatMap(({ images }) => images), ...joined];
}

/** Each `--rom FILE` or `--rom ROLE=FILE`. An image that is known only on another model is used as an unknown one. */
export function pickedRoms({ rom = [] }: RomOptions, target: Target): RomImage[] {
  const machine = familyOf(target);
  return rom.flatMap((argument) => {
    const [, role, path = argument] = existsSync(argument) ? [] : (/^(\w+)=(.+)$/.exec(argument) ?? []);
    const file = readFile(path);
    const { images } = findRoms([file]);
    const own = images.filter((image) => image.machine === machine && (role === undefined || image.role === role));
    const sockets = socketsFor(target);
    const isForOtherModel = !own.some((image) => sockets.some((socket) => image.role.startsWith(socket.role)));
    if (own.length > 0 && !(isForOtherModel && sockets.some(({ size }) => size === file.bytes.length))) return own;
    if (images.length === 0 || own.length > 0 || role !== undefined) return [assignRom(file, target, role)];
    throw new InputError(`${path} is ${images[0].title}, which is not for the ${MACHINE_NAMES[machine]}`);
  });
}

export async function keepRom({ machine, role, revision, bytes }: RomImage, options: RomOptions): Promise<void> {
  const folder = romFolder(options);
  makeFolder(folder);
  const path = join(folder, revision ? `${revision}.rom` : `${machine}-${role}-assigned.rom`);
  const isKept = existsSync(path) && Buffer.compare(readFile(path, { wasNamed: false }).bytes, bytes) === 0;
  if (!isKept) await writeFile(path, bytes);
  heldIn.delete(folder);
}

/** The build puts them beside the command. */
function suppliedRoms(): NamedBytes[] {
  return Object.entries(SUPPLIED_ROMS).map(([name, readFromPackage]) => {
    const built = join(dirname(fileURLToPath(import.meta.url)), name);
    return existsSync(built) ? readFile(built) : { name, bytes: readFromPackage() };
  });
}

function filesUnder(folder: string, depth: number): string[] {
  return withPath("read", folder, () => readdirSync(folder).sort()).flatMap((name) => {
    const path = join(folder, name);
    const stats = withPath("read", path, () => statSync(path, { throwIfNoEntry: false }));
    if (stats?.isDirectory()) return depth > 1 && !name.startsWith(".") ? filesUnder(path, depth - 1) : [];
    return stats?.isFile() && stats.size <= LARGEST_FILE ? [path] : [];
  });
}
