import type { Dialect } from "./dialect.ts";

type Vocabulary = Pick<Dialect, "keywords" | "smallLetters" | "grammar">;

/** "rem" or "data" that begins a statement, and is not the start of a name such as data% or remainder. */
const SMALL_REMARK = String.raw`(?:^ *\d+|:|then|else|THEN|ELSE) *(?:[Rr]em|[Dd]ata)(?!\w{0,40}(?:[$%]|(?:\([^:=\n]{0,40}\))? {0,4}(?:[?!][^:=\n]{1,40})?=[^=]))`;
/** Strings, remarks, DATA, star commands, assembly language and escapes: all that keeps its case. */
const UNTOUCHED = new RegExp(
  String.raw`"[^"\n]*"?|\{[^{}\n]*\}|(?<=(?<![A-Za-z_])(?:REM|DATA)|${SMALL_REMARK}|^\s*\d+\s*\*|:\s*\*)[^\n]*|\[[^\]]*\]?`,
  "gm",
);
/** The Dragon has no assembler, its DATA ends at a colon, and an apostrophe opens a remark. */
const UNTOUCHED_WITHOUT_NAMES =
  /"[^"\n]*"?|\{[^{}\n]*\}|(?<=(?<![a-z])rem|')[^\n]*|(?<=(?<![a-z])data)(?:"[^"\n]*"?|[^:\n])*/gi;
const FIRST_WORD = /(?:^ *\d+|:|(?<![a-z])(?:then|else)) *([a-z]+)(?![a-z_])([\w$%]*(?:\([^:=\n]*\))? *[=?!])?/gim;
const ASSIGNED =
  /(?:(?:^ *\d+|:|(?<![a-z])(?:then|else|let|for))(?= *[a-z]+\$? *=)|(?<![a-z])(?:input|read|local|dim)) *([a-z]+\$?)/gim;
/** Lists that hold nothing but names: LOCAL's, READ's, and a definition's parameters. */
const DECLARED = /(?<![a-z])(?:local|read|def *(?:proc|fn)\w+\()([\w$%, ]+)/gi;
const WORD = /&[\da-f]+|(?<![a-z_])\d+e[+-]?\d|[a-z_]+[$%]?\(?/gi;

/** The same text, with what must keep its case blanked out. */
function codeOnly(listing: string, { smallLetters }: Vocabulary): string {
  const untouched = smallLetters === "names" ? UNTOUCHED : UNTOUCHED_WITHOUT_NAMES;
  return listing.replace(untouched, (text) => text.replace(/[^\n]/g, "~"));
}

/** Some statement begins with a command that is not in capitals, which the ROM could only refuse. */
function hasSmallCommand(code: string, { grammar }: Vocabulary): boolean {
  return [...code.matchAll(FIRST_WORD)].some(([, word, assignment]) => {
    const capitals = word.toUpperCase();
    const isCommand = Object.hasOwn(grammar.statements, capitals) || /^(DEF)?PROC/.test(capitals);
    return word !== capitals && isCommand && !assignment && !/^(DEF|PROC)/.test(word);
  });
}

function capitaliseWords(code: string, { keywords, grammar }: Vocabulary): string {
  const assigned = [...code.matchAll(ASSIGNED)].map(([, name]) => name);
  assigned.push(...[...code.matchAll(DECLARED)].flatMap(([, list]) => list.split(",").map((name) => name.trim())));
  // TIME and the like are assigned to as well.
  const names = new Set(assigned.filter((name) => !Object.hasOwn(grammar.statements, name.toUpperCase())));
  return code.replace(WORD, (word) => {
    const capitals = word.toUpperCase();
    const bare = word.replace("(", "");
    if (names.has(bare) || bare.endsWith("%")) return word;
    if (/^[&\d]/.test(word) || keywords.includes(capitals) || keywords.includes(bare.toUpperCase())) return capitals;
    return word.replace(/^(def)?(proc|fn)/i, (prefix) => prefix.toUpperCase());
  });
}

/**
 * Puts keywords in capitals, for a ROM that knows them no other way, if the listing shows that it was written in
 * small letters. No character moves.
 */
export function capitaliseKeywords(listing: string, dialect: Vocabulary): string {
  if (dialect.smallLetters === "keywords") return listing;
  const code = codeOnly(listing, dialect);
  const hasNames = dialect.smallLetters === "names";
  // Among capitals, a lone l or o is more likely a misread digit, which the Doctor should see as it is.
  if (hasNames ? !hasSmallCommand(code, dialect) : !/[a-km-np-z]/.test(code)) return listing;
  const capitalised = hasNames ? capitaliseWords(code, dialect) : code.replace(/[a-z]+/g, (word) => word.toUpperCase());
  return listing.replace(/[a-z]/g, (letter, index: number) =>
    capitalised[index] === "~" ? letter : capitalised[index],
  );
}
