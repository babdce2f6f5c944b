import { Unzlib, zlibSync } from "fflate";
import { ByteReader, ByteWriter, hasText, joinBytes } from "../../common/bytes.ts";
import { inflateWhatItCan } from "../../archive/inflate.ts";
import { InputError } from "../../common/input-error.ts";
import { LIMITS } from "../../common/limits.ts";
import { MACHINE_IDS } from "../../common/machine-id.ts";
import { withClosingEdges } from "../signal.ts";
import { refuseTooManyPulses, TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import type { Reading, Reporter, TapeFormat } from "./format.ts";

const SIGNATURE = "Compressed Square Wave\x1a";

/** The length of each pulse, in samples. */
export const CSW: TapeFormat = {
  name: "CSW",
  extension: "csw",
  machines: MACHINE_IDS,
  isRecording: true,
  recognises: (bytes) => hasText(bytes, SIGNATURE),
  read,
  write,
};

const PLAIN = 1;
const ZLIB = 2;
const STARTS_HIGH = 0x01;
const APPLICATION_LENGTH = 16;
/** A zero is followed by a length that needs four bytes. */
const ESCAPE = 0;
/** Many emulators take no other rate. */
const WRITTEN_RATE = 44_100;
const DAMAGED = "the packed pulses are damaged or cut short, so the rest of the tape is missing";

function read(bytes: Uint8Array, reporter: Reporter): Reading {
  const header = new ByteReader(bytes, SIGNATURE.length);
  const [version] = header.bytes(2);
  if (version !== 1 && version !== 2)
    throw new InputError(`this is version ${version} of CSW; only 1 and 2 can be read`);
  const rate = version === 1 ? header.u16() : header.u32();
  if (version === 2) header.skip(4);
  const [compression, flags] = header.bytes(2);
  header.skip(version === 1 ? 3 : header.u8() + APPLICATION_LENGTH);

  const tape = new TapeBuilder(rate);
  tape.level = flags & STARTS_HIGH;
  layCswPulses(tape, { packed: header.upTo(Infinity), compression, rate }, reporter);
  return { tape: tape.finish() };
}

/** TZX files hold these too. */
export function layCswPulses(
  tape: TapeBuilder,
  { packed, compression, rate }: { packed: Uint8Array; compression: number; rate: number },
  reporter: Reporter,
): void {
  if (rate === 0) throw new InputError("the CSW header gives no sample rate; try another copy");
  if (compression !== PLAIN && compression !== ZLIB) {
    throw new InputError(`CSW compression ${compression} is not known; only RLE and Z-RLE can be read`);
  }
  const lengths = new ByteReader(compression === ZLIB ? unpackLengths(packed, reporter) : packed);
  if (lengths.remaining > LIMITS.pulses) refuseTooManyPulses();
  const sample = tape.rate / rate;
  while (lengths.remaining > 0) {
    const length = lengths.u8();
    if (length !== ESCAPE) tape.pulse(length * sample);
    else if (lengths.remaining >= 4) tape.pulse(lengths.u32() * sample);
    else break;
  }
}

function unpackLengths(packed: Uint8Array, reporter: Reporter): Uint8Array {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (const chunk of inflateWhatItCan(packed, Unzlib, () => reporter.warn(DAMAGED))) {
    if ((length += chunk.length) > LIMITS.pulses) refuseTooManyPulses();
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}

function write(tape: Tape): Uint8Array {
  const sampled = new TapeBuilder(WRITTEN_RATE);
  withClosingEdges(tape).pulses.forEach((length, index) =>
    sampled.hold(index & 1, (length * WRITTEN_RATE) / tape.rate),
  );
  const { pulses } = sampled.finish();
  const startsHigh = pulses[0] === 0;
  const body = new ByteWriter();
  for (const length of pulses.subarray(Number(startsHigh))) {
    if (length > 0 && length <= 0xff) body.u8(length);
    else body.u8(ESCAPE).u32(length);
  }
  const header = new ByteWriter().text(SIGNATURE).u8(2).u8(0).u32(WRITTEN_RATE);
  header.u32(pulses.length - Number(startsHigh)).u8(ZLIB);
  header.u8(startsHigh ? STARTS_HIGH : 0).u8(0);
  return header.text("Typein".padEnd(APPLICATION_LENGTH, "\0")).bytes(zlibSync(body.finish())).finish();
}
