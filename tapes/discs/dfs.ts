import { kindOfAcornFile } from "../cassette/encodings/acorn.ts";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { configOf } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import { printable } from "../common/safe-name.ts";
import type { NamedBytes } from "../common/tape.ts";
import {
  BOOT_FILE,
  BOOT_OPTIONS,
  type Catalogue,
  CATALOGUE_SECTORS,
  isPlausible,
  pathOf,
  readCatalogue,
} from "./dfs-catalogue.ts";
import { dataOf, hasCatalogueAt, layoutOf, sideOf } from "./dfs-image.ts";
import type { Disc, DiscFormat } from "./disc.ts";

/** To DFS the second side of drive 0 is drive 2. */
export const SECOND_SIDE = ":2.";

type Contents = Pick<Disc, "files" | "warnings">;

function contentsOf(side: Uint8Array, catalogue: Catalogue, prefix: string): Contents {
  const files: TapeFile[] = [];
  const warnings: string[] = [];
  for (const entry of catalogue.entries) {
    const { loadAddress, startAddress, length, firstSector } = entry;
    const name = prefix + printable(pathOf(entry));
    if (firstSector < CATALOGUE_SECTORS && length > 0) {
      warnings.push(`the catalogue's entry for "${name}" is damaged: it points at the catalogue itself`);
      continue;
    }
    const data = dataOf(side, entry);
    const isCut = data.length < length;
    if (isCut) warnings.push(`the image ends after ${data.length} of the ${length} bytes of "${name}"`);
    files.push({ name, data, loadAddress, startAddress, ...kindOfAcornFile(data, loadAddress, isCut) });
  }
  return { files, warnings };
}

function read(file: NamedBytes): Disc {
  const layout = layoutOf(file);
  const front = sideOf(file.bytes, layout, 0);
  const catalogue = readCatalogue(front);
  if (catalogue === undefined || !isPlausible(catalogue)) {
    throw new InputError("the disc has no DFS catalogue: it is damaged, unformatted or for another filing system");
  }
  const sides = [contentsOf(front, catalogue, "")];
  if (layout.sides === 2) {
    const back = sideOf(file.bytes, layout, 1);
    const second = readCatalogue(back);
    if (second !== undefined && isPlausible(second)) sides.push(contentsOf(back, second, SECOND_SIDE));
    else if (new Set(back).size > 2) sides.push({ files: [], warnings: ["the second side has no DFS catalogue"] });
  }
  const files = sides.flatMap((side) => side.files);
  return {
    format: DFS,
    title: printable(catalogue.title),
    configs: [configOf("bbc"), configOf("electron")],
    files,
    boots: catalogue.bootOption !== BOOT_OPTIONS.none && files.some(({ name }) => name.toUpperCase() === BOOT_FILE),
    warnings: sides.flatMap((side) => side.warnings),
  };
}

/** Acorn's Disc Filing System: .ssd and .dsd images. */
export const DFS: DiscFormat = {
  title: "Acorn DFS disc",
  recognises: ({ name, bytes }) => /\.[sd]sd$/i.test(name) || hasCatalogueAt(bytes, 0),
  read,
};
