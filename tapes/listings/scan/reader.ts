// From pictures and PDFs to listings. docs/scanning.md says how it works.
import { DIALECTS } from "../../basic/dialects.ts";
import { InputError } from "../../common/input-error.ts";
import type { MachineId } from "../../common/machine-id.ts";
import type { NamedBytes } from "../../common/tape.ts";
import { openDocument } from "./documents.ts";
import { refuseTooManyPages } from "./formats.ts";
import type { Host } from "./host.ts";
import { gatherListings, type Sheet } from "./listings.ts";
import { contextOf, type Page, type PagedDocument } from "./page.ts";
import { type Box, greyOf, type Picture, turned, unturnedBox } from "./picture.ts";
import { partOfWork, type Progress } from "./progress.ts";
import { readAnyWayUp, readPage } from "./read-page.ts";
import { loadRecogniser } from "./recogniser.ts";
import type { Scan } from "./scanned.ts";
import { textLayerRecogniser } from "./text-layer.ts";
import { transcribe } from "./transcribe.ts";

export interface Framing {
  /** The part to read, measured before any turn. */
  readonly crop?: Box;
  /** Quarter turns clockwise. A page that is plainly on its side or upside down is turned anyway. */
  readonly turns?: number;
}

export interface PageFile extends NamedBytes, Framing {
  /** Of a PDF, from 1. All of them, if not given. */
  readonly pages?: readonly number[];
  /** For pages of a PDF that are not framed as the rest are. */
  readonly framings?: Readonly<Record<number, Framing | undefined>>;
}

export interface ScanOptions {
  /** Its grammar settles close calls. Nothing is refused for being some other BASIC. */
  readonly machine?: MachineId;
  readonly signal?: AbortSignal;
  readonly onProgress?: Progress;
  /** Each page, as it was read: in grey, cropped and upright. A line's `pieces` are measured in these. */
  readonly onPicture?: (picture: Picture) => void;
}

/** More than this makes a page slower to read, and no clearer. */
const MOST_PIXELS = 6_000_000;
const LONGEST_SIDE = 8000;
const SMALLEST_SIDE = 8;

export async function drawPage(
  page: Page,
  host: Host,
  [left, top, width, height]: Box,
  scale: number,
): Promise<OffscreenCanvas> {
  const [across, down] = [width, height].map((side) => Math.max(Math.round(side * scale), SMALLEST_SIDE));
  const canvas = host.createCanvas(across, down);
  const context = contextOf(canvas);
  context.fillStyle = "white";
  context.fillRect(0, 0, across, down);
  await page.draw(canvas, scale, left, top);
  return canvas;
}

function partOf(page: Page, name: string, crop: Box = [0, 0, page.width, page.height]): Box {
  const [left, top] = [Math.max(crop[0], 0), Math.max(crop[1], 0)];
  const [width, height] = [
    Math.min(crop[0] + crop[2], page.width) - left,
    Math.min(crop[1] + crop[3], page.height) - top,
  ];
  if (width > 0 && height > 0) return [left, top, width, height];
  throw new InputError(
    `${name}: the crop lies outside the picture, which is ${Math.round(page.width)}x${Math.round(page.height)}`,
  );
}

async function readSheet(
  page: Page,
  name: string,
  framing: Framing,
  host: Host,
  progress: Progress,
): Promise<Omit<Sheet, "index" | "page"> & { picture: Picture }> {
  const part = partOf(page, name, framing.crop);
  const [left, top, width, height] = part;
  const scale = Math.min(
    page.greatestScale,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
  const characters = (await page.characters()).map((each) => ({
    ...each,
    x: (each.x - left) * scale,
    y: (each.y - top) * scale,
    width: each.width * scale,
  }));
  const canvas = await drawPage(page, host, part, scale);
  const grey = greyOf(contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height));
  const typeset =
    characters.length > 0 ? await readPage(grey, textLayerRecogniser(characters), partOfWork(progress, 0, 0.1)) : [];
  const asked = typeset.length > 0 ? 0 : (framing.turns ?? 0) & 3;
  const { columns, picture, turns } =
    typeset.length > 0
      ? { columns: typeset, picture: grey, turns: 0 }
      : await readAnyWayUp(turned(grey, asked), await loadRecogniser(host), partOfWork(progress, 0.1, 1));
  const toPicture = (box: Box): Box => {
    const [x, y, across, down] = unturnedBox(box, picture, asked + turns).map((length) => length / scale);
    return [Math.round(x + left), Math.round(y + top), Math.round(across), Math.round(down)];
  };
  return { columns, picture, toPicture };
}

function pagesOf({ name, pages }: PageFile, { isPdf, pageCount }: PagedDocument): readonly number[] {
  if (!isPdf || pages === undefined) return Array.from({ length: pageCount }, (_, index) => index + 1);
  const missing = pages.find((number) => !(Number.isInteger(number) && number >= 1 && number <= pageCount));
  if (missing !== undefined) throw new InputError(`${name} has no page ${missing}; its last is ${pageCount}`);
  return pages;
}

export async function scanPages(files: readonly PageFile[], host: Host, options: ScanOptions = {}): Promise<Scan> {
  refuseTooManyPages(files.length);
  const sheets: Sheet[] = [];
  const blank: string[] = [];
  let told = 0;
  const progress: Progress = (fraction) => {
    if (fraction > told + 0.01 || fraction === 1) options.onProgress?.((told = fraction));
    options.signal?.throwIfAborted();
  };
  for (const [index, file] of files.entries()) {
    const opened = await openDocument(file, host);
    try {
      const numbers = pagesOf(file, opened);
      refuseTooManyPages(sheets.length + numbers.length + files.length - index - 1);
      const ofFile = partOfWork(progress, index / files.length, (index + 1) / files.length);
      for (const [done, number] of numbers.entries()) {
        const ofPage = partOfWork(ofFile, done / numbers.length, (done + 1) / numbers.length);
        ofPage(0.05);
        const { picture, ...sheet } = await readSheet(
          await opened.page(number),
          file.name,
          file.framings?.[number] ?? file,
          host,
          ofPage,
        );
        ofPage(1);
        options.onPicture?.(picture);
        sheets.push({ ...sheet, index: sheets.length, page: opened.isPdf ? number : sheets.length + 1 });
        if (sheet.columns.length === 0) blank.push(opened.pageCount > 1 ? `page ${number} of ${file.name}` : file.name);
      }
    } finally {
      await opened.close();
    }
  }
  const dialect = options.machine && DIALECTS[options.machine];
  const listings = gatherListings(sheets).map((lines) => ({ lines: transcribe(lines, dialect) }));
  if (listings.length === 0) {
    const names = files.map(({ name }) => name).join(", ");
    throw new InputError(`${names}: no listing was found; it needs numbered lines of BASIC, in focus and evenly lit`);
  }
  return { listings, notes: blank.map((name) => `No listing was found in ${name}.`) };
}
