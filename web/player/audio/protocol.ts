export const PROCESSOR_NAME = "speaker";

/** From a worker to its worklet: samples, or word that no more are due. */
export type SoundMessage = Float32Array | "rest";
