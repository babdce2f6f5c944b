import { dirname, join } from "node:path";
import { MACHINE_IDS, type MachineId } from "../../tapes/common/machine-id.ts";
import { safeFileName } from "../../tapes/common/safe-name.ts";
import { collectionDiscs, collectionTapes } from "../../tapes/programs/collection-tapes.ts";
import { tapeFormatsFor } from "../../tapes/cassette/write-tape.ts";
import { bookAt, collectionOf, type CollectionOptions, describeRepair } from "./collections.ts";
import { print, printJson, printTable, tell } from "./console.ts";
import { withChoices } from "./machine-options.ts";
import { checkWritable, makeFolder, writeFile } from "./output-files.ts";

interface Options extends CollectionOptions {
  readonly json?: boolean;
}

export function showLibrary(options: Options): void {
  const { programs } = collectionOf(options);
  if (options.book !== undefined) tell(...bookAt(options.book).doubts);
  if (options.json) printJson(programs);
  else printTable(programs.map(({ id, title, description }) => [id, title, description]));
}

/**
 * `ID.bas` is for `--machine`, or else is the listing that most machines share; a machine that needs another gets
 * `machine/ID.bas`. The subroutines go in a folder of their own.
 */
export async function importListings(path: string, options: Options & { readonly output: string }): Promise<void> {
  const { programs, subroutines, doubts } = bookAt(path);
  const machines = options.machine ? [options.machine] : MACHINE_IDS;
  const files = new Map<string, string>();
  const write = (folder: string, name: string, listing: string): string => {
    const file = join(options.output, folder, `${safeFileName(name)}.bas`);
    files.set(file, listing);
    return file;
  };
  const written = programs.map(({ id, title, repairs, listingFor }) => {
    const listings = machines.map((machine) => listingFor(machine));
    const uses = (listing: string): number => listings.filter((other) => other === listing).length;
    const [usual] = listings.toSorted((one, other) => uses(other) - uses(one));
    const editions = machines.flatMap((machine, at) =>
      listings[at] === usual ? [] : [write(machine, id, listings[at])],
    );
    return { id, title, file: write("", id, usual), editions, repairs };
  });
  for (const machine of machines) {
    if (subroutines[machine] !== undefined) write("subroutines", machine, subroutines[machine]);
  }
  await writeAll(options.output, files);
  tell(...doubts);
  if (options.json) return printJson(written);
  for (const { id, repairs } of written) for (const repair of repairs) print(describeRepair(id, repair));
  print(`wrote ${written.length} listings to ${options.output}`);
}

export async function writeCollection(
  options: Options & { readonly machine: MachineId; readonly output: string; readonly discFormat?: string },
): Promise<void> {
  const { machine, output, discFormat } = options;
  const config = withChoices(machine, options);
  const { zip, longTape } = collectionTapes(collectionOf(options), config);
  const discs = discFormat === undefined ? [] : collectionDiscs(collectionOf(options), machine, discFormat);
  const discName = (index: number): string => `${machine}${discs.length > 1 ? `-${index + 1}` : ""}.${discFormat}`;
  const files = {
    [join(output, `${machine}.zip`)]: zip,
    [join(output, `${machine}.${tapeFormatsFor(machine)[0]}`)]: longTape,
    ...Object.fromEntries(discs.map((disc, index) => [join(output, discName(index)), disc])),
  };
  await writeAll(output, new Map(Object.entries(files)));
  if (options.json) printJson(Object.keys(files));
  else print(`wrote ${Object.keys(files).join(" and ")}`);
}

/** If any of them may not be written, none is. */
async function writeAll(folder: string, files: ReadonlyMap<string, Uint8Array | string>): Promise<void> {
  makeFolder(folder);
  for (const path of files.keys()) {
    makeFolder(dirname(path));
    checkWritable(path);
  }
  for (const [path, contents] of files) await writeFile(path, contents);
}
