import { InputError } from "../../tapes/common/input-error.ts";
import type { MachineId } from "../../tapes/common/machine-id.ts";
import type { NamedBytes } from "../../tapes/common/tape.ts";
import { likelyMachines } from "../../tapes/listings/likely-machines.ts";
import { openDocument } from "../../tapes/listings/scan/documents.ts";
import { refuseLargeFile } from "../../tapes/listings/scan/formats.ts";
import { contextOf, type PagedDocument } from "../../tapes/listings/scan/page.ts";
import type { Picture } from "../../tapes/listings/scan/picture.ts";
import { drawPage, type PageFile, scanPages } from "../../tapes/listings/scan/reader.ts";
import { describeListing, textOfScan } from "../../tapes/listings/scan/scanned.ts";
import { packScan } from "./scan-archive.ts";
import { fetchPdfReader, WORKER_HOST } from "./scan-host.ts";

export interface Preview {
  readonly picture: Blob;
  /** In the units of a crop. */
  readonly width: number;
  readonly height: number;
  readonly pageCount: number;
}

export interface ChosenFile extends Pick<PageFile, "pages" | "framings"> {
  readonly file: File;
}

export interface FoundListing {
  readonly description: string;
  readonly text: string;
  readonly machine: MachineId;
  /** For its `scans` record. */
  readonly bytes: Uint8Array;
}

const PREVIEW_SIDE = 1100;
const JPEG = { type: "image/jpeg", quality: 0.8 };

async function read(file: File): Promise<NamedBytes> {
  refuseLargeFile(file.name, file.size);
  const contents = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new InputError(`${file.name} could not be read; open it again`)));
  return { name: file.name, bytes: new Uint8Array(contents) };
}

const previewed = new Map<number, Promise<PagedDocument>>();

/** `key` names the file, so that it is opened once however many of its pages are looked at. */
export async function preview(key: number, file: File, number: number): Promise<Preview> {
  const opening = previewed.get(key) ?? read(file).then((named) => openDocument(named, WORKER_HOST));
  previewed.set(key, opening);
  const opened = await opening;
  const page = await opened.page(number);
  const { width, height } = page;
  const canvas = await drawPage(
    page,
    WORKER_HOST,
    [0, 0, width, height],
    Math.min(PREVIEW_SIDE / Math.max(width, height), 1),
  );
  if (!opened.isPdf) previewed.delete(key);
  return { picture: await canvas.convertToBlob(JPEG), width, height, pageCount: opened.pageCount };
}

async function jpegOf({ width, height, pixels }: Picture): Promise<Uint8Array> {
  const image = new ImageData(width, height);
  const words = new Uint32Array(image.data.buffer);
  for (let at = 0; at < pixels.length; at++) words[at] = 0xff000000 | (pixels[at] * 0x010101);
  const canvas = new OffscreenCanvas(width, height);
  contextOf(canvas).putImageData(image, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob(JPEG)).arrayBuffer());
}

export async function readListings(
  chosen: readonly ChosenFile[],
  inFront: MachineId,
  onProgress: (fraction: number) => void,
): Promise<{ listings: FoundListing[]; notes: readonly string[] }> {
  const fetching = fetchPdfReader();
  const files = await Promise.all(chosen.map(async ({ file, ...choice }) => ({ ...(await read(file)), ...choice })));
  const encoding: Promise<Uint8Array>[] = [];
  const onPicture = (picture: Picture): unknown => encoding.push(jpegOf(picture));
  const { listings, notes } = await scanPages(files, WORKER_HOST, { machine: inFront, onProgress, onPicture });
  const pictures = await Promise.all(encoding);
  await fetching;
  const found = listings.map((listing) => {
    const text = textOfScan(listing);
    const likely = likelyMachines(text);
    const machine = likely.includes(inFront) ? inFront : (likely[0] ?? inFront);
    return { description: describeListing(listing), text, machine, bytes: packScan(listing.lines, pictures) };
  });
  return { listings: found, notes };
}
