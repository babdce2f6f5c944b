import runtime from "onnxruntime-web/ort-wasm-simd-threaded.wasm?url";
import fixed from "pdfjs-dist/standard_fonts/FoxitFixed.pfb?url";
import fixedBold from "pdfjs-dist/standard_fonts/FoxitFixedBold.pfb?url";
import serif from "pdfjs-dist/standard_fonts/FoxitSerif.pfb?url";
import sans from "pdfjs-dist/standard_fonts/LiberationSans-Regular.ttf?url";
import jbig2 from "pdfjs-dist/wasm/jbig2.wasm?url";
import openjpeg from "pdfjs-dist/wasm/openjpeg.wasm?url";
import { InputError } from "../../tapes/common/input-error.ts";
import type { Host } from "../../tapes/listings/scan/host.ts";
import { WEIGHTS } from "../../tapes/listings/scan/weights.ts";

/** By the start of the name that pdf.js asks for. Italics are drawn upright, which spares a download. */
const PDF_FILES = { jbig2, openjpeg, FoxitFixedBold: fixedBold, FoxitFixed: fixed, FoxitSerif: serif, "": sans };

async function fetchBytes(address: string | URL): Promise<Uint8Array> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok)
    throw new InputError("The reader could not be fetched. It needs a connection the first time that it is used.");
  return new Uint8Array(await response.arrayBuffer());
}

export const WORKER_HOST: Host = {
  async loadRuntime() {
    const [onnx, wasmBinary] = await Promise.all([import("onnxruntime-web/wasm"), fetchBytes(runtime)]);
    onnx.env.wasm.wasmBinary = wasmBinary;
    return onnx;
  },
  loadWeights: () => fetchBytes(WEIGHTS),
  loadPdfFile: (_, name) =>
    fetchBytes(Object.entries(PDF_FILES).find(([start]) => name.startsWith(start))?.[1] ?? sans),
  createCanvas: (width, height) => new OffscreenCanvas(width, height),
  decodePicture: (bytes) => createImageBitmap(new Blob([bytes as BlobPart])),
};

/** Fetches what a picture did not need, so that a PDF too can be read offline afterwards. */
export async function fetchPdfReader(): Promise<void> {
  await Promise.allSettled([
    import("../../tapes/listings/scan/pdf-document.ts"),
    ...Object.values(PDF_FILES).map(fetchBytes),
  ]);
}
