import { type Command, InvalidArgumentError } from "commander";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import { parsePages, refuseTooManyPages } from "../../tapes/listings/scan/formats.ts";
import { type Box, type Doubt, describeListing, type ScannedLine, SYMBOL } from "../../tapes/listings/scan/scanned.ts";
import { print, printJson, tell } from "./console.ts";
import { readFile } from "./files.ts";

interface Options {
  readonly machine?: MachineId;
  readonly pages?: number[];
  readonly crop?: Box;
  readonly listing?: number;
  readonly json?: boolean;
}

function parseCrop(text: string): Box {
  const [width, height, left, top] = /^(\d+)x(\d+)\+(\d+)\+(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (!(width > 0 && height > 0)) throw new InvalidArgumentError("Give WIDTHxHEIGHT+LEFT+TOP, such as 800x600+40+100.");
  return [left, top, width, height];
}

function describeDoubt(text: string, { at, length, alternatives }: Doubt): string {
  const read = text.slice(at, at + length);
  const others = alternatives.map((character) => character || "nothing").join(" or ");
  if (read === SYMBOL) return `${SYMBOL} is a symbol that could not be named`;
  if (read === "") return `${others} may be missing`;
  return others ? `${read} may be ${others}` : `${read} is unclear`;
}

function doubtsOf({ text, page, doubts, warning }: ScannedLine): string[] {
  const place = `page ${page}, line ${/^\S*/.exec(text)?.[0]}`;
  return [
    ...(warning ? [`${place}: ${warning}`] : []),
    ...doubts.map((doubt) => `${place}, column ${doubt.at + 1}: ${describeDoubt(text, doubt)}`),
  ];
}

async function scanFiles(paths: readonly string[], { machine, pages, crop, listing, json }: Options): Promise<void> {
  refuseTooManyPages(paths.length);
  const files = paths.map((path) => ({ ...readFile(path), pages, crop }));
  const { scan } = await import("./scan-library.ts");
  const { listings, notes } = await scan(files, { machine });
  const longest = listings.reduce((a, b) => (b.lines.length > a.lines.length ? b : a));
  const chosen = listing === undefined ? longest : listings[listing - 1];
  if (chosen === undefined)
    throw new InputError(`--listing takes a number from 1 to ${listings.length} for these pages`);
  const others = listings.flatMap((each, index) =>
    each === chosen ? [] : `There is another listing (${describeListing(each)}); --listing ${index + 1} prints it.`,
  );
  tell(...chosen.lines.flatMap(doubtsOf), ...notes, ...others);
  if (json) printJson({ lines: chosen.lines.map((line) => ({ ...line, pieces: undefined })) });
  else for (const { text } of chosen.lines) print(text);
}

export function addScanCommand(program: Command): void {
  program
    .command("scan")
    .description("read a listing from pictures or a PDF of its pages; doubts go to standard error")
    .argument("<file...>", "PNG, JPEG or PDF, in order")
    .option("--pages <pages>", "which of a PDF's pages, such as 5-7", parsePages)
    .option("--crop <WxH+X+Y>", "read only that part of each page", parseCrop)
    .option("--listing <n>", "which listing, where the pages have several (default: the longest)", Number)
    .action((paths, _, command) => scanFiles(paths, command.optsWithGlobals()));
}
