import { SAMPLE_RATE } from "../../../machines/io/speaker.ts";
import { PROCESSOR_NAME } from "./protocol.ts";
import workletUrl from "./worklet.ts?worker&url";

/** The page's audio output. Make it during a gesture: browsers keep it suspended until there has been one. */
export class SoundCard {
  /** Over plain HTTP the node's class is there, but the worklet is not. */
  static readonly available = "AudioWorklet" in globalThis;
  private readonly context = new AudioContext({ sampleRate: SAMPLE_RATE });
  private readonly ready = this.context.audioWorklet.addModule(workletUrl);

  /** Browsers suspend it again after a call or a sleep. */
  wake(): void {
    // An iPhone that is set to silent mutes every other kind of session.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession !== undefined) audioSession.type = "playback";
    if (this.context.state !== "running") void this.context.resume();
  }

  /** A port on which a worker can send SoundMessages, until `closed` aborts. */
  async openChannel(closed?: AbortSignal): Promise<MessagePort> {
    await this.ready;
    const node = new AudioWorkletNode(this.context, PROCESSOR_NAME, { numberOfInputs: 0, outputChannelCount: [1] });
    const { port1, port2 } = new MessageChannel();
    node.port.postMessage(null, [port1]);
    node.connect(this.context.destination);
    closed?.addEventListener("abort", () => (node.disconnect(), node.port.close()));
    return port2;
  }
}
