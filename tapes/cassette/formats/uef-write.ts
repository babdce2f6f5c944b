import { ByteWriter } from "../../common/bytes.ts";
import { BASE_HERTZ, type Baud, type Burst, CARRIER_HERTZ, findAcornBursts } from "../encodings/acorn-signal.ts";
import { isNear, secondsBetween, type Span, spansBetween } from "../signal.ts";
import type { Tape } from "../../common/tape.ts";
import { checkHoldsAll } from "./other-data.ts";
import { CHUNK, UEF_SIGNATURE, WAVE } from "./uef-chunks.ts";

const MINOR_VERSION = 10;
const MAJOR_VERSION = 0;
const LONGEST_COUNT = 0xffff;
/** Fewer than this on their own are only hiss that happened to have the pitch. */
const FEWEST_CYCLES = 8;
/** In a string of cycles: a good length of carrier, or else everything up to the next. */
const CARRIER_OR_PATTERN = /1{8,}|.+?(?=1{8}|$)/g;

/** Bytes go in as bytes, and whatever else is in the two tones goes in cycle by cycle. */
export function writeUef(tape: Tape): Uint8Array {
  const bursts = findAcornBursts(tape).filter(({ isClean }) => isClean);
  checkHoldsAll(tape, { extension: "uef", spans: bursts, hertz: [BASE_HERTZ, CARRIER_HERTZ], better: ".csw or .wav" });
  const writer = new UefWriter(tape);
  spansBetween(tape, bursts).forEach((span, index) => {
    writer.writeCycles(span);
    if (index < bursts.length) writer.writeBytes(bursts[index]);
  });
  return writer.file.finish();
}

class UefWriter {
  readonly file = new ByteWriter().text(UEF_SIGNATURE).u8(MINOR_VERSION).u8(MAJOR_VERSION);
  private readonly tape: Tape;
  private baud: Baud = 1200;

  constructor(tape: Tape) {
    this.tape = tape;
    this.chunk(CHUNK.origin, new ByteWriter().text("Typein\0"));
  }

  writeBytes(burst: Burst): void {
    if (burst.baud !== this.baud) this.chunk(CHUNK.baud, new ByteWriter().u16(burst.baud));
    this.baud = burst.baud;
    this.chunk(CHUNK.bytes, new ByteWriter().bytes(Uint8Array.from(burst.bytes)));
  }

  /** Takes runs of the two tones and runs of anything else, which are gaps, in turn. */
  writeCycles({ firstPulse, endPulse }: Span): void {
    let gapStart = firstPulse;
    for (let index = firstPulse; index < endPulse;) {
      const start = index;
      let cycles = "";
      for (let bit; index + 1 < endPulse && (bit = this.toneAt(index)) !== undefined; index += 2) cycles += bit;
      const isHiss = cycles.length < FEWEST_CYCLES && start > firstPulse && index + 1 < endPulse;
      if (cycles === "" || isHiss) {
        index = start + 1;
      } else {
        this.writeGap(secondsBetween(this.tape, gapStart, start));
        this.writeTones(cycles);
        gapStart = index;
      }
    }
    this.writeGap(secondsBetween(this.tape, gapStart, endPulse));
  }

  /** 0 for a cycle of the base tone, and 1 for one of the carrier. */
  private toneAt(index: number): number | undefined {
    const { pulses, rate } = this.tape;
    const hertz = rate / (pulses[index] + pulses[index + 1]);
    return isNear(hertz, CARRIER_HERTZ, 0.2) ? 1 : isNear(hertz, BASE_HERTZ, 0.2) ? 0 : undefined;
  }

  private writeTones(cycles: string): void {
    for (const [run] of cycles.matchAll(CARRIER_OR_PATTERN)) {
      if (run.includes("0")) this.writeSecurityCycles(run);
      else for (let left = run.length; left > 0; left -= LONGEST_COUNT) this.count(CHUNK.carrier, left);
    }
  }

  private writeSecurityCycles(bits: string): void {
    const chunk = new ByteWriter().u24(bits.length).u8(WAVE).u8(WAVE);
    for (let bit = 0; bit < bits.length; bit += 8) chunk.u8(parseInt(bits.slice(bit, bit + 8).padEnd(8, "0"), 2));
    this.chunk(CHUNK.securityCycles, chunk);
  }

  private writeGap(seconds: number): void {
    const units = Math.round(seconds * CARRIER_HERTZ);
    // What is left of a cycle that was cut in two is no gap.
    if (units <= 2) return;
    for (let left = units; left > 0; left -= LONGEST_COUNT) this.count(CHUNK.gap, left);
  }

  private count(id: number, count: number): void {
    this.chunk(id, new ByteWriter().u16(Math.min(count, LONGEST_COUNT)));
  }

  private chunk(id: number, body: ByteWriter): void {
    this.file.u16(id).u32(body.length).bytes(body.finish());
  }
}
