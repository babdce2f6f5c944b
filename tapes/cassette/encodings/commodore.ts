import { ByteReader, ByteWriter, joinBytes, splitBytes } from "../../common/bytes.ts";
import { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import { COMMODORE_RATE } from "./commodore-rates.ts";
import { COMMODORE_HERTZ, type CommodoreBlock, findCommodoreBlocks, layCommodoreBlock } from "./commodore-signal.ts";
import {
  type Fault,
  type FileWithFaults,
  type Survey,
  type SurveyedEncoding,
  surveyOf,
  type TapeFile,
} from "./encoding.ts";
import { checkFitsMemory, LOST_HEADER, nameForHeader, nameFromHeader, quoted } from "./file-fields.ts";
import { followLinks, startsWithLinkedLines } from "./linked-lines.ts";

/** Headers, and the blocks of a data file, fill the cassette buffer. Their first byte says which they are. */
const BUFFER_SIZE = 192;
const BUFFER_ADDRESS = 0x033c;
const RELOCATABLE_PROGRAM = 1;
const DATA_BLOCK = 2;
const FIXED_PROGRAM = 3;
const DATA_HEADER = 4;
const END_OF_TAPE = 5;
export const NAME_LENGTH = 16;
const SPACE = 0x20;
const BAD = "is bad in both of its copies";

/** The ROM waits a third of a second for the motor, and then tunes itself to the leader. */
const HEADER_LEADER_SECONDS = 2;
const DATA_LEADER_SECONDS = 1.5;
const GAP_SECONDS = 0.3;

/** Where BASIC starts with no expansion, with 3K, and with 8K or more. */
export const VIC20_BASIC_STARTS = [0x1001, 0x0401, 0x1201];
export const C64_BASIC_START = 0x0801;

/** The VIC-20's: a header, then a program in one block or data in many, and every block twice. */
export const COMMODORE: SurveyedEncoding = {
  encode,
  decode: (tape) => survey(tape).files,
  survey,
  hertz: COMMODORE_HERTZ,
  longestPause: 3.5,
  needsPolarity: true,
};

function encode(files: readonly TapeFile[]): Tape {
  const tape = new TapeBuilder(COMMODORE_RATE);
  for (const file of files) {
    blocksOf(file).forEach((block, index) => {
      layCommodoreBlock(tape, block, index === 0 ? HEADER_LEADER_SECONDS : DATA_LEADER_SECONDS);
      tape.gap(GAP_SECONDS);
    });
  }
  return tape.finish();
}

function blocksOf(file: TapeFile): Uint8Array[] {
  if (file.kind === "headerless") return [file.data];
  if (file.kind === "data" || file.kind === "text") {
    const parts = splitBytes(joinBytes([file.data, Uint8Array.of(0)]), BUFFER_SIZE - 1);
    const blocks = parts.map((part) => filled(new ByteWriter().u8(DATA_BLOCK).bytes(part)));
    return [headerOf(DATA_HEADER, file.name, BUFFER_ADDRESS, BUFFER_SIZE), ...blocks];
  }
  const address = loadAddressOf(file);
  checkFitsMemory(file, address);
  const type = file.kind === "basic" ? RELOCATABLE_PROGRAM : FIXED_PROGRAM;
  return [headerOf(type, file.name, address, file.data.length), file.data];
}

/** A program that does not say where it was shows it in its first line's link to the second. */
function loadAddressOf({ loadAddress, data }: TapeFile): number {
  if (loadAddress !== undefined) return loadAddress;
  const linked = (data[0] | (data[1] << 8)) - (data.indexOf(0, 4) + 1);
  return VIC20_BASIC_STARTS.includes(linked) ? linked : VIC20_BASIC_STARTS[0];
}

function headerOf(type: number, name: string, address: number, length: number): Uint8Array {
  const header = new ByteWriter()
    .u8(type)
    .u16(address)
    .u16(address + length);
  return filled(header.text(nameForHeader(name, NAME_LENGTH).toUpperCase()));
}

function filled(buffer: ByteWriter): Uint8Array {
  return buffer.fill(SPACE, BUFFER_SIZE - buffer.length).finish();
}

/** A program in memory as a file: BASIC if it lies where BASIC starts or has its shape, and otherwise machine code. */
export function programAt(loadAddress: number, name: string, data: Uint8Array): TapeFile {
  const isBasic = [...VIC20_BASIC_STARTS, C64_BASIC_START].includes(loadAddress) || isLinkedProgram(loadAddress, data);
  return isBasic ? basicProgram(loadAddress, name, data) : { name, kind: "code", data, loadAddress };
}

/** LOAD links the lines afresh, so they may have been made for another address. One line alone proves too little. */
export function isLinkedProgram(loadAddress: number, data: Uint8Array): boolean {
  const { origin, count, isWhole } = followLinks(data, "little");
  return isWhole && (origin === loadAddress || count > 1);
}

function basicProgram(loadAddress: number, name: string, data: Uint8Array): TapeFile {
  const programLength = lengthOfProgram(data) ?? data.length;
  return { name, kind: "basic", data, loadAddress, ...(programLength < data.length && { programLength }) };
}

/** Follows the lines as LOAD does when it links them again, up to a link whose high byte is zero. */
function lengthOfProgram(data: Uint8Array): number | undefined {
  for (let line = 0; line + 1 < data.length;) {
    if (data[line + 1] === 0) return line + 2;
    line = data.indexOf(0, line + 4) + 1;
    if (line === 0) break;
  }
  return undefined;
}

function survey(tape: Tape): Survey {
  const all = findCommodoreBlocks(tape);
  const blocks = all.toReversed();
  const files: FileWithFaults[] = [];
  for (let block = blocks.pop(); block !== undefined; block = blocks.pop()) {
    const type = typeOf(block);
    if (type === RELOCATABLE_PROGRAM || type === FIXED_PROGRAM) files.push(readProgram(block, blocks));
    else if (type === DATA_HEADER) files.push(readDataFile(block, blocks));
    else if (type !== END_OF_TAPE) files.push(headerlessFile(block));
  }
  return surveyOf(
    files,
    all.map(({ firstPulse, endPulse, cycles }) => ({ firstPulse, endPulse, cycles, phase: endPulse & 1 })),
  );
}

function typeOf(block: CommodoreBlock | undefined): number | undefined {
  return block?.payload.length === BUFFER_SIZE ? block.payload[0] : undefined;
}

function headerlessFile({ payload: data, isGood, firstPulse, endPulse }: CommodoreBlock): FileWithFaults {
  const faults = isGood ? [] : [{ message: `a block with no header ${BAD}`, pulse: firstPulse }];
  const found = { name: "", kind: "headerless", data, firstPulse, endPulse, faults } as const;
  if (!startsWithLinkedLines(data, "little")) return found;
  const program = basicProgram(loadAddressOf(found), "", data);
  return { ...found, ...program, faults: [{ message: LOST_HEADER, pulse: firstPulse }, ...faults] };
}

function readHeader({ payload, isGood, endPulse }: CommodoreBlock): {
  name: string;
  start: number;
  length: number;
  faults: Fault[];
} {
  const fields = new ByteReader(payload, 1);
  const [start, end] = [fields.u16(), fields.u16()];
  const name = nameFromHeader(fields.bytes(NAME_LENGTH));
  const faults = isGood ? [] : [{ message: `the header of ${quoted(name)} ${BAD}`, pulse: endPulse }];
  return { name, start, length: (end - start) & 0xffff, faults };
}

/** `rest` holds the blocks that follow, the next one last. */
function readProgram(header: CommodoreBlock, rest: CommodoreBlock[]): FileWithFaults {
  const { name, start, length, faults } = readHeader(header);
  const isNextAHeader = length !== BUFFER_SIZE && (typeOf(rest.at(-1)) ?? Infinity) <= END_OF_TAPE;
  const body = isNextAHeader ? undefined : rest.pop();
  const data = body?.payload.subarray(0, length) ?? new Uint8Array();
  const report = (fault: string, pulse: number): number =>
    faults.push({ message: `the data block of ${quoted(name)} ${fault}`, pulse });
  if (body === undefined) {
    report("is missing", header.endPulse);
  } else if (data.length < length) {
    report(`breaks off; ${data.length} of its ${length} bytes were read`, body.endPulse);
  } else if (!body.isGood) {
    report(BAD, body.firstPulse);
  }
  // BASIC can be moved, and then only the header's type and the shape of the lines show what the file is.
  const isMovedBasic =
    typeOf(header) === RELOCATABLE_PROGRAM && (lengthOfProgram(data) ?? 0) > 2 && (start & 0xff) === 1;
  const file = (isMovedBasic ? basicProgram : programAt)(start, name, data);
  return { ...file, firstPulse: header.firstPulse, endPulse: (body ?? header).endPulse, faults };
}

function readDataFile(header: CommodoreBlock, rest: CommodoreBlock[]): FileWithFaults {
  const { name, faults } = readHeader(header);
  const parts: Uint8Array[] = [];
  let { endPulse } = header;
  for (let block = rest.at(-1); block !== undefined && typeOf(block) === DATA_BLOCK; block = rest.at(-1)) {
    parts.push(block.payload.subarray(1));
    if (!block.isGood)
      faults.push({ message: `block ${parts.length} of ${quoted(name)} ${BAD}`, pulse: block.firstPulse });
    endPulse = block.endPulse;
    rest.pop();
  }
  const bytes = joinBytes(parts);
  const end = bytes.indexOf(0);
  if (end < 0) faults.push({ message: `the end of ${quoted(name)} is missing`, pulse: endPulse });
  return {
    name,
    kind: "data",
    data: end < 0 ? bytes : bytes.subarray(0, end),
    firstPulse: header.firstPulse,
    endPulse,
    faults,
  };
}
