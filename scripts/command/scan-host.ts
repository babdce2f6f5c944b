import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import type { Host } from "../../tapes/listings/scan/host.ts";
import { WEIGHTS } from "../../tapes/listings/scan/weights.ts";

export const NODE_HOST: Host = {
  loadRuntime: () => import("onnxruntime-web"),
  loadWeights: () => readFile(WEIGHTS),
  loadPdfFile: async (folder, name) =>
    new Uint8Array(await readFile(createRequire(import.meta.url).resolve(`pdfjs-dist/${folder}/${name}`))),
  createCanvas: (width, height) => createCanvas(width, height) as unknown as OffscreenCanvas,
  decodePicture: async (bytes) => (await loadImage(bytes)) as unknown as ImageBitmap,
};
