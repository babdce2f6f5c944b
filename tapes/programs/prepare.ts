import { dialectFor } from "../basic/dialects.ts";
import { readRows } from "../basic/lines.ts";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { LIBRARY } from "./library/library.ts";
import { isMaster, mergeSubroutines } from "./merge.ts";
import { familyOf, nameOf, type Target } from "../common/config.ts";
import { InputError } from "../common/input-error.ts";
import type { MachineId } from "../common/machine-id.ts";

export interface PrepareOptions {
  /** False takes a master as it is. */
  readonly merge?: boolean;
  /** Ours, unless others are given. */
  readonly subroutines?: string;
  /** The name on tape for a listing whose first line is not a REM with one. */
  readonly name?: string;
  /** The name on tape, whatever the listing says. */
  readonly tapeName?: string;
  /** The line at which a Spectrum program starts by itself. */
  readonly autostart?: number;
}

export interface PreparedProgram {
  readonly file: TapeFile;
  /** All that is in `file`, as text. The lines of the original come first, where they were. */
  readonly listing: string;
  readonly merged: boolean;
}

const UNNAMED = "PROGRAM";
const SUBROUTINES_NAME = "SUBROUTINE";
const LONGEST_NAMES: Record<MachineId, number> = { spectrum: 10, bbc: 10, electron: 10, vic20: 16, dragon: 8 };
const TITLE_REMARK = /^\s*REM[^A-Z0-9]*([A-Z0-9][A-Z0-9-]*)/i;

function nameInRemark(listing: string): string | undefined {
  const first = readRows(listing).find(({ number }) => number !== undefined);
  return first && TITLE_REMARK.exec(first.text.slice(first.bodyStart))?.[1];
}

function basicFile(listing: string, target: Target, name: string): TapeFile {
  const dialect = dialectFor(target);
  const data = dialect.tokenise(listing);
  return { name, kind: "basic", data, loadAddress: dialect.originOf(data) };
}

function checkName(name: string, target: Target): void {
  const machine = familyOf(target);
  const longest = LONGEST_NAMES[machine];
  if (!/^[ -~]+$/.test(name) || name.length > longest || name.trim() === "") {
    throw new InputError(
      `a name on the ${nameOf(target)}'s tapes has 1 to ${longest} plain characters; choose another`,
    );
  }
  if ((machine === "bbc" || machine === "electron") && name.includes(" ")) {
    throw new InputError(`a name on the ${nameOf(target)}'s tapes has no spaces; choose another`);
  }
}

function checkAutostart(line: number, { kind }: TapeFile, target: Target): void {
  if (familyOf(target) !== "spectrum" || kind !== "basic") {
    throw new InputError("only a Spectrum's BASIC program can start itself; leave out --autostart");
  }
  const highest = dialectFor(target).highestLineNumber;
  if (!Number.isInteger(line) || line < 0 || line > highest) {
    throw new InputError(`a program starts itself at a line from 0 to ${highest}; ${line} is not one`);
  }
}

/** The file with the name and the starting line that were asked for. Throws an InputError if its header cannot hold them. */
export function withHeader(file: TapeFile, target: Target, { tapeName, autostart }: PrepareOptions): TapeFile {
  if (tapeName !== undefined) checkName(tapeName, target);
  if (autostart !== undefined) checkAutostart(autostart, file, target);
  return { ...file, name: tapeName ?? file.name, ...(autostart !== undefined && { autostartLine: autostart }) };
}

/** Turns a listing into what SAVE would write, first merging a master with its subroutines. */
export function prepareProgram(listing: string, target: Target, options: PrepareOptions = {}): PreparedProgram {
  const { merge = true, subroutines = LIBRARY.subroutines[familyOf(target)], name = UNNAMED } = options;
  const merged = merge && isMaster(listing);
  const whole = merged ? mergeSubroutines(listing, subroutines) : listing;
  const file = basicFile(whole, target, nameInRemark(listing) ?? name);
  return { file: withHeader(file, target, options), listing: whole, merged };
}

/** The subroutines alone, to be loaded before a master is typed in. */
export function subroutinesFile(target: Target, subroutines = LIBRARY.subroutines[familyOf(target)]): TapeFile {
  return basicFile(subroutines, target, SUBROUTINES_NAME);
}
