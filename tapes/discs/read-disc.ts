import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { InputError } from "../common/input-error.ts";
import { printable } from "../common/safe-name.ts";
import { withFileName } from "../common/with-file-name.ts";
import { describeForeignFile } from "../identify/foreign-files.ts";
import { BARE_FILE } from "./bare-file.ts";
import { D64 } from "./d64.ts";
import { DFS } from "./dfs.ts";
import type { Disc, DiscFile, DiscFormat } from "./disc.ts";
import { DRAGONDOS } from "./dragondos.ts";
import { RSDOS } from "./rsdos.ts";

/** None has a signature, so those with the surest shapes come first. */
const FORMATS: readonly DiscFormat[] = [DRAGONDOS, D64, BARE_FILE, DFS, RSDOS];
const IMAGE_EXTENSION = /\.(d64|vdk|dsk)$/i;

export function isDisc(file: DiscFile): boolean {
  return FORMATS.some((format) => format.recognises(file));
}

/** Reads a disc image, or one tokenised file from a disc. It needs no ROM. Each warning starts with the file's name. */
export function readDisc(file: DiscFile): Disc {
  const disc = withFileName(file.name, () => {
    const format = FORMATS.find((one) => one.recognises(file));
    if (format !== undefined) return format.read(file);
    throw new InputError(
      whyNoDisc(file.name, file.bytes) ?? "this is not a disc; Typein reads SSD, DSD, D64, VDK and DSK",
    );
  });
  return { ...disc, warnings: disc.warnings.map((warning) => `${printable(file.name)}: ${warning}`) };
}

/** For a file that is named as a disc, and that no format recognises. */
export function whyNoDisc(name: string, bytes: Uint8Array): string | undefined {
  const isOtherMakers = /Spectrum|Amstrad|ADFS/.test(describeForeignFile(bytes) ?? "");
  if (!IMAGE_EXTENSION.test(name) || isOtherMakers) return undefined;
  return "it has no Commodore, DragonDOS or CoCo directory: it is damaged, the wrong size, or for another system";
}

/** Those that can be listed and run with no drive. A Dragon's or a CoCo's may have been saved as text. */
export function programsOn({ files, configs }: Disc): TapeFile[] {
  return files.filter(({ kind }) => kind === "basic" || (kind === "text" && configs[0].machine === "dragon"));
}

/** By its name, in any case, and with or without the drive, the root directory or the usual extension. */
export function findOnDisc({ files }: Disc, name: string): TapeFile | undefined {
  const plain = (text: string): string => text.toUpperCase().replace(/^(:[02]\.)?(\$\.)?|[./](BAS|BIN)$/g, "");
  const exact = files.find((file) => file.name === name);
  return exact ?? files.find((file) => plain(file.name) === plain(name));
}
