import { ByteReader, ByteWriter, xorOf } from "../../common/bytes.ts";
import { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import {
  type Fault,
  type FileWithFaults,
  type Survey,
  type SurveyedEncoding,
  surveyOf,
  type TapeFile,
} from "./encoding.ts";
import { checkFitsMemory, LOST_HEADER, nameForHeader, nameFromHeader, quoted } from "./file-fields.ts";
import {
  findSinclairBlocks,
  layRomBlock,
  SINCLAIR_HERTZ,
  SINCLAIR_RATE,
  type SinclairBlock,
} from "./sinclair-signal.ts";

const HEADER_FLAG = 0x00;
const DATA_FLAG = 0xff;
const HEADER_BLOCK_LENGTH = 19;
const NAME_LENGTH = 10;

const PROGRAM = 0;
const NUMBER_ARRAY = 1;
const STRING_ARRAY = 2;
const CODE = 3;

/** In a header's parameter: no line to start at, or nothing to say. */
const NONE = 0x8000;
/** An array's first parameter has the variable's name in its high byte. `loadAddress` carries it. */
const ARRAY_A = 0x8100;
const STRING_ARRAY_BIT = 0x4000;
/** A variable starts with this or more, and a line with less. */
const FIRST_VARIABLE = 0x40;

/** The ZX Spectrum's: a header block that describes the file, and then one block of data. */
export const SINCLAIR: SurveyedEncoding = {
  encode,
  decode: (tape) => survey(tape).files,
  survey,
  hertz: SINCLAIR_HERTZ,
  longestPause: 7,
};

function encode(files: readonly TapeFile[]): Tape {
  const tape = new TapeBuilder(SINCLAIR_RATE);
  for (const file of files) {
    checkFitsMemory(file);
    if (file.kind !== "headerless") layRomBlock(tape, blockOf(HEADER_FLAG, headerOf(file)));
    layRomBlock(tape, blockOf(DATA_FLAG, file.data));
  }
  return tape.finish();
}

function blockOf(flag: number, payload: Uint8Array): Uint8Array {
  return new ByteWriter()
    .u8(flag)
    .bytes(payload)
    .u8(flag ^ xorOf(payload))
    .finish();
}

function headerOf(file: TapeFile): Uint8Array {
  const [type, first, second] = typeAndParameters(file);
  const name = nameForHeader(file.name, NAME_LENGTH).padEnd(NAME_LENGTH);
  return new ByteWriter().u8(type).text(name).u16(file.data.length).u16(first).u16(second).finish();
}

function typeAndParameters({ kind, data, loadAddress, autostartLine, programLength }: TapeFile): number[] {
  if (kind === "basic") return [PROGRAM, autostartLine ?? NONE, programLength ?? data.length];
  if (kind !== "data") return [CODE, loadAddress ?? NONE, NONE];
  const variable = loadAddress ?? ARRAY_A;
  return [variable & STRING_ARRAY_BIT ? STRING_ARRAY : NUMBER_ARRAY, variable, NONE];
}

/** The variable that an array was saved from: "a" or "a$". */
export function arrayNameOf({ loadAddress = ARRAY_A }: TapeFile): string {
  const letter = "abcdefghijklmnopqrstuvwxyz"[((loadAddress >> 8) & 0x1f) - 1] ?? "a";
  return loadAddress & STRING_ARRAY_BIT ? `${letter}$` : letter;
}

function survey(tape: Tape): Survey {
  const blocks = findSinclairBlocks(tape);
  const files: FileWithFaults[] = [];
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    const next = blocks.at(index + 1);
    if (!isHeader(block.bytes)) {
      files.push(headerlessFile(block, index + 1));
    } else if (next === undefined || isHeader(next.bytes)) {
      files.push(namedFile(block, undefined));
    } else {
      files.push(namedFile(block, next));
      index++;
    }
  }
  const spans = blocks.map(({ firstPulse, endPulse, timing }) => ({
    firstPulse,
    endPulse,
    phase: (firstPulse + timing.pilotPulses) & 1,
  }));
  return surveyOf(files, spans);
}

export function isHeader(block: Uint8Array): boolean {
  return block.length === HEADER_BLOCK_LENGTH && block[0] === HEADER_FLAG && block[1] <= CODE;
}

export function dataLengthIn(header: Uint8Array): number {
  return new ByteReader(header, 2 + NAME_LENGTH).u16();
}

function headerlessFile({ bytes, firstPulse, endPulse }: SinclairBlock, number: number): FileWithFaults {
  const data = bytes.slice(1, -1);
  const message = `block ${number}, which has no header, has a bad checksum`;
  const faults = xorOf(bytes) === 0 ? [] : [{ message, pulse: endPulse }];
  const found = { name: "", data, firstPulse, endPulse };
  const programLength = bytes[0] === DATA_FLAG ? lengthOfLines(data) : 0;
  const isProgram = programLength > 0 && (programLength === data.length || data[programLength] >= FIRST_VARIABLE);
  if (!isProgram) return { ...found, kind: "headerless", faults };
  return {
    ...found,
    kind: "basic",
    ...(programLength < data.length && { programLength }),
    faults: [{ message: LOST_HEADER, pulse: firstPulse }, ...faults],
  };
}

/** How far the data has the shape of BASIC: a number, a length, a command and so on up to an ENTER. */
function lengthOfLines(data: Uint8Array): number {
  const [LINE_HEADER, ENTER, FIRST_COMMAND] = [4, 0x0d, 0xce];
  let line = 0;
  while (data[line] < FIRST_VARIABLE) {
    const end = line + LINE_HEADER + (data[line + 2] | (data[line + 3] << 8));
    const text = data.subarray(line + LINE_HEADER, end);
    if (data[end - 1] !== ENTER || (line === 0 && (text.find((code) => code > 0x20) ?? 0) < FIRST_COMMAND)) break;
    line = end;
  }
  return line;
}

function namedFile(header: SinclairBlock, body: SinclairBlock | undefined): FileWithFaults {
  const fields = new ByteReader(header.bytes, 1);
  const type = fields.u8();
  const name = nameFromHeader(fields.bytes(NAME_LENGTH));
  const [length, first, second] = [fields.u16(), fields.u16(), fields.u16()];
  const data = body?.bytes.slice(1, 1 + length) ?? new Uint8Array();

  const faults: Fault[] = [];
  const report = (block: string, fault: string, pulse: number): number =>
    faults.push({ message: `the ${block} of ${quoted(name)} ${fault}`, pulse });
  if (xorOf(header.bytes) !== 0) report("header", "has a bad checksum", header.endPulse);
  if (body === undefined) {
    report("data block", "is missing", header.endPulse);
  } else if (body.bytes.length < length + 2) {
    report("data block", `breaks off; ${data.length} of its ${length} bytes were read`, body.endPulse);
  } else if (xorOf(body.bytes.subarray(0, length + 2)) !== 0) {
    report("data block", "has a bad checksum", body.firstPulse);
  }

  const found = { name, data, firstPulse: header.firstPulse, endPulse: (body ?? header).endPulse, faults };
  if (type !== PROGRAM) return { ...found, kind: type === CODE ? "code" : "data", loadAddress: first };
  return {
    ...found,
    kind: "basic",
    ...(first < NONE && { autostartLine: first }),
    ...(second < data.length && { programLength: second }),
  };
}
