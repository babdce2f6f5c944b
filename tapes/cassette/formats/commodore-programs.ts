import { ByteReader, ByteWriter, hasText } from "../../common/bytes.ts";
import {
  C64_BASIC_START,
  COMMODORE,
  isLinkedProgram,
  NAME_LENGTH,
  programAt,
  VIC20_BASIC_STARTS,
} from "../encodings/commodore.ts";
import type { TapeFile } from "../encodings/encoding.ts";
import { nameForHeader, nameFromHeader, quoted } from "../encodings/file-fields.ts";
import { InputError } from "../../common/input-error.ts";
import type { Tape } from "../../common/tape.ts";
import type { Reading, Reporter, TapeFormat } from "./format.ts";
import { checkHoldsAll, refuseNothingToHold } from "./other-data.ts";

// These formats hold programs and no signal, so reading one records a tape afresh.

const C128_BASIC_START = 0x1c01;
const MEMORY_SIZE = 0x10000;

/** A load address, and the bytes that go there. */
export const PRG: TapeFormat = {
  name: "PRG",
  extension: "prg",
  machines: ["vic20"],
  recognises: startsWithBasicLine,
  read: readPrg,
  write: writePrg,
};

/** There is no signature, but a BASIC program starts at a known address, or has lines that link up. */
function startsWithBasicLine(bytes: Uint8Array): boolean {
  if (bytes.length < 4) return false;
  const reader = new ByteReader(bytes);
  const [address, link] = [reader.u16(), reader.u16()];
  const starts = [...VIC20_BASIC_STARTS, C64_BASIC_START, C128_BASIC_START];
  // Some are saved from the zero that comes before the first line.
  if (starts.includes(address + 1) && bytes[2] === 0) return bytes[4] === bytes[1] && bytes.length <= MEMORY_SIZE;
  if (address + bytes.length - 2 > MEMORY_SIZE) return false;
  if (!starts.includes(address)) return isLinkedProgram(address, bytes.subarray(2));
  return link === 0 ? bytes.length === 4 : bytes.subarray(6, 262).includes(0);
}

/** It has to fit in memory, and not be a listing that was given the wrong name. */
export function couldBeMachineCode(bytes: Uint8Array): boolean {
  const isText = bytes.every((code) => code >= 0x20 || code === 0x09 || code === 0x0a || code === 0x0d);
  return !isText && bytes.length > 2 && new ByteReader(bytes).u16() + bytes.length - 2 <= MEMORY_SIZE;
}

function readPrg(bytes: Uint8Array): Reading {
  const reader = new ByteReader(bytes);
  const address = reader.u16();
  const isFromZero = VIC20_BASIC_STARTS.includes(address + 1) && bytes[2] === 0;
  const file = isFromZero ? programAt(address + 1, "", bytes.subarray(3)) : programAt(address, "", bytes.subarray(2));
  // Tokenisers save VIC-20 programs at the C64's and the C128's addresses too.
  const mayRunAnyway =
    file.kind === "basic" && file.data.subarray(file.programLength ?? Infinity).every((byte) => byte === 0);
  return {
    tape: COMMODORE.encode([file]),
    mayRunAnyway,
    ...(address === C128_BASIC_START && { foreignMachine: "a Commodore 128" }),
  };
}

function writePrg(tape: Tape): Uint8Array {
  const files = programsOn(tape, "prg");
  if (files.length !== 1) {
    throw new InputError(`a .prg file holds one program, and the tape has ${files.length}; write .t64 or .tap instead`);
  }
  const [{ loadAddress = 0, data }] = files;
  return new ByteWriter().u16(loadAddress).bytes(data).finish();
}

function programsOn(tape: Tape, extension: string): TapeFile[] {
  const files = COMMODORE.decode(tape);
  checkHoldsAll(tape, { extension, spans: files, better: ".tap, .csw or .wav" });
  if (files.length === 0) refuseNothingToHold(extension);
  for (const { name, loadAddress, damage } of files) {
    const problem = loadAddress === undefined ? `${quoted(name)} is not a program` : damage.at(0);
    if (problem !== undefined) {
      throw new InputError(`a .${extension} file holds only whole programs, and ${problem}; write .tap instead`);
    }
  }
  return files;
}

/** A directory of programs. */
export const T64: TapeFormat = {
  name: "T64",
  extension: "t64",
  machines: ["vic20"],
  recognises: (bytes) => hasText(bytes, "C64 tape") || hasText(bytes, "C64S tape"),
  read: readT64,
  write: writeT64,
};

const SIGNATURE_LENGTH = 32;
const T64_VERSION = 0x0101;
const TITLE_LENGTH = 24;
const DIRECTORY = 64;
const ENTRY_LENGTH = 32;
const TAPE_FILE = 1;
const PRG_TYPE = 0x82;

interface Entry {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly offset: number;
}

function readT64(bytes: Uint8Array, reporter: Reporter): Reading {
  const entries = readDirectory(bytes);
  const offsets = [...new Set(entries.map(({ offset }) => offset))].sort((a, b) => a - b);
  const nextOffset = new Map(offsets.map((offset, index) => [offset, offsets.at(index + 1)]));
  // A common tool wrote the same end address for every file, so the room that a file has is trusted first.
  const FALSE_END = 0xc3c6;
  const files = entries.map(({ name, start, end, offset }) => {
    const length = (end || MEMORY_SIZE) > start ? (end || MEMORY_SIZE) - start : MEMORY_SIZE - start;
    const data = bytes.subarray(offset, nextOffset.get(offset)).subarray(0, length);
    if (data.length < length && end > start && end !== FALSE_END) {
      reporter.warn(`${quoted(name)} should have ${length} bytes, and only ${data.length} are there`);
    }
    return programAt(start, name, data);
  });
  return { tape: COMMODORE.encode(files.filter(({ data }) => data.length > 0)) };
}

function readDirectory(bytes: Uint8Array): Entry[] {
  const slots = Math.max(1, new ByteReader(bytes, SIGNATURE_LENGTH + 2).u16());
  const directory = new ByteReader(bytes).skip(DIRECTORY);
  const entries: Entry[] = [];
  let firstData = Infinity;
  for (let slot = 0; slot < slots && directory.remaining >= ENTRY_LENGTH && directory.offset < firstData; slot++) {
    const fields = new ByteReader(directory.bytes(ENTRY_LENGTH));
    if (fields.u8() !== TAPE_FILE) continue;
    const [start, end, offset] = [fields.skip(1).u16(), fields.u16(), fields.skip(2).u32()];
    entries.push({ start, end, offset, name: nameFromHeader(fields.skip(4).bytes(NAME_LENGTH)) });
    firstData = Math.min(firstData, offset);
  }
  return entries;
}

function writeT64(tape: Tape): Uint8Array {
  const files = programsOn(tape, "t64");
  const padded = (name: string, length: number): string => nameForHeader(name, length).padEnd(length);
  const file = new ByteWriter().text("C64S tape image file".padEnd(SIGNATURE_LENGTH, "\0"));
  file.u16(T64_VERSION).u16(files.length).u16(files.length).u16(0);
  file.text(padded(files[0]?.name ?? "", TITLE_LENGTH));
  let offset = DIRECTORY + ENTRY_LENGTH * files.length;
  for (const { name, loadAddress = 0, data } of files) {
    const end = loadAddress + data.length;
    file.u8(TAPE_FILE).u8(PRG_TYPE).u16(loadAddress).u16(end).u16(0).u32(offset).u32(0).text(padded(name, NAME_LENGTH));
    offset += data.length;
  }
  for (const { data } of files) file.bytes(data);
  return file.finish();
}
