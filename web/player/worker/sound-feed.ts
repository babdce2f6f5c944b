import type { SoundMessage } from "../audio/protocol.ts";

/** About five milliseconds. */
const PARCEL_SAMPLES = 256;

/** The worker's end of the line to its AudioWorklet. */
export class SoundFeed {
  port: MessagePort | undefined = undefined;
  private readonly parcel = new Float32Array(PARCEL_SAMPLES);
  private filled = 0;
  private resting = true;

  readonly hear = (samples: Float32Array): void => {
    this.resting = false;
    for (const sample of samples) {
      this.parcel[this.filled++] = sample;
      if (this.filled < PARCEL_SAMPLES) continue;
      this.send(this.parcel);
      this.filled = 0;
    }
  };

  rest(): void {
    if (!this.resting) this.send("rest");
    this.resting = true;
  }

  private send(message: SoundMessage): void {
    this.port?.postMessage(message);
  }
}
