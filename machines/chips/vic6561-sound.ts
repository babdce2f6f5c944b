import type { Clock } from "../../cores/clock.ts";
import type { State } from "../../cores/state.ts";
import { FULL_SCALE, type Speaker } from "../io/speaker.ts";

const ENABLED = 0x80;
/** The cycles in each count of the bass, alto, soprano and noise dividers. */
const PRESCALERS = [16, 8, 4, 2];
const NOISE = 3;
const NOISE_AT_REST = 0xffff;
/** What a voice that is high adds to the output for each step of volume. Four at full volume stay under half scale. */
const VOICE_LEVEL = FULL_SCALE >> 7;
/** The output never rests at zero, so the volume alone can make a sound. Sampled speech relies on it. */
const RESTING_LEVEL = VOICE_LEVEL >> 2;

/** A divider clocks a ring of eight bits, fed back inverted, so a tone is sixteen steps long. */
class Voice {
  register = 0;
  ring = 0;
  nextStep = 0;

  serialise(state: State): void {
    this.register = state.u8("register", this.register);
    this.ring = state.u8("ring", this.ring);
    this.nextStep = state.integer("nextStep", this.nextStep, 0);
  }
}

/** The 6561's three tones and noise. */
export class Sound {
  private readonly voices = PRESCALERS.map(() => new Voice());
  private volume = 0;
  /** A shift register with feedback. The noise voice's ring steps only when this one's output rises. */
  private noise = NOISE_AT_REST;
  private readonly clock: Clock;
  private readonly speaker: Speaker;

  constructor(clock: Clock, speaker: Speaker) {
    this.clock = clock;
    this.speaker = speaker;
  }

  setVoice(index: number, register: number): void {
    this.voices[index].register = register;
  }

  setVolume(volume: number): void {
    const level = this.voices.reduce((sum, { ring }) => sum + (ring & 1) * VOICE_LEVEL, RESTING_LEVEL);
    if (volume !== this.volume) this.speaker.step(this.clock.now, (volume - this.volume) * level);
    this.volume = volume;
  }

  catchUp(): void {
    const { now } = this.clock;
    for (let index = 0; index < PRESCALERS.length; index++) {
      const voice = this.voices[index];
      const feed = voice.register & ENABLED ? 1 : 0;
      // The divider counts up from the register to 127, and from 127 itself it has to go all the way round.
      const period = (~voice.register & 0x7f || 0x80) * PRESCALERS[index];
      // A voice that is off soon comes to rest, and then only its divider moves.
      if (feed === 0 && voice.ring === 0 && (index !== NOISE || this.noise === NOISE_AT_REST)) {
        voice.nextStep += Math.max(0, Math.ceil((now - voice.nextStep) / period)) * period;
      }
      for (; voice.nextStep < now; voice.nextStep += period) {
        if (index === NOISE && !this.stepNoise(feed) && feed) continue;
        const { ring } = voice;
        const output = ~(ring >> 7) & feed;
        voice.ring = ((ring << 1) & 0xff) | output;
        const change = (output - (ring & 1)) * VOICE_LEVEL * this.volume;
        if (change !== 0) this.speaker.step(voice.nextStep, change);
      }
    }
  }

  serialise(state: State): void {
    this.voices.forEach((voice, index) => state.part(`voice${index}`, voice));
    this.volume = state.integer("volume", this.volume, 0, 0x0f);
    this.noise = state.u16("noise", this.noise);
    // A voice that a damaged state had left far behind would take for ever to catch up.
    if (this.voices.some(({ nextStep }) => nextStep < this.clock.now)) state.refuse("nextStep");
  }

  /** True if its output rose. While the voice is off it fills with ones. */
  private stepNoise(feed: number): boolean {
    const { noise } = this;
    const bit = feed ? ((noise >> 3) ^ (noise >> 12) ^ (noise >> 14) ^ (noise >> 15)) & 1 : 1;
    this.noise = ((noise << 1) & 0xffff) | bit;
    return bit > (noise & 1);
  }
}
