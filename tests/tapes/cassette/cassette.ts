import { ByteWriter } from "../../../tapes/common/bytes.ts";
import type { Tape } from "../../../tapes/common/tape.ts";
import { seeded } from "./examples.ts";

export const PLAIN = {
  rate: 22_050,
  bits: 16,
  isFloat: false,
  isExtensible: false,
  /** What each channel carries of the signal. Negative is inverted. */
  gains: [0.5],
  offset: 0,
  /** As shares of the signal's height: white noise (root mean square), and mains hum. */
  hiss: 0,
  hum: 0,
  speed: 1,
  /** How far the speed wanders, three times a second. */
  wow: 0,
  /** How much of the signal fades away, twice a second. */
  fading: 0,
};

const TREBLE_HERTZ = 3500;
const BASS_HERTZ = 120;

/** A WAV file of a tape as a cassette player would give it: rounded, drooping, and with whatever faults are asked for. */
export function cassette(tape: Tape, faults: Partial<typeof PLAIN> = {}) {
  const settings = { ...PLAIN, ...faults };
  const { rate, gains, offset, hiss, hum, speed, wow, fading } = settings;
  const random = seeded(7);
  const [treble, bass] = [TREBLE_HERTZ, BASS_HERTZ].map((hertz) => 1 - Math.exp((-2 * Math.PI * hertz) / rate));
  const data = new ByteWriter();
  let [pulse, left, rounded, charge] = [0, tape.pulses[0], 0, 0];
  for (let sample = 0; pulse < tape.pulses.length; sample++) {
    const turn = (2 * Math.PI * sample) / rate;
    const step = (speed * (1 + wow * Math.sin(3 * turn)) * tape.rate) / rate;
    let area = 0;
    for (let wanted = step; wanted > 0 && pulse < tape.pulses.length;) {
      const taken = Math.min(wanted, left);
      area += pulse & 1 ? taken : -taken;
      wanted -= taken;
      if ((left -= taken) === 0) left = tape.pulses[++pulse];
    }
    rounded += (area / step - rounded) * treble;
    charge += (rounded - charge) * bass;
    const signal = ((rounded - charge) / 2) * (1 - fading * Math.sin(turn) ** 2);
    const interference = hiss * (random() + random() + random() - 1.5) + (hum / 2) * Math.sin(50 * turn);
    for (const gain of gains) writeSample(data, offset + gain * (signal + interference), settings);
  }
  return wavFile(data.finish(), settings);
}

function writeSample(data: ByteWriter, sample: number, { bits, isFloat }: typeof PLAIN) {
  const whole = Math.round(Math.max(-1, Math.min(1, sample)) * (2 ** (bits - 1) - 1));
  if (isFloat) data.f32(sample);
  else if (bits === 8) data.u8(whole + 128);
  else for (let shift = 0; shift < bits; shift += 8) data.u8(whole >> shift);
}

export function wavFile(data: Uint8Array, { rate, bits, isFloat, isExtensible, gains } = PLAIN) {
  const kind = isFloat ? 3 : 1;
  const frame = (gains.length * bits) / 8;
  const format = new ByteWriter().u16(isExtensible ? 0xfffe : kind).u16(gains.length);
  format.u32(rate).u32(rate * frame);
  format.u16(frame).u16(bits);
  if (isExtensible) format.u16(22).u16(bits).u32(0).u16(kind).fill(0, 14);
  const body = new ByteWriter().text("WAVELIST").u32(3).text("odd\0");
  body.text("fmt ").u32(format.length).bytes(format.finish()).text("data").u32(data.length);
  const length = body.length + data.length;
  return new ByteWriter().text("RIFF").u32(length).bytes(body.finish()).bytes(data).finish();
}
