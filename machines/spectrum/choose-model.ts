import { listStatements } from "../../tapes/basic/sinclair/dialect.ts";
import type { TapeFile } from "../../tapes/cassette/encodings/encoding.ts";
import { textOf } from "../../tapes/common/bytes.ts";
import type { MachineOptions } from "../machine.ts";
import { ADDRESS_SPACE } from "./memory-map.ts";

const STATEMENT = String.raw`(?:^ *\d+|:|\bTHEN) *`;
const COMMAND_OF_128 = new RegExp(String.raw`${STATEMENT}(PLAY|SPECTRUM)\b`, "m");
const RAM_DISC = new RegExp(`${STATEMENT}(SAVE|LOAD|MERGE|ERASE|CAT) *!`, "m");

/** LD BC with a port's number, and soon after it an OUT (C). */
const writesTo = (port: string): RegExp =>
  new RegExp(String.raw`\x01${port}[^]{0,24}?\xed[\x41\x51\x59\x61\x69\x79\xa3\xab]`);
const PAGING_CODE = writesTo(String.raw`\xfd\x7f`);
const AY_CODE = writesTo(String.raw`\xfd[\xff\xbf]`);

/** What a tape holds, to be searched. */
interface Contents {
  readonly files: readonly TapeFile[];
  /** Its programs, with their strings empty and their remarks left out, and numbers in place of VAL "n". */
  readonly basic: string;
  readonly bytes: string;
}

/** Picks the 128K for files that cannot work on the 48K. Those that may only work better there get a note. */
export function chooseModel(files: readonly TapeFile[]): { options: MachineOptions; note: string } {
  const basic = files.filter(({ kind }) => kind === "basic").map(statementsOf);
  const contents = { files, basic: basic.join("\n"), bytes: files.map(({ data }) => textOf(data)).join("") };
  const reason = whyItNeeds128K(contents);
  if (reason !== undefined) return { options: { model: "128k" }, note: `This needs the Spectrum 128K: ${reason}.` };
  if (!usesPortsOf128K(contents)) return { options: {}, note: "" };
  return {
    options: { model: "48k" },
    note: "This is running on the 48K Spectrum. It has code for the 128K's sound or memory, so the 128K model may suit it better.",
  };
}

function whyItNeeds128K(contents: Contents): string | undefined {
  const { files, basic, bytes } = contents;
  const command = COMMAND_OF_128.exec(basic)?.[1];
  if (files.some(({ model }) => model === "128k")) return "the tape says so";
  if (command !== undefined) return `it uses ${command}`;
  if (RAM_DISC.test(basic)) return "it uses the RAM disc";
  // A program that reads the sound chip, or looks at the ROM, finds out for itself which machine it is on.
  const adapts = /\bIN 65533\b|\bIF PEEK (23388|2899|75)\b/.test(basic);
  if (!adapts && /\bOUT 65533,/.test(basic) && /\bOUT 49149,/.test(basic)) return "it uses the sound chip";
  if (!adapts && /\bPOKE 23388,/.test(basic)) return "it pages memory";
  if (PAGING_CODE.test(bytes) && bytes.length > ADDRESS_SPACE) return "it pages memory, and is too big for the 48K";
  return usesPortsOf128K(contents) && /128/.test(files[0].name) ? "its name and its code say so" : undefined;
}

function usesPortsOf128K({ basic, bytes }: Contents): boolean {
  return /\bOUT (32765|65533),/.test(basic) || PAGING_CODE.test(bytes) || AY_CODE.test(bytes);
}

function statementsOf({ data, programLength }: TapeFile): string {
  return listStatements(data.subarray(0, programLength)).replace(
    /\bVAL "(\d+)"|"[^"\n]*"?/g,
    (_, number?: string) => number ?? '""',
  );
}
