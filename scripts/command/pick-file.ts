import { existsSync } from "node:fs";
import { sortFiles, type SortedFile, whyUnusable } from "../../machines/open-files.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import { isListing } from "../../tapes/listings/read-listing.ts";
import { readFile } from "./files.ts";

const MOST_REASONS = 10;

export interface PickedFile extends SortedFile {
  /** `--pick` is still to be used, on this disc. */
  readonly pick?: string;
}

/** The file at a path, or the one in an archive that can be used. An Acorn file's .inf is read with it. */
export function pickFile(path: string, pick?: string): PickedFile {
  const file = readFile(path);
  const infs = [`${path}.inf`, `${path}.INF`].filter(existsSync).slice(0, 1);
  const { roms, files } = sortFiles([file, ...infs.map((inf) => readFile(inf))]);
  const usable = files.filter(({ kind, bytes }) =>
    kind === "text" ? isListing(bytes) : kind !== "unusable" && kind !== "unknown-rom",
  );
  const names = usable.map(({ name }) => `\n  ${name}`).join("");
  if (usable.length === 0) {
    if (roms.length > 0) throw new InputError(`${file.name} holds ${roms[0].title}; add it with: typein roms add`);
    const inside =
      files.length === 1 && files[0].name === file.name ? [] : [`${file.name} holds nothing that can be used`];
    throw new InputError([...inside, ...files.slice(0, MOST_REASONS).map(whyUnusable)].join("\n  "));
  }
  // Notes that come with a tape often have numbered lines.
  const media = usable.filter(({ kind }) => kind !== "text");
  const only = usable.length === 1 || media.length === 1 ? (media[0] ?? usable[0]) : undefined;
  if (pick === undefined) {
    if (only === undefined)
      throw new InputError(`${file.name} holds several files; choose one with --pick NAME:${names}`);
    return only;
  }
  const picked =
    usable.find(({ name }) => name === pick) ?? usable.find(({ name }) => name.toLowerCase() === pick.toLowerCase());
  if (picked !== undefined && !(picked.kind === "disc" && picked.name === file.name)) return picked;
  if (only?.kind === "disc") return { ...only, pick };
  throw new InputError(`${file.name} does not hold ${pick}; it holds:${names}`);
}
