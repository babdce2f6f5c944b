import { ByteReader, ByteWriter, xorOf } from "../../common/bytes.ts";
import { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import type { Encoding, FoundFile, TapeFile } from "./encoding.ts";
import { checkFitsMemory, nameForHeader, nameFromHeader, quoted } from "./file-fields.ts";
import { findSinclairBlocks, layRomBlock, SINCLAIR_RATE, type SinclairBlock } from "./sinclair-signal.ts";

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

/** The ZX Spectrum's: a header block that describes the file, and then one block of data. */
export const SINCLAIR: Encoding = { encode, decode };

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

function decode(tape: Tape): FoundFile[] {
  const blocks = findSinclairBlocks(tape);
  const files: FoundFile[] = [];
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
  return files;
}

export function isHeader(block: Uint8Array): boolean {
  return block.length === HEADER_BLOCK_LENGTH && block[0] === HEADER_FLAG && block[1] <= CODE;
}

export function dataLengthIn(header: Uint8Array): number {
  return new ByteReader(header, 2 + NAME_LENGTH).u16();
}

function headerlessFile({ bytes, firstPulse, endPulse }: SinclairBlock, number: number): FoundFile {
  const damage = xorOf(bytes) === 0 ? [] : [`block ${number}, which has no header, has a bad checksum`];
  return { name: "", kind: "headerless", data: bytes.slice(1, -1), firstPulse, endPulse, damage };
}

function namedFile(header: SinclairBlock, body: SinclairBlock | undefined): FoundFile {
  const fields = new ByteReader(header.bytes, 1);
  const type = fields.u8();
  const name = nameFromHeader(fields.bytes(NAME_LENGTH));
  const [length, first, second] = [fields.u16(), fields.u16(), fields.u16()];
  const data = body?.bytes.slice(1, 1 + length) ?? new Uint8Array();

  const damage: string[] = [];
  if (xorOf(header.bytes) !== 0) damage.push(`the header of ${quoted(name)} has a bad checksum`);
  if (body === undefined) {
    damage.push(`the data block of ${quoted(name)} is missing`);
  } else if (body.bytes.length < length + 2) {
    damage.push(`the data block of ${quoted(name)} breaks off; ${data.length} of its ${length} bytes were read`);
  } else if (xorOf(body.bytes.subarray(0, length + 2)) !== 0) {
    damage.push(`the data block of ${quoted(name)} has a bad checksum`);
  }

  const found = { name, data, firstPulse: header.firstPulse, endPulse: (body ?? header).endPulse, damage };
  if (type !== PROGRAM) return { ...found, kind: type === CODE ? "code" : "data", loadAddress: first };
  return {
    ...found,
    kind: "basic",
    ...(first < NONE && { autostartLine: first }),
    ...(second < data.length && { programLength: second }),
  };
}
