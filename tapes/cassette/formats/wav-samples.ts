import { ByteReader, textOf } from "../../common/bytes.ts";
import { InputError } from "../../common/input-error.ts";
import { CUT_SHORT, type Reporter } from "./format.ts";

export const PCM = 0x0001;
const FLOAT = 0x0003;
/** The true format then follows, further on in the chunk. */
const EXTENSIBLE = 0xfffe;
const TRUE_FORMAT_OFFSET = 24;
const RIFF_HEADER_LENGTH = 12;
const LOWEST_RATE = 6000;
const HIGHEST_RATE = 768_000;
const MOST_CHANNELS = 32;

type SampleReader = (view: DataView, offset: number) => number;

/** By format and bytes in a sample. Each gives -1 to 1. */
const SAMPLE_READERS: Record<string, SampleReader | undefined> = {
  [`${PCM} 1`]: (view, offset) => (view.getUint8(offset) - 0x80) / 0x80,
  [`${PCM} 2`]: (view, offset) => view.getInt16(offset, true) / 2 ** 15,
  [`${PCM} 3`]: (view, offset) => (view.getInt16(offset + 1, true) * 256 + view.getUint8(offset)) / 2 ** 23,
  [`${PCM} 4`]: (view, offset) => view.getInt32(offset, true) / 2 ** 31,
  [`${FLOAT} 4`]: (view, offset) => tamed(view.getFloat32(offset, true)),
  [`${FLOAT} 8`]: (view, offset) => tamed(view.getFloat64(offset, true)),
};

/** Some programs scale floats as they would integers. One that is wilder, or no number, would poison a running sum. */
function tamed(sample: number): number {
  return Math.abs(sample) <= 2 ** 31 ? sample : 0;
}

/** The sound in a WAV file. It is converted a stretch at a time, and never held whole as floats. */
export class WavSamples {
  readonly rate: number;
  readonly channels: number;
  /** Samples in each channel. */
  readonly length: number;
  private readonly view: DataView;
  private readonly sampleBytes: number;
  private readonly readSample: SampleReader;

  constructor(bytes: Uint8Array, reporter: Reporter) {
    const { format, data } = findChunks(bytes, reporter);
    const fields = new ByteReader(format);
    const stated = fields.u16();
    const kind = stated === EXTENSIBLE ? new ByteReader(format, TRUE_FORMAT_OFFSET).u16() : stated;
    this.channels = fields.u16();
    this.rate = fields.u32();
    const bits = fields.skip(6).u16();
    this.sampleBytes = Math.ceil(bits / 8);
    const readSample = SAMPLE_READERS[`${kind} ${this.sampleBytes}`];
    if (readSample === undefined) {
      throw new InputError(`the sound is compressed (format ${kind}, ${bits} bits); save it again as plain PCM`);
    }
    if (this.rate < LOWEST_RATE || this.rate > HIGHEST_RATE || this.channels < 1 || this.channels > MOST_CHANNELS) {
      throw new InputError(`no tape fits ${this.channels} channels at ${this.rate} Hz; record it again at 44100 Hz`);
    }
    this.readSample = readSample;
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
    this.length = Math.floor(data.length / (this.channels * this.sampleBytes));
  }

  /** Fills `samples` from sample `first` on. Before the start and after the end, the nearest sample is held. */
  read(channel: number, first: number, samples: Float64Array): void {
    const { view, readSample, sampleBytes, channels, length } = this;
    for (let index = 0; index < samples.length; index++) {
      const frame = Math.max(0, Math.min(first + index, length - 1));
      samples[index] = readSample(view, (frame * channels + channel) * sampleBytes);
    }
  }
}

function findChunks(bytes: Uint8Array, reporter: Reporter): { format: Uint8Array; data: Uint8Array } {
  const file = new ByteReader(bytes, RIFF_HEADER_LENGTH);
  let format: Uint8Array | undefined;
  let data: Uint8Array | undefined;
  while (file.remaining >= 8) {
    const [id, length] = [textOf(file.bytes(4)), file.u32()];
    if (id === "\0\0\0\0") break;
    // A recorder that was streaming, or was stopped short, never came back to fill in the length.
    const isOpenEnded = id === "data" && (length === 0 || length >= 0x7fff0000);
    const chunk = file.upTo(isOpenEnded ? Infinity : length);
    if (id === "fmt ") format = chunk;
    if (id === "data") data = chunk;
    if (id === "data" && !isOpenEnded && chunk.length < length) reporter.warn(CUT_SHORT);
    if (format !== undefined && data !== undefined) return { format, data };
    file.upTo(length % 2);
  }
  throw new InputError(`the WAV file has no ${format === undefined ? "format chunk" : "sound"}; try another copy`);
}
