// Each tool that turns text into BASIC has its own way to write what text cannot show. Reading turns them into ours.

import { BAS2TAP_MARK } from "../basic/foreign-marks.ts";
import { byteEscape, FIRST_PRINT_CONTROL, PRINT_CONTROLS } from "../basic/sinclair/characters.ts";
import { InputError } from "../common/input-error.ts";
import { MACHINE_IDS, MACHINE_NAMES, type MachineId } from "../common/machine-id.ts";
import type { Tell } from "./notes.ts";
import { replace, type TracedText } from "./traced-text.ts";

export const CONVENTIONS = ["plain", "zmakebas", "bas2tap", "basin", "petcat", "prg-studio", "owlet"] as const;

export type Convention = (typeof CONVENTIONS)[number];

export const CONVENTION_DETAILS: Record<Convention, { title: string; machines: readonly MachineId[] }> = {
  plain: { title: "Plain text", machines: MACHINE_IDS },
  zmakebas: { title: "zmakebas", machines: ["spectrum"] },
  bas2tap: { title: "bas2tap", machines: ["spectrum"] },
  basin: { title: "BASin", machines: ["spectrum"] },
  petcat: { title: "petcat", machines: ["vic20"] },
  "prg-studio": { title: "CBM prg Studio", machines: ["vic20"] },
  owlet: { title: "Owlet", machines: ["bbc", "electron"] },
};

export function conventionsFor(machine: MachineId): Convention[] {
  return CONVENTIONS.filter((convention) => CONVENTION_DETAILS[convention].machines.includes(machine));
}

export function checkConvention(convention: Convention | undefined, machine: MachineId | undefined): void {
  const offered = machine === undefined ? CONVENTIONS : conventionsFor(machine);
  if (convention === undefined || offered.includes(convention)) return;
  const whose = machine === undefined ? "" : ` for the ${MACHINE_NAMES[machine]}`;
  throw new InputError(`${convention} is not a convention${whose}; choose one of ${offered.join(", ")}`);
}

const BRACES = /(?<!\\)\{([^{}"]{1,16})\}/g;
/** All but the \{92} in which a backslash is written once it has been read. */
const BACKSLASH = /\\(?!\{0x[\da-f]{2}\})/g;
const ZMAKEBAS_ESCAPE = /\\(\{|[a-u]\\[a-u]|['.:]{2})/;
const BAS2TAP_NAMES: Record<string, number | undefined> = { "(C)": 0x7f, CODE: 0xaf, CAT: 0xcf };

function bas2tapCodes(written: string): number[] | undefined {
  const name = written.toUpperCase();
  const named = BAS2TAP_NAMES[name];
  if (named !== undefined) return [named];
  if (/^[A-U]$/.test(name)) return [0x90 + parseInt(name, 36) - 10];
  if (/^[\dA-F]{2}$/.test(name)) return [parseInt(name, 16)];
  // The block on a digit's key, or with shift its inverse.
  if (/^[+-][1-8]$/.test(name)) return [(0x80 + (Number(name[1]) % 8)) ^ (name[0] === "+" ? 0x0f : 0)];
  const [, control, first, second = "0"] = /^([A-Z]+) *(\d+)(?:[, ] *(\d+))?$/.exec(name) ?? [];
  const index = PRINT_CONTROLS.indexOf(control);
  const operands = (control === "AT" || control === "TAB" ? [first, second] : [first]).map(Number);
  return index < 0 || operands.some((value) => value > 0xff) ? undefined : [FIRST_PRINT_CONTROL + index, ...operands];
}

function withPlainBackslashes(line: TracedText): TracedText {
  return replace(line, BACKSLASH, () => byteEscape(0x5c));
}

function fromBas2tap(line: TracedText): TracedText {
  return replace(line, BRACES, ([whole, inside]) => bas2tapCodes(inside)?.map(byteEscape).join("") ?? whole);
}

/** zmakebas's and BASin's escapes are the dialect's own. Those of bas2tap could be meant as they look. */
export function withSpectrumEscapes(lines: TracedText[], convention: Convention | undefined, tell: Tell): TracedText[] {
  if (convention === "plain") return lines.map(withPlainBackslashes);
  if (convention === "bas2tap") return lines.map(withPlainBackslashes).map(fromBas2tap);
  if (convention !== undefined) return lines;
  const isSure = lines.some(({ text }) => BAS2TAP_MARK.test(text));
  const hasOurs = lines.some(({ text }) => ZMAKEBAS_ESCAPE.test(text));
  return lines.map((line) => {
    const read = fromBas2tap(isSure && !hasOurs ? withPlainBackslashes(line) : line);
    if (read === line) return line;
    tell(
      line.line,
      isSure
        ? "was read with bas2tap's escapes; --convention plain keeps them as text"
        : "has braces that were kept as text; if they are bas2tap's escapes, add --convention bas2tap",
    );
    return isSure ? read : line;
  });
}
