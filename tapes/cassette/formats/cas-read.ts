import { hasText } from "../../common/bytes.ts";
import {
  checksumOf,
  DRAGON_RATE,
  END_BLOCK,
  layDragonBit,
  layDragonBytes,
  LEADER_BYTE,
  LEADER_LENGTH,
  MOTOR_SECONDS,
  NAME_BLOCK,
  ROM_HERTZ,
  SYNC_BYTE,
  type Tones,
} from "../encodings/dragon-signal.ts";
import { hasGaps } from "../encodings/dragon.ts";
import { LIMITS } from "../../common/limits.ts";
import { refuseTooManyPulses, TapeBuilder } from "../tape-builder.ts";
import type { Reading } from "./format.ts";

// A CAS file is the bits on a Dragon's tape, eight to a byte. It has no silences, and often too little of the leaders.

/** A place in the bits where the ROM will have stopped the motor, and how much leader is there already. */
interface Restart {
  readonly bit: number;
  readonly leaderBytes: number;
}

const BYTES_TO_JUDGE_BY = 8192;

/** There is no signature, but a name block comes early, or else some block straight after a leader. */
export function isCas(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, BYTES_TO_JUDGE_BY);
  const sync = start.findIndex((byte) => byte !== LEADER_BYTE);
  const isBlock = start[sync] === SYNC_BYTE && start[sync + 1] <= 1 && start.length > sync + 3;
  return (isBlock && sync > 0) || findBlocks(start).some(({ type, data }) => type === NAME_BLOCK && data.length >= 15);
}

export function readCas(file: Uint8Array): Reading {
  const { bytes, cues } = splitTrailer(file);
  if (16 * bytes.length > LIMITS.pulses) refuseTooManyPulses();
  const restarts = new Map(findRestarts(bytes).map(({ bit, leaderBytes }) => [bit, leaderBytes]));
  const tape = new TapeBuilder(DRAGON_RATE);
  let tones = ROM_HERTZ;
  for (const cue of cues) {
    if ("tones" in cue) tones = cue.tones;
    else if ("silence" in cue) tape.gap(cue.silence);
    else layBits(cue.from, cue.to);
  }
  tape.gap(MOTOR_SECONDS);
  return { tape: tape.finish() };

  function layBits(from: number, to: number): void {
    for (let bit = 8 * from; bit < 8 * Math.min(to, bytes.length); bit++) {
      const leaderBytes = restarts.get(bit);
      if (leaderBytes !== undefined) {
        tape.gap(MOTOR_SECONDS);
        layDragonBytes(tape, new Uint8Array(Math.max(0, LEADER_LENGTH - leaderBytes)).fill(LEADER_BYTE));
      }
      layDragonBit(tape, (bytes[bit >> 3] >> (bit & 7)) & 1, tones);
    }
  }
}

type Cue = { tones: Tones } | { silence: number } | { from: number; to: number };

const CUE_SILENCE = 0x00;
const CUE_DATA = 0x0d;
const CUE_TONES = 0xf0;

/** XRoar adds a list of the tones and silences: "[CUE", its entries, the offset of its start, and "CUE]". */
function splitTrailer(file: Uint8Array): { bytes: Uint8Array; cues: Cue[] } {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const end = file.length - 8;
  const start = end >= 0 && hasText(file, "CUE]", end + 4) ? view.getUint32(end) : Infinity;
  if (start > end || !hasText(file, "[CUE", start)) return { bytes: file, cues: [{ from: 0, to: file.length }] };

  const cues: Cue[] = [];
  for (let entry = start + 4; entry + 2 + file[entry + 1] <= end; entry += 2 + file[entry + 1]) {
    const [type, length] = file.subarray(entry);
    const first = entry + 2;
    if (type === CUE_SILENCE && length === 2) cues.push({ silence: view.getUint16(first) / 1000 });
    if (type === CUE_DATA && length === 8) cues.push({ from: view.getUint32(first), to: view.getUint32(first + 4) });
    if (type === CUE_TONES && length === 4) {
      const tones = [view.getUint16(first), view.getUint16(first + 2)] as const;
      if (!tones.includes(0)) cues.push({ tones });
    }
  }
  if (!cues.some((cue) => "from" in cue)) cues.push({ from: 0, to: start });
  return { bytes: file.subarray(0, start), cues };
}

function byteAtBit(bytes: Uint8Array, bit: number): number {
  return ((bytes[bit >> 3] | (bytes[(bit >> 3) + 1] << 8)) >> (bit & 7)) & 0xff;
}

interface Block {
  readonly syncBit: number;
  readonly endBit: number;
  readonly type: number;
  readonly data: Uint8Array;
}

/** The sound blocks. In a file made from a recording they need not start on a byte. */
function findBlocks(bytes: Uint8Array): Block[] {
  const blocks: Block[] = [];
  for (let bit = 0; bit + 32 <= 8 * bytes.length; bit++) {
    if (byteAtBit(bytes, bit) !== SYNC_BYTE) continue;
    // A block that has lost its leader comes straight after the one before.
    if (bit !== (blocks.at(-1)?.endBit ?? 0) && byteAtBit(bytes, bit - 8) !== LEADER_BYTE) continue;
    const [type, length] = [byteAtBit(bytes, bit + 8), byteAtBit(bytes, bit + 16)];
    const data = new Uint8Array(length).map((_, index) => byteAtBit(bytes, bit + 24 + 8 * index));
    const endBit = bit + 8 * (length + 4);
    if (endBit > 8 * bytes.length || byteAtBit(bytes, endBit - 8) !== checksumOf(type, data)) continue;
    blocks.push({ syncBit: bit, endBit, type, data });
    bit = endBit - 1;
  }
  return blocks;
}

function findRestarts(bytes: Uint8Array): Restart[] {
  const restarts: Restart[] = [];
  let previous: Block | undefined;
  let isGapped = false;
  for (const block of findBlocks(bytes)) {
    const isMotorOff =
      previous === undefined || isGapped || previous.type === NAME_BLOCK || previous.type === END_BLOCK;
    if (isMotorOff || block.type === NAME_BLOCK) {
      // One byte of leader is left to finish the block before.
      const earliest = previous === undefined ? 0 : previous.endBit + 8;
      let bit = block.syncBit;
      while (bit - 8 >= earliest && byteAtBit(bytes, bit - 8) === LEADER_BYTE) bit -= 8;
      restarts.push({ bit, leaderBytes: (block.syncBit - bit) / 8 });
    }
    if (block.type === NAME_BLOCK) isGapped = hasGaps(block.data);
    previous = block;
  }
  return restarts;
}
