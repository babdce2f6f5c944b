import { joinBytes, splitBytes } from "../../common/bytes.ts";
import { printable } from "../../common/safe-name.ts";
import { TapeBuilder } from "../tape-builder.ts";
import type { Tape } from "../../common/tape.ts";
import {
  BLOCK_SIZE,
  bytesOfBlock,
  EMPTY_BLOCK,
  findAcornBlocks,
  type FoundAcornBlock,
  LAST_BLOCK,
  LOCKED,
  NAME_LENGTH,
} from "./acorn-blocks.ts";
import { ACORN_RATE, AcornModulator, BASE_HERTZ, type Baud, CARRIER_HERTZ } from "./acorn-signal.ts";
import {
  type Fault,
  type FileWithFaults,
  type Survey,
  type SurveyedEncoding,
  surveyOf,
  type TapeFile,
} from "./encoding.ts";
import { checkFitsMemory, nameForHeader, quoted } from "./file-fields.ts";

const LEADER_SECONDS = 1.5;
/** The BBC's serial processor may take 0.4 seconds to notice the carrier. */
const BETWEEN_BLOCKS_SECONDS = 0.5;
const TRAILER_SECONDS = 0.5;
const BETWEEN_FILES_SECONDS = 1;

/** The addresses that BASIC II's SAVE gives on a machine with no disc. */
const PAGE = 0xffff0e00;
const BASIC_ENTRY = 0xffff8023;
const CARRIAGE_RETURN = 0x0d;

/** The cassette filing system of the BBC Micro and the Electron. It reads both speeds, whichever it writes. */
export function acornEncoding(baud: Baud): SurveyedEncoding {
  return {
    encode: (files) => encode(files, baud),
    decode: (tape) => survey(tape).files,
    survey,
    longestBlock: 20,
    hertz: [BASE_HERTZ, CARRIER_HERTZ],
  };
}

function encode(files: readonly TapeFile[], baud: Baud): Tape {
  const modulator = new AcornModulator(new TapeBuilder(ACORN_RATE));
  for (const file of files) {
    modulator.baud = file.baud ?? baud;
    checkFitsMemory(file);
    blocksOf(file).forEach((block, number) => {
      modulator.carrier((number === 0 ? LEADER_SECONDS : BETWEEN_BLOCKS_SECONDS) * CARRIER_HERTZ);
      modulator.bytes(block);
    });
    modulator.carrier(TRAILER_SECONDS * CARRIER_HERTZ);
    modulator.tape.gap(BETWEEN_FILES_SECONDS);
  }
  return modulator.tape.finish();
}

function blocksOf(file: TapeFile): Uint8Array[] {
  // The operating system ends a name at a space, and has no way to save a file without one.
  const name = nameForHeader(file.name.replaceAll(" ", ""), NAME_LENGTH) || "PROGRAM";
  const loadAddress = file.loadAddress ?? (file.kind === "basic" ? PAGE : 0);
  const startAddress = file.startAddress ?? (file.kind === "basic" ? BASIC_ENTRY : loadAddress);
  const parts = file.data.length === 0 ? [file.data] : splitBytes(file.data, BLOCK_SIZE);
  return parts.map((data, number) => {
    const flags = (number === parts.length - 1 ? LAST_BLOCK : 0) | (data.length === 0 ? EMPTY_BLOCK : 0);
    return bytesOfBlock({ name, loadAddress, startAddress, number, flags, data });
  });
}

function survey(tape: Tape): Survey {
  const blocks = findAcornBlocks(tape);
  const files: FoundAcornBlock[][] = [];
  let previous: FoundAcornBlock | undefined;
  for (const block of blocks) {
    if (previous === undefined || !continues(previous, block)) files.push([]);
    files[files.length - 1].push(block);
    previous = block;
  }
  return surveyOf(files.map(fileOf), blocks);
}

function continues(previous: FoundAcornBlock, block: FoundAcornBlock): boolean {
  if (previous.flags & LAST_BLOCK) return false;
  // Some protected tapes give each block another name.
  const isNext = block.firstPulse === previous.endPulse && block.number === previous.number + 1;
  return isNext || (block.name.trimEnd() === previous.name.trimEnd() && block.number > previous.number);
}

function fileOf(blocks: readonly FoundAcornBlock[]): FileWithFaults {
  const { loadAddress, startAddress, firstPulse, flags, baud } = blocks[0];
  const name = printable(blocks[0].name);
  const last = blocks[blocks.length - 1];
  const faults: Fault[] = [];
  const report = (blocks: string, fault: string, pulse: number): number =>
    faults.push({ message: `${blocks} of ${quoted(name)} ${fault}`, pulse });

  const parts: Uint8Array[] = [];
  const step = numberingStep(blocks);
  // Some protected tapes count from 256, and no file in 64K has so many blocks.
  let expected = blocks[0].number & 0xff00;
  let reached = firstPulse;
  for (const { number, data, length, isGood, firstPulse, endPulse } of blocks) {
    if (number - expected === 1) report(`block ${expected}`, "is missing", reached);
    if (number - expected > 1) report(`blocks ${expected}-${number - 1}`, "are missing", reached);
    if (!isGood) report(`block ${number}`, data.length < length ? "breaks off" : "has a bad checksum", firstPulse);
    parts.push(data);
    expected = number + step;
    reached = endPulse;
  }
  if (!(last.flags & LAST_BLOCK)) report("the blocks", `after block ${last.number} are missing`, reached);

  const data = joinBytes(parts);
  const kind =
    flags & LOCKED
      ? { kind: kindOfOtherFile(data, loadAddress) }
      : kindOfAcornFile(data, loadAddress, faults.length > 0);
  return {
    name,
    data,
    loadAddress,
    startAddress,
    firstPulse,
    endPulse: last.endPulse,
    faults,
    ...kind,
    ...(baud === 300 && { baud }),
  };
}

export function kindOfAcornFile(
  data: Uint8Array,
  loadAddress: number,
  isDamaged = false,
): Pick<TapeFile, "kind" | "programLength"> {
  const programLength = lengthOfProgram(data, isDamaged);
  if (programLength === undefined) return { kind: kindOfOtherFile(data, loadAddress) };
  return { kind: "basic", ...(programLength < data.length && { programLength }) };
}

/** Some protected tapes number their blocks 0, 2, 4 and so on. No damage is as regular as that. */
function numberingStep(blocks: readonly FoundAcornBlock[]): number {
  const step = blocks.length > 3 ? blocks[1].number : 1;
  return blocks.every(({ number }, index) => number === index * step) ? step : 1;
}

/** Nothing in a header marks a BASIC program, so its chain of lines has to. */
function lengthOfProgram(data: Uint8Array, isDamaged: boolean): number | undefined {
  const LINE_HEADER = 4;
  let lines = 0;
  for (let line = 0; data[line] === CARRIAGE_RETURN; line += data[line + 3], lines++) {
    if (data[line + 1] & 0x80) return lines > 0 || data.length === 2 ? line + 2 : undefined;
    if (!(data[line + 3] >= LINE_HEADER)) break;
  }
  return isDamaged && lines > 1 ? data.length : undefined;
}

/** Files that were written a byte at a time, by *SPOOL or OPENOUT, have no address. */
function kindOfOtherFile(data: Uint8Array, loadAddress: number): TapeFile["kind"] {
  if (loadAddress !== 0 && loadAddress !== 0xffffffff) return "code";
  const isText = data.every((code) => code === CARRIAGE_RETURN || code === 0x0a || (code >= 0x20 && code < 0x7f));
  return isText && data.length > 0 ? "text" : "data";
}
