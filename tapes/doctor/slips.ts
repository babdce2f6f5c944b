// The slips that typists make. Each kind proposes every edit that would undo one.

import {
  BLANK,
  COST,
  inCaseOf,
  isOneSlipFrom,
  standsAlone,
  vocabularyOf,
  wordsIn,
  type Clause,
  type Guess,
  type KindOfSlip,
  type Word,
} from "./guess.ts";

/** What each sign is taken for, by a scanner or by a finger on the same key. */
const SIGNS_MEANT: Record<string, string> = { ";": ":,", ":": ";", ".": ",", ",": ".;:", "-": "=", "[": "(", "]": ")" };
const LONGEST_KEYWORD = 9;

function splitKeywords({ code, program: { dialect } }: Clause): Guess[] {
  const vocabulary = vocabularyOf(dialect);
  const words = wordsIn(code, /[A-Za-z]+\$?|[$(]/g);
  return words.slice(1).flatMap(({ text, to }, index): Guess[] => {
    const { from, text: head } = words[index];
    const keyword = (head + text).toUpperCase();
    const isKeyword = vocabulary.includes(keyword) || dialect.keywords.includes(keyword);
    if (!isKeyword || !/^[A-Za-z$]+ +[A-Za-z$(]+$/.test(code.slice(from, to))) return [];
    const replacement = inCaseOf(head + text, keyword, dialect);
    const message = `${keyword} is split by a space`;
    return [{ from, to, replacement, message, cost: COST.split, trust: "if needed" }];
  });
}

function gluedKeywords({ code, tokens, program }: Clause): Guess[] {
  const vocabulary = vocabularyOf(program.dialect);
  const names = tokens.filter(({ kind }) => kind === "name");
  return wordsIn(code, /[A-Za-z][A-Za-z\d]*\$?/g).flatMap(({ text, from, to }) => {
    if (vocabulary.includes(text) || program.isVariable(text)) return [];
    return vocabulary.flatMap((keyword): Guess[] => {
      const at = text.indexOf(keyword);
      if (at < 0 || !names.some((name) => name.from <= from + at && name.to > from + at)) return [];
      const replacement = [text.slice(0, at), keyword, text.slice(at + keyword.length)].join(" ").trim();
      const message = `${keyword} needs a space to part it from its neighbour, or ${text} is read as a name`;
      return [{ from, to, replacement, message, cost: COST.omitted, trust: "if needed" }];
    });
  });
}

function missingKeywords({ code, program: { dialect } }: Clause): Guess[] {
  if (!dialect.grammar.habits.has("needs LET")) return [];
  const supply = (keyword: string, pattern: RegExp, where: string): Guess[] =>
    wordsIn(code, pattern).map(({ text, from, to }) => {
      const message = `${dialect.name} needs ${keyword} ${where}`;
      return { from, to, replacement: `${keyword} ${text}`, message, cost: COST.omitted, trust: "if needed" };
    });
  return [
    ...supply("LET", /(?<=^ *|THEN *)(?!THEN)[a-z][a-z\d]*\$?(?= *[=(])/gi, "before an assignment"),
    ...supply("GO TO", /(?<=THEN *)\d+(?= *$)/gi, "between THEN and a line number"),
  ];
}

function misspelling(word: Word, keyword: string, { code, program }: Clause): Guess {
  const written = word.text.toUpperCase();
  const isAlone = standsAlone(code, word);
  // The letter at either end of PRINTA may be a variable, and REM would hide all that follows it.
  const mayLoseAToken = written.includes(keyword) || /\d/.test(written) || keyword === "REM";
  // Many a name is one letter from a short keyword.
  const isFarFetched = keyword.length <= 2 || (!isAlone && keyword.length <= 3);
  const isSure = !mayLoseAToken && !isFarFetched && !program.isVariable(word.text);
  const replacement = inCaseOf(word.text, keyword, program.dialect);
  const cost = isFarFetched ? COST.farFetched : COST.misspelt + (isAlone ? 0 : 0.5) + (keyword === "REM" ? 1 : 0);
  return {
    ...word,
    replacement,
    message: `${word.text} should be ${replacement}`,
    cost,
    trust: isSure ? "if needed" : "offer",
  };
}

/** A listing without spaces does not show where a word ends, so every stretch of letters is tried. */
function misspeltKeywords(clause: Clause): Guess[] {
  const { code, tokens, program } = clause;
  const vocabulary = vocabularyOf(program.dialect);
  const keywords = tokens.filter(({ kind }) => kind === "keyword");
  const guesses: Guess[] = [];
  for (const { from } of wordsIn(code, /[A-Za-z]/g)) {
    const [letters] = /^[A-Za-z]+(?:[\d$][A-Za-z]*\$?)?/.exec(code.slice(from, from + LONGEST_KEYWORD + 1)) ?? [""];
    for (let to = from + 1; to <= from + letters.length; to++) {
      const word = { text: code.slice(from, to), from, to };
      const written = word.text.toUpperCase();
      const spoilsKeyword = keywords.some(
        (token) => token.from < to && token.to > from && (token.from < from || token.to > to),
      );
      if (spoilsKeyword || vocabulary.includes(written) || (to === from + 1 && !standsAlone(code, word))) continue;
      for (const keyword of vocabulary)
        if (isOneSlipFrom(written, keyword)) guesses.push(misspelling(word, keyword, clause));
    }
  }
  return guesses;
}

function wrongSigns({ code, isFaulty }: Clause): Guess[] {
  return (isFaulty ? wordsIn(code, /[-;:.,[\]]/g) : []).flatMap((word) =>
    Array.from(SIGNS_MEANT[word.text], (replacement): Guess => {
      const message = `"${word.text}" will not do here; is it "${replacement}"?`;
      return { ...word, replacement, message, cost: COST.misspelt, trust: "offer" };
    }),
  );
}

function lostColons({ text, tokens, isFaulty, program }: Clause): Guess[] {
  const { statements } = program.dialect.grammar;
  const commands = tokens.slice(1).filter((token) => token.kind === "keyword" && Object.hasOwn(statements, token.text));
  return (isFaulty ? commands : []).flatMap(({ from, to, text: keyword }): Guess[] => {
    if (!/^[A-Z]/.test(keyword) || /[A-Za-z]{2}/.test(text.slice(from - 1, from + 1))) return [];
    const message = `a colon is missing before ${keyword}`;
    return [{ from, to, replacement: `:${text.slice(from, to)}`, message, cost: COST.misspelt, trust: "offer" }];
  });
}

/** Text that passes through a web page can lose all from a < to the next >. */
function lostComparisons({ code, text, tokens }: Clause): Guess[] {
  if (!/^ *(IF|UNTIL)/i.test(code)) return [];
  const end = tokens.find((token) => token.text === "THEN")?.from ?? text.length;
  const keywords = tokens.filter(({ kind }) => kind === "keyword");
  return wordsIn(text.slice(0, end), /(?<=[\w$%)"]) *(?=[\w("]|-\d)/g)
    .filter(({ from, to }) => code[from - 1] !== BLANK || code[to] !== BLANK)
    .filter(({ from, to }) => !keywords.some((token) => token.to >= from && token.from < to))
    .map(({ from, to }) => {
      const start = keywords.findLast((token) => token.to < from)?.to ?? 0;
      const [left] = /[\w$%]*.$/.exec(text.slice(start, from)) ?? [""];
      const [right] = /^("[^"]*"|.[\w$%]*)/.exec(text.slice(to, end)) ?? [""];
      const message = `a comparison such as < or <> is missing between ${left} and ${right}`;
      return { from: from - 1, to, replacement: `${text[from - 1]}=`, message, cost: COST.misspelt + 1, trust: "none" };
    });
}

function keywordsInNames({ code, text: whole, tokens, isFaulty, program: { dialect } }: Clause): Guess[] {
  return (isFaulty ? wordsIn(code, /[A-Za-z][A-Za-z\d]*/g) : []).flatMap(({ text, from, to }): Guess[] => {
    const keyword = tokens.find((token) => token.kind === "keyword" && token.from >= from && token.from < to);
    if (!keyword) return [];
    // A whole keyword with something to work on is meant as one.
    if (keyword.to === to && keyword.from === from && !/^ *($|[=,;:)+*/<>])/.test(whole.slice(to))) return [];
    const problem = keyword.text === text.toUpperCase() ? "it is a keyword" : `the ROM finds ${keyword.text} in it`;
    const message = `${text} cannot be a name in ${dialect.name}, because ${problem}; choose another`;
    const replacement = "Q".repeat(code[to] === "$" || code[to] === "(" ? 1 : 2);
    return [{ from, to, replacement, message, cost: COST.farFetched, trust: "none" }];
  });
}

/** These propose few edits, and change no letter. */
export const PLAIN_SLIPS: readonly KindOfSlip[] = [splitKeywords, gluedKeywords, missingKeywords];

/** These propose many, so they are tried only when the others have not explained everything. */
export const OTHER_SLIPS: readonly KindOfSlip[] = [
  misspeltKeywords,
  wrongSigns,
  lostColons,
  lostComparisons,
  keywordsInNames,
];
