/** The build puts the file beside whichever bundle has this module. */
export const WEIGHTS = new URL("./recogniser.onnx", import.meta.url);
