import { ByteReader, ByteWriter, hasText } from "../../common/bytes.ts";
import { COMMODORE_RATE } from "../encodings/commodore-rates.ts";
import { InputError } from "../../common/input-error.ts";
import { inverted, isUpsideDown } from "../signal.ts";
import { refuseTooManyPulses, TapeBuilder } from "../tape-builder.ts";
import { LIMITS } from "../../common/limits.ts";
import type { Tape } from "../../common/tape.ts";
import { CUT_SHORT, type Reading, type Reporter, type TapeFormat } from "./format.ts";

const SIGNATURE = "C64-TAPE-RAW";
const C16_SIGNATURE = "C16-TAPE-RAW";

/** The time from each falling edge to the next, in eights of CPU cycles. */
export const COMMODORE_TAP: TapeFormat = {
  name: "Commodore TAP",
  extension: "tap",
  machines: ["vic20"],
  keepsTiming: true,
  recognises: (bytes) => hasText(bytes, SIGNATURE) || hasText(bytes, C16_SIGNATURE),
  read,
  write,
};

const VIC20_PLATFORM = 1;
const C16_PLATFORM = 2;
const PAL = 0;
const UNIT = 8;
/** A zero stands for a cycle that is too long for a byte. Version 0 does not say how long, and version 1 does. */
const OVERFLOW = 0;
const VERSION_0_OVERFLOW = 20_000;
const LONGEST_OVERFLOW = 0xffffff;

function read(bytes: Uint8Array, reporter: Reporter): Reading {
  const reader = new ByteReader(bytes, SIGNATURE.length);
  const [version, platform] = reader.bytes(4);
  if (platform === C16_PLATFORM || hasText(bytes, C16_SIGNATURE)) {
    throw new InputError("this is a tape for a Commodore 16 or Plus/4, which Typein does not emulate");
  }
  if (version > 1) throw new InputError(`this is version ${version} of Commodore TAP; only 0 and 1 can be read`);
  if (reader.u32() > reader.remaining) reporter.warn(CUT_SHORT);
  if (2 * reader.remaining > LIMITS.pulses) refuseTooManyPulses();

  // Many VIC-20 tapes carry the C64's platform byte. The two ROMs count alike, so the cycles are taken as they stand.
  const tape = new TapeBuilder(COMMODORE_RATE);
  while (reader.remaining > 0) {
    const units = reader.u8();
    if (units !== OVERFLOW) tape.cycles(units * UNIT);
    else if (version === 0) tape.cycles(VERSION_0_OVERFLOW);
    else if (reader.remaining >= 3) tape.cycles(reader.u24());
    else break;
  }
  // The last cycle needs a falling edge to end on.
  tape.pulse(UNIT);
  return { tape: tape.finish() };
}

function write(tape: Tape): Uint8Array {
  const { pulses, rate } = isUpsideDown(tape) ? inverted(tape) : tape;
  const body = new ByteWriter();
  for (let index = 0; index + 1 < pulses.length; index += 2) {
    const cycles = Math.round(((pulses[index] + pulses[index + 1]) * COMMODORE_RATE) / rate);
    const units = Math.max(1, Math.round(cycles / UNIT));
    if (units <= 0xff) body.u8(units);
    else
      for (let left = cycles; left > 0; left -= LONGEST_OVERFLOW)
        body.u8(OVERFLOW).u24(Math.min(left, LONGEST_OVERFLOW));
  }
  const header = new ByteWriter().text(SIGNATURE).u8(1).u8(VIC20_PLATFORM).u8(PAL).u8(0);
  return header.u32(body.length).bytes(body.finish()).finish();
}
