import { DIALECTS } from "../basic/dialects.ts";
import { readRows } from "../basic/lines.ts";
import type { TapeFile } from "../cassette/encodings/encoding.ts";
import { LIBRARY } from "./library/library.ts";
import { isMaster, mergeSubroutines } from "./merge.ts";
import type { MachineId } from "../common/machine-id.ts";

export interface PrepareOptions {
  /** False takes a master as it is. */
  readonly merge?: boolean;
  /** Ours, unless others are given. */
  readonly subroutines?: string;
  /** The name on tape for a listing whose first line is not a REM with one. */
  readonly name?: string;
}

export interface PreparedProgram {
  readonly file: TapeFile;
  /** All that is in `file`, as text. The lines of the original come first, where they were. */
  readonly listing: string;
  readonly merged: boolean;
}

const UNNAMED = "PROGRAM";
const SUBROUTINES_NAME = "SUBROUTINE";
const TITLE_REMARK = /^\s*REM[^A-Z0-9]*([A-Z0-9][A-Z0-9-]*)/i;

function nameInRemark(listing: string): string | undefined {
  const first = readRows(listing).find(({ number }) => number !== undefined);
  return first && TITLE_REMARK.exec(first.text.slice(first.bodyStart))?.[1];
}

function basicFile(listing: string, machine: MachineId, name: string): TapeFile {
  const dialect = DIALECTS[machine];
  const data = dialect.tokenise(listing);
  return { name, kind: "basic", data, loadAddress: dialect.originOf(data) };
}

/** Turns a listing into what SAVE would write, first merging a master with its subroutines. */
export function prepareProgram(listing: string, machine: MachineId, options: PrepareOptions = {}): PreparedProgram {
  const { merge = true, subroutines = LIBRARY.subroutines[machine], name = UNNAMED } = options;
  const merged = merge && isMaster(listing);
  const whole = merged ? mergeSubroutines(listing, subroutines) : listing;
  return { file: basicFile(whole, machine, nameInRemark(listing) ?? name), listing: whole, merged };
}

/** The subroutines alone, to be loaded before a master is typed in. */
export function subroutinesFile(machine: MachineId, subroutines = LIBRARY.subroutines[machine]): TapeFile {
  return basicFile(subroutines, machine, SUBROUTINES_NAME);
}
