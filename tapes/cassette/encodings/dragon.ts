import { ByteWriter, joinBytes, splitBytes } from "../../common/bytes.ts";
import { secondsBetween } from "../signal.ts";
import { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import {
  bytesOfBlock,
  DATA_BLOCK,
  DRAGON_RATE,
  type DragonBlock,
  END_BLOCK,
  findDragonBlocks,
  layDragonBytes,
  LEADER_BYTE,
  LEADER_LENGTH,
  MOTOR_SECONDS,
  NAME_BLOCK,
  PULSES_PER_BYTE,
  startOfLeaderBytes,
  USUAL_HERTZ,
} from "./dragon-signal.ts";
import {
  type Fault,
  type FileWithFaults,
  type Survey,
  type SurveyedEncoding,
  surveyOf,
  type TapeFile,
} from "./encoding.ts";
import { checkFitsMemory, LOST_HEADER, nameForHeader, nameFromHeader, quoted } from "./file-fields.ts";
import { startsWithLinkedLines } from "./linked-lines.ts";

const BLOCK_SIZE = 255;
const NAME_LENGTH = 8;

/** Offsets in a name block. */
const FILE_TYPE = 8;
const ASCII_FLAG = 9;
const GAP_FLAG = 10;
const START_ADDRESS = 11;
const LOAD_ADDRESS = 13;

const BASIC_FILE = 0;
const DATA_FILE = 1;
const CODE_FILE = 2;
const SET = 0xff;

/** Five bytes' time. The shortest block of data is longer. */
const SHORTEST_BLOCK_SECONDS = 0.025;
const SHORTEST_LEADER_BYTES = 4;
const CARRIAGE_RETURN = 0x0d;

/** The Dragon's: a name block, data blocks and an end block. */
export const DRAGON: SurveyedEncoding = {
  encode,
  decode: (tape) => survey(tape).files,
  survey,
  hertz: USUAL_HERTZ,
  longestPause: 2.6,
  longestBlock: 20,
};

/** Whether the ROM stops the motor after every block of the file, so that each needs a leader of its own. */
export function hasGaps(nameBlock: Uint8Array): boolean {
  return nameBlock[GAP_FLAG] === SET || nameBlock[ASCII_FLAG] === SET;
}

function encode(files: readonly TapeFile[]): Tape {
  const tape = new TapeBuilder(DRAGON_RATE);
  const lay = (type: number, data: Uint8Array, needsLeader: boolean): void => {
    if (needsLeader) {
      tape.gap(MOTOR_SECONDS);
      layDragonBytes(tape, new Uint8Array(LEADER_LENGTH).fill(LEADER_BYTE));
    }
    layDragonBytes(tape, bytesOfBlock(type, data));
  };
  for (const file of files) {
    checkFitsMemory(file, file.loadAddress);
    const nameBlock = nameBlockOf(file);
    if (file.kind !== "headerless") lay(NAME_BLOCK, nameBlock, true);
    const parts = splitBytes(file.data, BLOCK_SIZE);
    parts.forEach((part, index) => lay(DATA_BLOCK, part, index === 0 || hasGaps(nameBlock)));
    lay(END_BLOCK, new Uint8Array(), parts.length === 0 || hasGaps(nameBlock));
  }
  tape.gap(MOTOR_SECONDS);
  return tape.finish();
}

function nameBlockOf({ name, kind, loadAddress = 0, startAddress = loadAddress }: TapeFile): Uint8Array {
  const type = kind === "code" ? CODE_FILE : kind === "data" ? DATA_FILE : BASIC_FILE;
  const asciiAndGaps = kind === "text" || kind === "data" ? SET : 0;
  const block = new ByteWriter().text(nameForHeader(name, NAME_LENGTH).toUpperCase().padEnd(NAME_LENGTH));
  return block.u8(type).fill(asciiAndGaps, 2).u16BigEndian(startAddress).u16BigEndian(loadAddress).finish();
}

function survey(tape: Tape): Survey {
  const files: DragonBlock[][] = [];
  let isOpen = false;
  for (const block of findDragonBlocks(tape)) {
    if (!isOpen || isNameBlock(block)) files.push([]);
    files[files.length - 1].push(block);
    isOpen = block.type !== END_BLOCK;
  }
  // Any data in two tones has a sync byte somewhere. It takes a sound block of a known type to make a file.
  const isConvincing = ({ type, data, isGood }: DragonBlock): boolean =>
    isGood && type <= DATA_BLOCK && data.length >= NAME_LENGTH;
  const convincing = files.filter((blocks) => blocks.some(isConvincing));
  const spans = convincing.flat().map((block, index, all) => ({
    firstPulse: startOfLeaderBytes(tape, block, all[index - 1]?.endPulse ?? 0),
    endPulse: block.endPulse,
    phase: block.endPulse & 1,
  }));
  return surveyOf(
    convincing.map((blocks) => fileOf(tape, blocks)),
    spans,
  );
}

function isNameBlock({ type, data }: DragonBlock): boolean {
  return type === NAME_BLOCK && data.length > GAP_FLAG;
}

function fileOf(tape: Tape, blocks: readonly DragonBlock[]): FileWithFaults {
  const header = isNameBlock(blocks[0]) ? blocks[0].data : undefined;
  const name = header === undefined ? "" : nameFromHeader(header.subarray(0, NAME_LENGTH));
  const last = blocks[blocks.length - 1];
  const faults = faultsIn(tape, blocks, header, quoted(name));
  const data = joinBytes(blocks.slice(header === undefined ? 0 : 1).map((block) => block.data));
  const found = { name, data, firstPulse: blocks[0].leaderPulse, endPulse: last.endPulse, faults };

  if (header === undefined) {
    if (!startsWithLinkedLines(data, "big")) return { ...found, kind: "headerless" };
    return { ...found, kind: "basic", faults: [{ message: LOST_HEADER, pulse: found.firstPulse }, ...faults] };
  }
  if (header[FILE_TYPE] === BASIC_FILE) return { ...found, kind: header[ASCII_FLAG] === 0 ? "basic" : "text" };
  if (header[FILE_TYPE] !== CODE_FILE) return { ...found, kind: "data" };
  const wordAt = (offset: number): number => (header[offset] << 8) | header[offset + 1];
  return { ...found, kind: "code", loadAddress: wordAt(LOAD_ADDRESS), startAddress: wordAt(START_ADDRESS) };
}

function faultsIn(tape: Tape, blocks: readonly DragonBlock[], header: Uint8Array | undefined, name: string): Fault[] {
  const faults: Fault[] = [];
  const report = (message: string, pulse: number): number => faults.push({ message, pulse });
  const label = (number: number): string => (number === 0 && header ? "the name block" : `block ${number}`);
  blocks.forEach((block, number) => {
    const previous = blocks[number - 1];
    if (number > 0 && header !== undefined && previous.isGood && hasLossBetween(tape, previous, block, header)) {
      report(`a part of ${name} is missing after ${label(number - 1)}`, previous.endPulse);
    }
    if (!block.isGood) report(`${label(number)} of ${name} has a bad checksum`, block.firstPulse);
  });
  const last = blocks[blocks.length - 1];
  if (header !== undefined && last.type !== END_BLOCK) {
    report(`the blocks of ${name} after block ${blocks.length - 1} are missing`, last.endPulse);
  }
  return faults;
}

/** Blocks have no numbers. One that is lost shows only as a break where the ROM leaves none, or a leader too few. */
function hasLossBetween(tape: Tape, previous: DragonBlock, block: DragonBlock, header: Uint8Array): boolean {
  const leader = startOfLeaderBytes(tape, block, previous.endPulse);
  if (secondsBetween(tape, previous.endPulse, leader) < SHORTEST_BLOCK_SECONDS) return false;
  const isAfterName = previous.type === NAME_BLOCK;
  if (!isAfterName && !hasGaps(header)) return true;
  const isText = header[FILE_TYPE] === BASIC_FILE && header[ASCII_FLAG] === SET;
  const endsMidLine = isText && block.type === END_BLOCK && (isAfterName || previous.data.at(-1) !== CARRIAGE_RETURN);
  const mayGoOn = isAfterName || previous.data.length === BLOCK_SIZE;
  return mayGoOn && (endsMidLine || block.firstPulse - leader < SHORTEST_LEADER_BYTES * PULSES_PER_BYTE);
}
