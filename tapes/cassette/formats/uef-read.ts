import { ByteReader, CutShort, textOf } from "../../common/bytes.ts";
import { ACORN_RATE, AcornModulator } from "../encodings/acorn-signal.ts";
import { InputError } from "../../common/input-error.ts";
import type { MachineId } from "../../common/machine-id.ts";
import { TapeBuilder } from "../tape-builder.ts";
import { CUT_SHORT, type Reading, type Reporter } from "./format.ts";
import { CHUNK, PULSE, UEF_SIGNATURE } from "./uef-chunks.ts";

const CHUNK_HEADER_LENGTH = 6;
const DUMMY_BYTE = 0xaa;
const DEFAULT_PHASE = 180;
/** By the top four bits of the target machine chunk: Model A, Electron, Model B and Master. */
const TARGETS: readonly MachineId[] = ["bbc", "electron", "bbc", "bbc"];
const ATOM = 4;
/** The top byte of a chunk's id says what it is part of. */
const OTHER_MEDIA: Record<number, string> = { 2: "a disc", 3: "a ROM", 4: "another emulator's snapshot" };

export function readUef(bytes: Uint8Array, reporter: Reporter): Reading {
  const file = new ByteReader(bytes).skip(UEF_SIGNATURE.length + 2);
  const player = new Player();
  let otherMedium: string | undefined;
  while (file.remaining >= CHUNK_HEADER_LENGTH) {
    const offset = file.offset;
    const [id, length] = [file.u16(), file.u32()];
    const chunk = file.upTo(length);
    if (chunk.length < length) reporter.warn(CUT_SHORT);
    otherMedium ??= OTHER_MEDIA[id >> 8];
    if (chunk.length === 0 || player.play(id, new ByteReader(chunk))) continue;
    reporter.warn(`the chunk &${id.toString(16).padStart(4, "0")} at byte ${offset} makes no sense, and was skipped`);
  }
  const tape = player.modulator.tape.finish();
  if (tape.pulses.length === 0 && otherMedium) throw new InputError(`this UEF file holds ${otherMedium}, not a tape`);
  const machines = [...new Set(player.targets.flatMap((target) => TARGETS[target] ?? []))];
  const isForAtom = machines.length === 0 && player.targets.includes(ATOM);
  return { tape, machines, ...(isForAtom && { foreignMachine: "an Acorn Atom" }) };
}

class Player {
  readonly modulator = new AcornModulator(new TapeBuilder(ACORN_RATE));
  readonly targets: number[] = [];
  private isParitySwapped = false;
  private isInverted = false;

  /** False if the chunk is malformed. Those that are not known are skipped, as the specification asks. */
  play(id: number, chunk: ByteReader): boolean {
    try {
      return this.playChunk(id, chunk) ?? true;
    } catch (error) {
      if (error instanceof CutShort) return false;
      throw error;
    }
  }

  private playChunk(id: number, chunk: ByteReader): boolean | undefined {
    const { modulator } = this;
    switch (id) {
      case CHUNK.origin:
        // Before version 2.4, MakeUEF wrote E for odd parity and O for even.
        this.isParitySwapped ||= /^MakeUEF V?([01]\.|2\.[0-3](?!\d))/i.test(textOf(chunk.upTo(16)));
        break;
      case CHUNK.targetMachine:
        this.targets.push(chunk.u8() >> 4);
        break;
      case CHUNK.bytes:
        modulator.bytes(chunk.upTo(Infinity));
        break;
      case CHUNK.bits:
        this.playBits(chunk);
        break;
      case CHUNK.framedBytes:
        return this.playFramedBytes(chunk);
      case CHUNK.carrier:
        modulator.carrier(chunk.u16());
        break;
      case CHUNK.carrierWithDummyByte:
        modulator.carrier(chunk.u16());
        modulator.bytes([DUMMY_BYTE]);
        modulator.carrier(chunk.u16());
        break;
      case CHUNK.gap:
        return this.playGap(chunk.u16() / (2 * modulator.baseHertz));
      case CHUNK.gapInSeconds:
        return this.playGap(chunk.f32());
      case CHUNK.baseFrequency:
        return this.setBaseFrequency(chunk.f32());
      case CHUNK.securityCycles:
        this.playSecurityCycles(chunk);
        break;
      case CHUNK.phase:
        this.setPhase(chunk.u16() % 360);
        break;
      case CHUNK.baud:
        return this.setBaud(chunk.u16());
    }
    return undefined;
  }

  /** The first byte counts the unused bits. Some writers count its own eight among them, and some do not. */
  private playBits(chunk: ByteReader): void {
    const unused = chunk.u8();
    for (let left = 8 * chunk.remaining - (unused < 8 ? unused : unused - 8); left > 0; left -= 8) {
      this.modulator.bits(chunk.u8(), Math.min(left, 8));
    }
  }

  private playFramedBytes(chunk: ByteReader): boolean {
    const { modulator } = this;
    const dataBits = chunk.u8();
    const parity = String.fromCharCode(chunk.u8());
    const stopBits = (chunk.u8() << 24) >> 24;
    if (dataBits > 8 || !"NEO".includes(parity)) return false;
    for (const byte of chunk.upTo(Infinity)) {
      modulator.bit(0);
      modulator.bits(byte, dataBits);
      let parityBit = (parity === "O") !== this.isParitySwapped ? 1 : 0;
      for (let bit = 0; bit < dataBits; bit++) parityBit ^= (byte >> bit) & 1;
      if (parity !== "N") modulator.bit(parityBit);
      for (let bit = 0; bit < Math.abs(stopBits); bit++) modulator.bit(1);
      if (stopBits < 0) modulator.carrier(1);
    }
    return true;
  }

  private playSecurityCycles(chunk: ByteReader): void {
    const { modulator } = this;
    const count = chunk.u24();
    const [first, last] = chunk.bytes(2);
    const bits = chunk.bytes(Math.ceil(count / 8));
    for (let cycle = 0; cycle < count; cycle++) {
      const isHalf = (cycle === 0 && first === PULSE) || (cycle === count - 1 && last === PULSE);
      const bit = (bits[cycle >> 3] >> (7 - (cycle & 7))) & 1;
      modulator.tape.pulseTrain(modulator.cycleOf(bit) / 2, isHalf ? 1 : 2);
    }
  }

  private playGap(seconds: number): boolean {
    if (!(seconds >= 0)) return false;
    this.modulator.tape.gap(seconds);
    this.modulator.tape.level = Number(this.isInverted);
    return true;
  }

  private setBaseFrequency(hertz: number): boolean {
    if (!(hertz >= 1 && hertz <= 100_000)) return false;
    this.modulator.baseHertz = hertz;
    return true;
  }

  /** A square wave has only two phases, so the nearer is taken. */
  private setPhase(degrees: number): void {
    this.isInverted = Math.abs(degrees - DEFAULT_PHASE) > 90;
    this.modulator.tape.level = Number(this.isInverted);
  }

  private setBaud(baud: number): boolean {
    if (baud !== 300 && baud !== 1200) return false;
    this.modulator.baud = baud;
    return true;
  }
}
