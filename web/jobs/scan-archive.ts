// A `scans` record: a zip of the pages that a listing came from, and of what was read in them.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import * as v from "valibot";
import { InputError } from "../../tapes/common/input-error.ts";

const box = v.pipe(v.tuple([v.number(), v.number(), v.number(), v.number()]), v.readonly());
const list = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<unknown, readonly v.InferOutput<Item>[]> =>
  v.array(item);

const LINE = v.object({
  text: v.string(),
  doubtful: v.boolean(),
  doubts: list(v.object({ at: v.number(), length: v.number(), alternatives: list(v.string()) })),
  warning: v.optional(v.string()),
  pieces: list(v.object({ sheet: v.number(), box })),
});
const LINES = "lines.json";

export type KeptLine = v.InferOutput<typeof LINE>;

export interface KeptScan {
  readonly lines: readonly KeptLine[];
  /** JPEG files, by the number of their sheet. */
  readonly pictures: ReadonlyMap<number, Blob>;
}

const sheetsOf = (lines: readonly KeptLine[]): number[] => [
  ...new Set(lines.flatMap(({ pieces }) => pieces.map(({ sheet }) => sheet))),
];
const nameOf = (sheet: number): string => `page ${sheet + 1}.jpg`;

export function packScan(lines: readonly KeptLine[], pictures: readonly Uint8Array[]): Uint8Array {
  const files = Object.fromEntries(sheetsOf(lines).map((sheet) => [nameOf(sheet), pictures[sheet]]));
  // With no date in it, the same pages read twice are one record.
  return zipSync({ [LINES]: strToU8(JSON.stringify(lines)), ...files }, { level: 0, mtime: "1983-01-01T12:00" });
}

export function unpackScan(bytes: Uint8Array): KeptScan {
  try {
    const files = unzipSync(bytes, { filter: ({ originalSize }) => originalSize <= bytes.length * 20 });
    const lines = v.parse(v.array(LINE), JSON.parse(strFromU8(files[LINES])));
    const pictures = sheetsOf(lines).map(
      (sheet) => [sheet, new Blob([files[nameOf(sheet)] as BlobPart], { type: "image/jpeg" })] as const,
    );
    return { lines, pictures: new Map(pictures) };
  } catch {
    throw new InputError("The pictures kept with this listing are damaged. The listing itself is whole.");
  }
}
