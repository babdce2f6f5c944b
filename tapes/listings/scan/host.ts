import type { env, InferenceSession, Tensor } from "onnxruntime-web";

/** What the reader needs of its surroundings: the page's worker is one host, and Node is another. */
export interface Host {
  loadRuntime(): Promise<{ env: typeof env; InferenceSession: typeof InferenceSession; Tensor: typeof Tensor }>;
  /** recogniser.onnx. */
  loadWeights(): Promise<Uint8Array>;
  /** One of pdf.js's decoders or standard fonts. */
  loadPdfFile(folder: "wasm" | "standard_fonts", name: string): Promise<Uint8Array>;
  createCanvas(width: number, height: number): OffscreenCanvas;
  /** A PNG or JPEG file, the way up that its camera says. */
  decodePicture(bytes: Uint8Array): Promise<ImageBitmap>;
}
