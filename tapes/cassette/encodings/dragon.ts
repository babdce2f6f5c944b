import { ByteWriter, joinBytes, splitBytes } from "../../common/bytes.ts";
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
} from "./dragon-signal.ts";
import type { Encoding, FoundFile, TapeFile } from "./encoding.ts";
import { checkFitsMemory, nameForHeader, nameFromHeader, quoted } from "./file-fields.ts";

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

/** The Dragon's: a name block, data blocks and an end block. */
export const DRAGON: Encoding = { encode, decode };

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

function decode(tape: Tape): FoundFile[] {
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
  return files.filter((blocks) => blocks.some(isConvincing)).map(fileOf);
}

function isNameBlock({ type, data }: DragonBlock): boolean {
  return type === NAME_BLOCK && data.length > GAP_FLAG;
}

function fileOf(blocks: readonly DragonBlock[]): FoundFile {
  const header = isNameBlock(blocks[0]) ? blocks[0].data : undefined;
  const name = header === undefined ? "" : nameFromHeader(header.subarray(0, NAME_LENGTH));
  const last = blocks[blocks.length - 1];
  const damage = blocks.flatMap(({ isGood }, number) =>
    isGood
      ? []
      : `${number === 0 && header ? "the name block" : `block ${number}`} of ${quoted(name)} has a bad checksum`,
  );
  if (header !== undefined && last.type !== END_BLOCK) {
    damage.push(`the blocks of ${quoted(name)} after block ${blocks.length - 1} are missing`);
  }
  const data = joinBytes(blocks.slice(header === undefined ? 0 : 1).map((block) => block.data));
  const found = { name, data, firstPulse: blocks[0].leaderPulse, endPulse: last.endPulse, damage };

  if (header === undefined) return { ...found, kind: "headerless" };
  if (header[FILE_TYPE] === BASIC_FILE) return { ...found, kind: header[ASCII_FLAG] === 0 ? "basic" : "text" };
  if (header[FILE_TYPE] !== CODE_FILE) return { ...found, kind: "data" };
  const wordAt = (offset: number): number => (header[offset] << 8) | header[offset + 1];
  return { ...found, kind: "code", loadAddress: wordAt(LOAD_ADDRESS), startAddress: wordAt(START_ADDRESS) };
}
