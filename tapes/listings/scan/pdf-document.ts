import { getDocument, OPS, type PDFPageProxy, Util, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
// With this loaded, pdf.js works in the thread that calls it, which in the page is already a worker.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
import { InputError } from "../../common/input-error.ts";
import type { NamedBytes } from "../../common/tape.ts";
import { contextOf, type Page, type PagedDocument } from "./page.ts";
import { SCAN_LIMITS } from "./formats.ts";
import type { Host } from "./host.ts";
import type { TextCharacter } from "./text-layer.ts";

const SCALE = 200 / 72;
const INVISIBLE_TEXT = 3;
const PAINTS_PICTURE = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject];

interface Surface {
  canvas: OffscreenCanvas;
  context: OffscreenCanvasRenderingContext2D;
}

/** pdf.js's own would look for a document to make canvases in, and an address to fetch files from. */
function factoriesFor(host: Host): object {
  const filesIn = (folder: Parameters<Host["loadPdfFile"]>[0]): object =>
    class {
      fetch({ filename }: { filename: string }): Promise<Uint8Array> {
        return host.loadPdfFile(folder, filename);
      }
    };
  class CanvasFactory {
    create(width: number, height: number): Surface {
      const canvas = host.createCanvas(width, height);
      return { canvas, context: contextOf(canvas) };
    }
    reset({ canvas }: Surface, width: number, height: number): void {
      Object.assign(canvas, { width, height });
    }
    destroy(surface: Surface): void {
      this.reset(surface, 1, 1);
    }
  }
  const noFilter = (): string => "none";
  class FilterFactory {
    addFilter = noFilter;
    addAlphaFilter = noFilter;
    addLuminosityFilter = noFilter;
    destroy = noFilter;
  }
  return {
    CanvasFactory,
    FilterFactory,
    WasmFactory: filesIn("wasm"),
    StandardFontDataFactory: filesIn("standard_fonts"),
  };
}

/** A scan's text is some other program's guess. It is invisible, or lies under a picture of much of the page. */
async function isScanned(page: PDFPageProxy): Promise<boolean> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const { width, height } = page.getViewport({ scale: 1 });
  const saved: number[] = [];
  let area = 1;
  let covered = 0;
  for (const [index, operation] of fnArray.entries()) {
    const operands = argsArray[index];
    if (operation === OPS.setTextRenderingMode && operands[0] === INVISIBLE_TEXT) return true;
    if (operation === OPS.save) saved.push(area);
    else if (operation === OPS.restore) area = saved.pop() ?? 1;
    else if (operation === OPS.transform) area *= Math.abs(operands[0] * operands[3] - operands[1] * operands[2]);
    else if (PAINTS_PICTURE.includes(operation)) covered += area;
  }
  return covered > (width * height) / 2;
}

async function charactersOf(page: PDFPageProxy): Promise<TextCharacter[]> {
  if (await isScanned(page)) return [];
  const viewport = page.getViewport({ scale: SCALE });
  return (await page.getTextContent()).items.flatMap((item) => {
    if (!("str" in item)) return [];
    const [across, down, , , x, y]: number[] = Util.transform(viewport.transform, item.transform);
    if (Math.abs(down) > across / 10) return [];
    const width = (item.width * SCALE) / item.str.length;
    return [...item.str].map((character, index) => ({ character, x: x + (index + 0.5) * width, y, width }));
  });
}

export async function openPdf({ name, bytes }: NamedBytes, host: Host): Promise<PagedDocument> {
  const refuse = (problem: unknown): never => {
    const isLocked = problem instanceof Error && problem.name === "PasswordException";
    throw new InputError(
      isLocked
        ? `${name}: this PDF is locked with a password; open it elsewhere, and save a copy without one`
        : `${name}: this PDF is damaged; fetch it again, or use a picture of the page`,
    );
  };
  const loading = getDocument({
    // pdf.js takes the bytes for its own.
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    maxImageSize: SCAN_LIMITS.pixels,
    isEvalSupported: false,
    disableFontFace: true,
    useSystemFonts: false,
    useWorkerFetch: false,
    ...factoriesFor(host),
  });
  const pdf = await loading.promise.catch(refuse);
  async function page(number: number): Promise<Page> {
    const proxy = await pdf.getPage(number).catch(refuse);
    const { width, height } = proxy.getViewport({ scale: SCALE });
    return {
      width,
      height,
      greatestScale: 2,
      async draw(canvas, scale, left, top) {
        const viewport = proxy.getViewport({ scale: SCALE * scale, offsetX: -left * scale, offsetY: -top * scale });
        // For printing, it does not wait for animation frames.
        await proxy
          .render({ canvas: canvas as unknown as HTMLCanvasElement, viewport, intent: "print" })
          .promise.catch(refuse);
        proxy.cleanup();
      },
      characters: () => charactersOf(proxy).catch(refuse),
    };
  }
  return { isPdf: true, pageCount: pdf.numPages, page, close: () => loading.destroy() };
}
