import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { InputError } from "../common/input-error.ts";
import { bootFileFor, MENU_FILE, menuFilesFor, type MenuItem } from "./dfs-boot.ts";
import {
  BOOT_FILE,
  BOOT_OPTIONS,
  CATALOGUE_SECTORS,
  type CatalogueEntry,
  MOST_FILES,
  NAME_LENGTH,
  pathOf,
  ROOT_DIRECTORY,
  SECTOR_SIZE,
  sectorsFor,
  SECTORS_PER_TRACK,
  writeCatalogue,
} from "./dfs-catalogue.ts";
import { imageOf } from "./dfs-image.ts";

export interface DfsOptions {
  readonly title?: string;
  /** 1, the default, makes an .ssd, and 2 a .dsd. */
  readonly sides?: 1 | 2;
  /** 80 unless it is given. */
  readonly tracks?: 40 | 80;
  /** The disc offers a menu of its BASIC programs. Otherwise it starts its own !BOOT, or else its first program. */
  readonly menu?: boolean;
}

/** The addresses that BASIC II's SAVE gives on a machine with DFS. */
const PAGE = 0xffff1900;
const BASIC_ENTRY = 0xffff8023;
/** Kept free on the first side. */
const SECTORS_FOR_BOOT = 1;
const SECTORS_FOR_MENU = 16;

interface PlacedFile extends Pick<CatalogueEntry, "directory" | "name"> {
  readonly file: TapeFile;
}

const isBootFile = ({ name }: TapeFile): boolean => name.toUpperCase() === BOOT_FILE;
const sectorsOf = (files: readonly PlacedFile[]): number =>
  files.reduce((sum, { file }) => sum + sectorsFor(file.data.length), 0);

/** Gives a file a name that DFS takes, and that none of `taken` has in either case. */
function named(file: TapeFile, taken: readonly string[]): PlacedFile {
  const path = file.name.replace(/^:\d\./, "").replace(/[^!-~]|["#*:|{}\\]/g, "");
  const directory = /^[^.]\../.test(path) ? path[0] : undefined;
  const stem = path.slice(directory ? 2 : 0).replace(/(?<=^.?)\.+/, "") || "PROGRAM";
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? "" : String(copy);
    const name = stem.slice(0, NAME_LENGTH - suffix.length) + suffix;
    const placed = { file, directory: directory ?? ROOT_DIRECTORY, name };
    if (!taken.some((other) => other.toUpperCase() === pathOf(placed).toUpperCase())) return placed;
  }
}

function writeSide(files: readonly PlacedFile[], title: string, sectors: number): Uint8Array {
  const side = new Uint8Array(sectors * SECTOR_SIZE);
  const entries: CatalogueEntry[] = [];
  let firstSector = CATALOGUE_SECTORS;
  for (const { file, directory, name } of files) {
    const loadAddress = file.loadAddress ?? (file.kind === "basic" ? PAGE : 0);
    const startAddress = file.startAddress ?? (file.kind === "basic" ? BASIC_ENTRY : loadAddress);
    entries.unshift({ directory, name, loadAddress, startAddress, length: file.data.length, firstSector });
    side.set(file.data, firstSector * SECTOR_SIZE);
    firstSector += sectorsFor(file.data.length);
  }
  const boot = files.find(({ file }) => isBootFile(file))?.file;
  const bootOption =
    BOOT_OPTIONS[boot === undefined ? "none" : boot.kind === "code" && !isCommands(boot) ? "run" : "exec"];
  side.set(writeCatalogue({ title, bootOption, sectors, entries }));
  return side;
}

/** A !BOOT of commands may have been saved from memory, with an address. */
function isCommands({ data }: TapeFile): boolean {
  return data.subarray(0, data.indexOf(0x0d)).every((code) => code >= 0x20 && code < 0x7f) && data.includes(0x0d);
}

/** The files that have to be added for the disc to start. */
function startingFiles(sides: readonly PlacedFile[][], title: string, menu: boolean): TapeFile[] {
  const items: MenuItem[] = sides.flatMap((files, side) =>
    files.map((placed) => ({ file: placed.file, drive: 2 * side, path: pathOf(placed) })),
  );
  const programs = items.filter(({ file }) => file.kind === "basic");
  if (menu) return programs.length > 0 ? menuFilesFor(title, programs) : [];
  if (sides[0].some(({ file }) => isBootFile(file))) return [];
  const first = items.find(({ file, drive }) => drive === 0 && file.kind !== "data");
  return first ? [bootFileFor(first)] : [];
}

/** As many discs as the files need, each of which boots. Names are cut to DFS's seven characters, and kept distinct. */
export function writeDfsDiscs(files: readonly TapeFile[], options: DfsOptions = {}): Uint8Array[] {
  const { sides = 1, tracks = 80, menu = false } = options;
  const title = (options.title ?? files.at(0)?.name ?? "").replace(/[^ -~]/g, "");
  const sectors = tracks * SECTORS_PER_TRACK;
  const hasOwnBoot = !menu && files.some(isBootFile);
  const reserved = menu ? [BOOT_FILE, MENU_FILE] : hasOwnBoot ? [] : [BOOT_FILE];
  const reservedSectors = hasOwnBoot ? 0 : SECTORS_FOR_BOOT + (menu ? SECTORS_FOR_MENU : 0);

  const filled: PlacedFile[][] = [[]];
  const place = (file: TapeFile): boolean => {
    const side = filled[filled.length - 1];
    const isFront = (filled.length - 1) % sides === 0;
    const taken = [...(isFront ? reserved : []), ...side.map(pathOf)];
    const free = sectors - CATALOGUE_SECTORS - (isFront ? reservedSectors : 0) - sectorsOf(side);
    if (taken.length >= MOST_FILES || sectorsFor(file.data.length) > free) return false;
    side.push(named(file, taken));
    return true;
  };
  const ownBoot = hasOwnBoot ? files.find(isBootFile) : undefined;
  for (const file of ownBoot ? [ownBoot, ...files.filter((other) => other !== ownBoot)] : files) {
    if (place(file)) continue;
    filled.push([]);
    if (!place(file)) throw new InputError(`"${file.name}" has ${file.data.length} bytes, more than a side of a disc`);
  }

  return Array.from({ length: Math.ceil(filled.length / sides) }, (_, number) => {
    const disc = Array.from({ length: sides }, (_, side) => filled.at(number * sides + side) ?? []);
    const added = number > 0 && hasOwnBoot ? [] : startingFiles(disc, title, menu);
    disc[0].unshift(...added.map((file) => named(file, [])));
    return imageOf(disc.map((side) => writeSide(side, title, sectors)));
  });
}

/** One disc that boots, or an InputError that says how many the files need. */
export function writeDfsDisc(files: readonly TapeFile[], options: DfsOptions = {}): Uint8Array {
  const discs = writeDfsDiscs(files, options);
  if (discs.length === 1) return discs[0];
  const remedy = options.sides === 2 ? "choose fewer" : "write a .dsd, which has two sides, or choose fewer";
  throw new InputError(
    `these ${files.length} files need ${discs.length} discs, since a side holds ${MOST_FILES} files and 200K; ${remedy}`,
  );
}

/** A formatted disc with no files. */
export function blankDfsDisc(options: DfsOptions = {}): Uint8Array {
  return writeDfsDisc([], options);
}
