// Works out which few keys a program is played with, so that a touch screen can show those and not a whole keyboard.

/** Characters to type. With none at all, the pad is the machine's joystick. */
export interface Pad {
  /** Left, right, up and down, where it has a customary set of them. */
  readonly cross: readonly (string | undefined)[];
  readonly buttons: readonly string[];
}

export const JOYSTICK: Pad = { cross: [], buttons: [] };

const CROSSES = ["opqa", "5876", "adws", "lrud", "zx:/", "zxkm", ",.az", "<>az", "nmaz", "jlik", "4682"];
/** With more keys than these, steering cannot be told from choosing. */
const MOST_WITH_CROSS = 8;
const MOST_KEYS = 16;

function padOf(characters: readonly string[], mayHaveCross = true): Pad | undefined {
  // Of two cases the small letter is kept, since it is the bare key.
  const keys = [...new Set(characters)].filter(
    (key) => key === key.toLowerCase() || !characters.includes(key.toLowerCase()),
  );
  if (keys.length === 0 || keys.length > MOST_KEYS) return undefined;
  const crosses = CROSSES.map((letters) =>
    [...letters].map((letter) => keys.find((key) => key.toLowerCase() === letter)),
  );
  const steers = ([left, right, up, down]: Pad["cross"]): number =>
    Number(!!left && !!right) * 2 + Number(!!up && !!down);
  const [best] = crosses.toSorted((a, b) => steers(b) - steers(a));
  const cross = mayHaveCross && keys.length <= MOST_WITH_CROSS && steers(best) > 0 ? best : [];
  return { cross, buttons: keys.filter((key) => !cross.includes(key)) };
}

function span(first: string, last: string): string[] {
  const start = first.charCodeAt(0);
  return Array.from({ length: last.charCodeAt(0) - start + 1 }, (_, index) => String.fromCharCode(start + index));
}

/** "Z", "Space" and "1 to 9", but not the A of "A column". */
const NAMED_KEY =
  /\b(?:([A-Z\d]) to ([A-Z\d])|([Ss]pace)|(digits?)|([B-Z\d]|A(?! (?!or |and )[a-z])|(?<=[a-z,] )A))\b/g;

/** From a sentence such as "Z steers left and X right." Undefined if it calls for typing. */
export function padForDescription(sentence: string): Pad | undefined {
  if (/\b(enter|return|letters?|words?|numbers?)\b/i.test(sentence)) return undefined;
  const found = [...sentence.matchAll(NAMED_KEY)];
  const keys = found.flatMap(([, first, last, space, digits, key]) => {
    if (digits) return [..."1234567890"];
    return first ? span(first, last) : space ? " " : key;
  });
  return padOf(
    keys.map((key) => key.toLowerCase()),
    found.every(([, first]) => first === undefined),
  );
}

const READS_KEY = String.raw`(?:INKEY\$|GET\$)(?: ?\(?\d+\)?)?`;
const READS_CODE = String.raw`(?:(?:CODE|ASC) ?\(?${READS_KEY}\)?|INKEY ?\(?\d+\)?|GET(?![$#]| ?[A-Z]))`;
const NAME = String.raw`[A-Za-z][A-Za-z\d]*`;
const USES_JOYSTICK = /JOYSTK|ADVAL|RJOY|\bIN \(?31\b|3713[79]|3715[12]/;
const CALLS_MACHINE_CODE = /USR|SYS|CALL|EXEC|\*RUN|\*\//;
const USER_GRAPHIC = /USR \(?("|CHR\$)/g;
/** What the BBC's INKEY(-n) tests, by n. */
const ACORN_KEYS = new Map<number, string>(
  [..."qawszxopkm:/,. \n"].map((key, at) => [
    [17, 66, 34, 82, 98, 67, 55, 56, 71, 102, 73, 105, 103, 104, 99, 74][at],
    key,
  ]),
);

/** A pattern for an expression, and for each variable that is given its value. */
function withHolders(listing: string, expression: string, ending: string, ...others: RegExp[]): string {
  const patterns = [new RegExp(`(${NAME}${ending}) ?= ?${expression}`, "g"), ...others];
  const names = patterns.flatMap((pattern) => [...listing.matchAll(pattern)].map(([, name]) => name));
  // Where spaces are left out, a keyword runs into the name.
  const bare = names.map((name) => name.replace(/^.*(THEN|ELSE|LET|REPEAT)/, "").replace("$", "\\$"));
  return [expression, ...bare.map((name) => String.raw`(?<=[^A-Za-z]|IF|OR|AND|UNTIL)${name}`)].join("|");
}

/** From what a program compares its keys with. Undefined if that does not show. */
export function padForListing(listing: string): Pad | undefined {
  const key = withHolders(listing, READS_KEY, "\\$", new RegExp(`GET ?(${NAME}\\$)`, "g"));
  const code = withHolders(listing, READS_CODE, "%?");
  const all = (pattern: string): string[][] => [...listing.matchAll(new RegExp(pattern, "g"))];
  const ranges = all(`(?:${key}) ?[<>]=? ?"(.)" ?(?:OR|AND) ?(?:${key}) ?[<>]=? ?"(.)"`).flatMap(([, one, other]) =>
    one < other ? span(one, other) : span(other, one),
  );
  const keys = [
    ...ranges,
    ...all(`(?:${key}) ?(?:=|<>) ?"([ -~])"`).map(([, character]) => character),
    ...all(`(?:${code}) ?(?:=|<>) ?(\\d+)`).map(([, number]) => String.fromCharCode(Number(number))),
    ...all(String.raw`INKEY ?\(?-(\d+)`).flatMap(([, number]) => ACORN_KEYS.get(Number(number)) ?? []),
  ].filter((character) => /[ -~\n]/.test(character));
  if (USES_JOYSTICK.test(listing)) return JOYSTICK;
  if (keys.length > 0) return padOf(keys, ranges.length === 0);
  return CALLS_MACHINE_CODE.test(listing.replace(USER_GRAPHIC, "")) ? JOYSTICK : undefined;
}
