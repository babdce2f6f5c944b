import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { textOf } from "../common/bytes.ts";
import type { MachineConfig } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import type { NamedBytes } from "../common/tape.ts";
import { kindOfAcornFile } from "../cassette/encodings/acorn.ts";
import type { Disc, DiscFile, DiscFormat } from "./disc.ts";
import { dragonDosProgram } from "./dragondos.ts";
import { wordAt } from "./floppy.ts";
import { COCO, rsDosProgram } from "./rsdos.ts";

const ACORNS: readonly MachineConfig[] = [
  { machine: "bbc", options: {} },
  { machine: "electron", options: {} },
];
const DRAGON: MachineConfig = { machine: "dragon", options: {} };
const MEMORY_SIZE = 0x10000;
/** Some tools fill a file out to a whole sector. */
const MOST_PADDING = 256;
/** A name, the load address and the entry point. More may follow. */
const INF_LINE = /^\s*(?:TAPE\s+)?(?:"([^"]*)"|(\S+))\s+([\da-f]{1,8})(?:\s+([\da-f]{1,8}))?(?:\s|$)/i;
const LARGEST_INF = 1024;
/** DFS keeps 18 bits of an address, and shows the top two as FF. */
const IO_PROCESSOR = 0x30000;

/** One file that has been copied off a disc. */
export const BARE_FILE: DiscFormat = {
  title: "file from a disc",
  recognises: (file) => file.inf !== undefined || contentsOf(file) !== undefined,
  read(file) {
    const contents = contentsOf(file);
    if (contents === undefined)
      throw new InputError("its .inf file should give a name and two addresses, like $.GAME 1900 8023");
    return { ...contents, format: BARE_FILE, title: "", boots: false, warnings: [] };
  },
};

/** Gives each Acorn file the .inf file that holds its catalogue entry, and leaves those out. */
export function withInfFiles(files: readonly NamedBytes[]): DiscFile[] {
  const infs = new Map(
    files.filter(({ bytes }) => bytes.length <= LARGEST_INF).map((file) => [file.name.toLowerCase(), file]),
  );
  const infOf = ({ name }: NamedBytes): NamedBytes | undefined => infs.get(`${name.toLowerCase()}.inf`);
  const used = new Set(files.map(infOf));
  return files
    .filter((file) => !used.has(file))
    .map((file) => (infOf(file) ? { ...file, inf: infOf(file)?.bytes } : file));
}

function contentsOf({ name: path, bytes, inf }: DiscFile): Pick<Disc, "files" | "configs"> | undefined {
  if (bytes.length > MEMORY_SIZE) return undefined;
  if (inf !== undefined) {
    const file = catalogued(bytes, textOf(inf));
    return file && { files: [file], configs: ACORNS };
  }
  const name = path.replace(/^.*[/\\]|\.[^.]*$/g, "").toUpperCase();
  const acorn = kindOfAcornFile(bytes, 0);
  if (acorn.kind === "basic") return { files: [{ name, data: bytes, ...acorn }], configs: ACORNS };
  const fills = (length: number): boolean =>
    length > 4 && length <= bytes.length && bytes.length - length < MOST_PADDING;
  const dragon = dragonDosProgram(name, bytes);
  if (dragon !== undefined && fills(wordAt(bytes, 4))) return { files: [dragon], configs: [DRAGON] };
  const coco = rsDosProgram(name, bytes);
  const endsAsBasic = coco?.data.subarray(-3).every((byte) => byte === 0);
  return coco && endsAsBasic && fills(wordAt(bytes, 1)) ? { files: [coco], configs: [COCO] } : undefined;
}

function catalogued(data: Uint8Array, inf: string): TapeFile | undefined {
  const [, quotedName, name = quotedName, load, start = load] = INF_LINE.exec(inf) ?? [];
  if (name === undefined) return undefined;
  const [loadAddress, startAddress] = [load, start].map((digits) => {
    const address = parseInt(digits, 16);
    return (address & IO_PROCESSOR) === IO_PROCESSOR ? 0xffff0000 + (address & 0xffff) : address;
  });
  return { name: name.replace(/^\$\./, ""), data, loadAddress, startAddress, ...kindOfAcornFile(data, loadAddress) };
}
