/// <reference types="audioworklet" />
import { PROCESSOR_NAME, type SoundMessage } from "./protocol.ts";
import { SampleQueue } from "./sample-queue.ts";

/** Plays one machine. The page hands it a port from that machine's worker, so a busy page cannot starve it. */
class SpeakerProcessor extends AudioWorkletProcessor {
  private readonly queue = new SampleQueue();

  constructor() {
    super();
    // A message without a port asks for a SoundReport, which is how tests and the benchmark listen in.
    this.port.onmessage = ({ ports: [fromWorker] }) => {
      if (fromWorker === undefined) return this.port.postMessage(this.queue.report);
      fromWorker.onmessage = ({ data }: MessageEvent<SoundMessage>) =>
        data === "rest" ? this.queue.rest() : this.queue.push(data);
    };
  }

  process(_inputs: Float32Array[][], [[output]]: Float32Array[][]): boolean {
    this.queue.pull(output);
    return true;
  }
}

registerProcessor(PROCESSOR_NAME, SpeakerProcessor);
