import { readSnapshot, snapshotFormatsFor, writeSnapshot } from "../../machines/snapshots/files.ts";
import type { RomImage, RomSet } from "../../roms-loader/rom-set.ts";
import { joinLines, readRows, splitLines } from "../../tapes/basic/lines.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { type PreparedProgram, prepareProgram, subroutinesFile } from "../../tapes/programs/prepare.ts";
import type { BookRecord, Records, SnapshotRecord, TapeRecord } from "../storage/records.ts";
import { closeUpOf, DRAWING_SECONDS } from "../worker/photographs.ts";
import { Setup } from "../worker/setup.ts";
import { collectionOf, programIn } from "./collections.ts";
import { fileName, withoutExtension } from "./file-names.ts";
import { readFragment, type SharedListing, writeFragment } from "./share-link.ts";
import type { Diagnosis, LessonPlan, Opened, Shelf } from "./types.ts";

/** A card's program runs until it waits for a key, or for this long. */
const DEMONSTRATION_SECONDS = 8;

// A first visit needs neither of these, so they are fetched when they are first used.
const tapeBench = (): Promise<typeof import("./tape-bench.ts")> => import("./tape-bench.ts");
const proofreader = (): Promise<typeof import("./proofreader.ts")> => import("./proofreader.ts");

async function prepared(listing: string, machine: MachineId, book?: BookRecord): Promise<PreparedProgram> {
  return prepareProgram(listing, machine, { subroutines: (await collectionOf(book)).subroutines[machine] });
}

/** All the page's work that needs no running machine. An undefined book stands for our own library. */
export class Workshop {
  async shelf(book: BookRecord | undefined): Promise<Shelf> {
    const { programs, doubts } = await collectionOf(book);
    const summaries = programs.map(({ id, title, description, keys, category, page, notes, variations, repairs }) => {
      return { id, title, description, keys, category, page, notes, variations, repairs };
    });
    return { book: book?.id, title: book ? withoutExtension(book.name) : "Our library", programs: summaries, doubts };
  }

  async listingOf(book: BookRecord | undefined, id: string, machine: MachineId, variation?: string): Promise<string> {
    return (await programIn(book, id)).listingFor(machine, variation);
  }

  /** Runs a program, and gives its screen as a PNG file. */
  async photograph(book: BookRecord | undefined, id: string, machine: MachineId, roms: RomSet): Promise<Uint8Array> {
    const program = await programIn(book, id);
    const operator = new Setup(machine, roms).holding(await this.prepare(program.listingFor(machine), machine, book));
    operator.enter("RUN").type(program.demoKeys ?? "");
    operator.run(DEMONSTRATION_SECONDS);
    operator.machine.display.enabled = true;
    operator.advance(DRAWING_SECONDS);
    return closeUpOf(operator.machine.display);
  }

  /** A listing as SAVE would write it, with the subroutines that it calls. */
  async prepare(listing: string, machine: MachineId, book: BookRecord | undefined): Promise<TapeFile> {
    return (await prepared(listing, machine, book)).file;
  }

  /** The same, for text that a person has written or pasted. */
  async prepareText(text: string, machine: MachineId, book: BookRecord | undefined): Promise<TapeFile> {
    return this.prepare((await proofreader()).tidy(text, machine), machine, book);
  }

  async planLesson(name: string, text: string, machine: MachineId, book: BookRecord | undefined): Promise<LessonPlan> {
    const tidied = (await proofreader()).tidy(text, machine);
    const { file, listing } = await prepared(tidied, machine, book);
    // Of two lines with one number, the ROM keeps the later.
    const own = new Map(splitLines(tidied).map((line) => [line.number, line]));
    const all = splitLines(listing);
    const lines = readRows(joinLines([...own.values()].filter(({ body }) => body !== ""))).map((row) => row.text);
    if (lines.length === 0) throw new InputError("There are no numbered lines to type in.");
    const subroutines = subroutinesFile(machine, joinLines(all.filter(({ number }) => !own.has(number))));
    return { name, lines, subroutines, whole: file, lineNumbers: all.map(({ number }) => number) };
  }

  async examine(text: string, machine: MachineId, book: BookRecord | undefined): Promise<Diagnosis> {
    return (await proofreader()).examine(text, machine, (await collectionOf(book)).subroutines[machine]);
  }

  async rewrite(how: "applySafeFixes" | "renumber", text: string, machine: MachineId): Promise<string> {
    return (await proofreader())[how](text, machine);
  }

  async splitPaste(text: string, machine: MachineId): Promise<{ lines: string; commands: string }> {
    return (await proofreader()).splitPaste(text, machine);
  }

  async tapeFormats(machine: MachineId): Promise<string[]> {
    return (await tapeBench()).tapeFormatsFor(machine);
  }

  async tapeOf(file: TapeFile, machine: MachineId, format?: string): Promise<NamedBytes> {
    return (await tapeBench()).tapeOf(file, machine, format);
  }

  async convert(record: TapeRecord, format: string): Promise<NamedBytes> {
    return (await tapeBench()).convert(record, format);
  }

  async collection(book: BookRecord | undefined, machine: MachineId, form: "zip" | "longTape"): Promise<NamedBytes> {
    const title = book ? withoutExtension(book.name) : "typein";
    return (await tapeBench()).tapesOf(await collectionOf(book), title, machine, form);
  }

  async listTape(record: TapeRecord, entry?: number): Promise<{ name: string; text: string } | undefined> {
    return (await tapeBench()).listTape(record, entry);
  }

  snapshotFormats(machine: MachineId): string[] {
    return snapshotFormatsFor(machine);
  }

  exportSnapshot(record: SnapshotRecord, format: string): NamedBytes {
    return { name: fileName(record.name, format), bytes: writeSnapshot(readSnapshot(record), { format }) };
  }

  writeLink(listing: SharedListing): string {
    return writeFragment(listing);
  }

  readLink(fragment: string): SharedListing {
    return readFragment(fragment);
  }

  async backUp(records: Records): Promise<Uint8Array> {
    return (await import("./backup.ts")).writeBackup(records);
  }

  /** Says what each of the user's files is. With `insist`, a tape is taken to be for `machine` whatever it seems. */
  async open(
    files: readonly File[],
    context: { machine: MachineId; insist: boolean; images: readonly RomImage[] },
    onProgress: (fraction: number) => void,
  ): Promise<Opened[]> {
    return (await import("./open.ts")).open(files, { ...context, onProgress });
  }
}
