// A picture or a PDF, as pages that can be drawn.
import { InputError } from "../../common/input-error.ts";
import type { NamedBytes } from "../../common/tape.ts";
import { pageFormatOf, refuseLargeFile, SCAN_LIMITS } from "./formats.ts";
import type { Host } from "./host.ts";
import { contextOf, type Page, type PagedDocument } from "./page.ts";

const JPEG = { startOfScan: 0xda, end: 0xd9, frames: [0xc0, 0xc1, 0xc2] };

/** The pixels that a file says it has, before any is decoded. Undefined if it is cut short. */
function pixelsIn(bytes: Uint8Array): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (pageFormatOf(bytes) === "png") {
    const hasEnd = bytes.findLastIndex((_, at) => at + 4 <= bytes.length && view.getUint32(at) === 0x49454e44) > 24;
    return hasEnd ? view.getUint32(16) * view.getUint32(20) : undefined;
  }
  let pixels: number | undefined;
  for (let at = 2; at + 9 < bytes.length; at += bytes[at + 1] === 0xff ? 1 : 2 + view.getUint16(at + 2)) {
    if (JPEG.frames.includes(bytes[at + 1])) pixels = view.getUint16(at + 5) * view.getUint16(at + 7);
    if (bytes[at + 1] !== JPEG.startOfScan) continue;
    return bytes.findLastIndex((byte, end) => byte === 0xff && bytes[end + 1] === JPEG.end) > at ? pixels : undefined;
  }
  return undefined;
}

async function openPicture({ name, bytes }: NamedBytes, host: Host): Promise<PagedDocument> {
  const damaged = new InputError(`${name}: this picture is damaged or cut short; save it or take it again`);
  const pixels = pixelsIn(bytes);
  if (!pixels) throw damaged;
  if (pixels > SCAN_LIMITS.pixels) {
    throw new InputError(`${name} has more than ${SCAN_LIMITS.pixels / 1e6} million pixels; make it smaller`);
  }
  const image = await host.decodePicture(bytes).catch(() => Promise.reject(damaged));
  const page: Page = {
    width: image.width,
    height: image.height,
    greatestScale: 1,
    async draw(canvas, scale, left, top) {
      const context = contextOf(canvas);
      context.imageSmoothingEnabled = scale !== 1;
      context.imageSmoothingQuality = scale < 0.6 ? "medium" : "low";
      context.drawImage(image, -left * scale, -top * scale, image.width * scale, image.height * scale);
    },
    characters: async () => [],
  };
  return { isPdf: false, pageCount: 1, page: async () => page, close: async () => {} };
}

export async function openDocument(file: NamedBytes, host: Host): Promise<PagedDocument> {
  const format = pageFormatOf(file.bytes);
  if (format === undefined)
    throw new InputError(`${file.name} is not a PNG, JPEG or PDF file; save it as one of those`);
  refuseLargeFile(file.name, file.bytes.length);
  return format === "pdf" ? (await import("./pdf-document.ts")).openPdf(file, host) : openPicture(file, host);
}
