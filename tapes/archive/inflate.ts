import { InputError } from "../common/input-error.ts";

/** One of fflate's streaming decoders: Inflate, Gunzip or Unzlib. */
type Decoder = new (onData: (chunk: Uint8Array) => void) => { push(chunk: Uint8Array, final: boolean): void };

/** Deflate packs a thousand to one at most, so no step unpacks more than four megabytes. */
const STEP = 4096;

/** Unpacks a little at a time, so that the caller can stop as soon as it has seen enough. */
export function* inflate(packed: Uint8Array, Decoder: Decoder): Generator<Uint8Array> {
  const chunks: Uint8Array[] = [];
  const decoder = new Decoder((chunk) => chunks.push(chunk));
  for (let offset = 0; offset < packed.length; offset += STEP) {
    let isBad = false;
    try {
      decoder.push(packed.subarray(offset, offset + STEP), offset + STEP >= packed.length);
    } catch {
      isBad = true;
    }
    yield* chunks.splice(0);
    if (isBad) throw new BadPacking();
  }
}

/** As `inflate`, but it ends quietly at a fault, with all that came before it. */
export function* inflateWhatItCan(packed: Uint8Array, Decoder: Decoder, onFault?: () => void): Generator<Uint8Array> {
  try {
    yield* inflate(packed, Decoder);
  } catch {
    onFault?.();
  }
}

export class BadPacking extends InputError {
  constructor() {
    super("the packed data is damaged or cut short; try another copy");
  }
}
