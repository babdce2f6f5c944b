import type { Dialect } from "../dialect.ts";
import type { Fault } from "../scanner.ts";
import { Cursor, quoted, SyntaxFault, type Mention, type Statement } from "./cursor.ts";
import { COMPARISON_LEVEL, Expressions, TIGHTEST_LEVEL, typeOfName, type Type } from "./expressions.ts";
import type { Grammar } from "./grammar.ts";
import { compile, type Pattern } from "./pattern.ts";
import { isUnclosed, tokensOf, type Token } from "./tokens.ts";

export interface ParsedLine {
  readonly tokens: readonly Token[];
  /** After a fault, reading goes on from the next colon. */
  readonly statements: readonly Statement[];
  /** In bytes, as stored. */
  readonly size: number;
  /** What cannot even be stored. */
  readonly unstorable: readonly Fault[];
  /** The first, or a quote with no partner, which may be the cause of any. */
  readonly fault?: SyntaxFault;
  /** The line ends inside the assembler's square brackets. */
  readonly endsInAssembler: boolean;
}

export const OPEN_QUOTE = "this line has a quote with no partner";

class Parser {
  readonly cursor: Cursor;
  isInAssembler = false;
  readonly hasEscapes: boolean;
  private readonly grammar: Grammar;
  private readonly expressions: Expressions;
  private isConditional = false;
  /** The statement just read may run straight into another, as after THEN. */
  private needsNoColon = false;
  /** What the operands now being read come after; empty inside a function's arguments. */
  private lead = "";
  private definedType: Type = "number";

  /** The terms that patterns may use. Each says whether it found its thing, and reads nothing if it did not. */
  private readonly terms: Record<string, (() => boolean) | undefined> = {
    number: () => this.operand("number"),
    string: () => this.operand("string"),
    value: () => this.operand("either"),
    // The argument of a function that needs no brackets.
    tightNumber: () => this.operand("number", TIGHTEST_LEVEL),
    tightString: () => this.operand("string", TIGHTEST_LEVEL),
    tightValue: () => this.operand("either", TIGHTEST_LEVEL),
    comparison: () => this.operand("number", COMPARISON_LEVEL),
    result: () => this.operand(this.definedType),
    digits: () => this.takeKind("number", "a number"),
    quoted: () => this.takeKind("string", "a string"),
    text: () => this.takeKind("verbatim", "text"),
    line: () => this.line(),
    lineIfAny: () => this.cursor.token?.kind === "number" && this.line(),
    variable: () => this.expressions.variable("set") !== undefined,
    assignment: () => this.assignment(),
    dimensions: () => this.dimensions(),
    array: () => this.name("dimension", "array"),
    counter: () => this.loopVariable("counter"),
    next: () => this.loopVariable("next"),
    parameter: () => this.name("parameter", "function"),
    definition: () => this.routine("definition"),
    call: () => this.routine("call"),
    // The operands that follow have nothing to do with the keyword before.
    afresh: () => Boolean((this.lead = ";")),
    statement: () => (this.needsNoColon = true),
    branch: () => (this.cursor.token?.kind === "number" ? this.line() : (this.needsNoColon = true)),
    anything: () => {
      while (!this.cursor.isAtStatementEnd) this.cursor.advance();
      return true;
    },
  };

  constructor(tokens: readonly Token[], grammar: Grammar) {
    this.grammar = grammar;
    const words = tokens.filter(({ kind }) => kind !== "literal");
    this.hasEscapes = words.length < tokens.length;
    this.cursor = new Cursor(words, grammar);
    this.expressions = new Expressions(this.cursor, (pattern) => this.follow(pattern, ""));
  }

  readLine(): void {
    const { cursor } = this;
    for (let first = cursor.token; first; first = cursor.token) {
      const keyword = first.kind === "name" && !this.isInAssembler ? "LET" : first.text;
      cursor.statements.push({ keyword, isConditional: this.isConditional, tokens: [], mentions: [], operands: [] });
      try {
        this.readStatement(first);
      } catch (error) {
        if (!(error instanceof SyntaxFault)) throw error;
        this.recoverFrom(error);
      }
      if (keyword === "IF") this.isConditional = true;
    }
  }

  private readStatement(first: Token): void {
    const { cursor } = this;
    this.needsNoColon = false;
    this.statement(first);
    if (this.needsNoColon || cursor.isAtStatementEnd) return;
    cursor.miss("the end of the statement");
    cursor.failHere();
  }

  private recoverFrom(fault: SyntaxFault): void {
    const { cursor } = this;
    // An escape may stand for anything, so a line that has one outside its strings is given the benefit of the doubt.
    if (!this.hasEscapes) cursor.statement.fault = fault;
    this.lead = "";
    this.expressions.reset();
    while (cursor.token && !cursor.sees(":")) cursor.advance();
  }

  private statement(first: Token): void {
    const { cursor, grammar } = this;
    if (this.isInAssembler || (cursor.sees("[") && grammar.habits.has("reaches memory"))) return this.assembler();
    if (cursor.sees(":") || first.kind === "verbatim") {
      cursor.advance();
      cursor.statements.pop();
      this.needsNoColon = true;
    } else if (first.kind === "name") {
      if (grammar.habits.has("needs LET")) cursor.fail(first, "a statement must begin with a keyword");
      this.assignment();
    } else if (Object.hasOwn(grammar.statements, first.text)) {
      this.follow(grammar.statements[cursor.advance().text], first.text);
    } else {
      cursor.fail(first, `a statement cannot begin with ${quoted(first.text)}`);
    }
  }

  /** Assembly language is not checked, but its labels are variables. */
  private assembler(): void {
    const { cursor } = this;
    this.isInAssembler = this.needsNoColon = true;
    while (cursor.token && this.isInAssembler) {
      const { text } = cursor.advance();
      if (text === "]") this.isInAssembler = false;
      if (text === "." && cursor.token?.kind === "name") cursor.mention("set", cursor.token);
    }
  }

  private follow(pattern: string, lead: string): void {
    const outer = this.lead;
    this.lead = lead;
    if (!this.match(compile(pattern))) this.cursor.failHere();
    this.lead = outer;
  }

  /** False if the pattern does not begin here. Once it has begun, it must go on. */
  private match(pattern: Pattern): boolean {
    const { cursor } = this;
    const start = cursor.index;
    switch (pattern.kind) {
      case "sequence":
        return pattern.parts.every((part) => this.match(part) || (cursor.index > start && cursor.failHere()));
      case "choice":
        return pattern.parts.some((part) => this.match(part));
      case "option":
        this.match(pattern.part);
        return true;
      case "repeat":
        while (this.match(pattern.part));
        return true;
      case "word":
        return this.word(pattern.word);
    }
  }

  private word(word: string): boolean {
    if (/^[a-z]/.test(word)) return this.terms[word]?.() ?? this.match(compile(this.grammar.phrases[word]));
    if (!this.cursor.take(word)) return false;
    if (this.lead && word !== ",") this.lead = word;
    return true;
  }

  private takeKind(kind: Token["kind"], description: string): boolean {
    return this.cursor.token?.kind === kind ? Boolean(this.cursor.advance()) : this.cursor.miss(description);
  }

  private operand(type: Type, level = 0, isLineNumber = false): boolean {
    const { cursor, lead } = this;
    const from = cursor.token?.from ?? 0;
    const isLater = cursor.previous.text === ",";
    const value = this.expressions.read(type, level);
    if (value && lead) {
      cursor.statement.operands.push({
        after: lead,
        isLater,
        from,
        to: cursor.previous.to,
        value: value.constant,
        isLineNumber,
      });
    }
    return value !== undefined;
  }

  private line(): boolean {
    const { cursor } = this;
    if (this.grammar.habits.has("computes jumps")) return this.operand("number", 0, true);
    if (cursor.token?.kind === "number") return this.operand("number", TIGHTEST_LEVEL, true);
    // A jump with no number at all goes to line 0.
    if (!cursor.isAtStatementEnd) return cursor.miss("a line number");
    const { from, to } = cursor.previous;
    cursor.statement.operands.push({ after: this.lead, isLater: false, from, to, value: 0, isLineNumber: true });
    return true;
  }

  private assignment(): boolean {
    const target = this.expressions.variable("set");
    if (!target) return false;
    this.cursor.need("=");
    this.lead = "=";
    return this.operand(target.type) || this.cursor.failHere();
  }

  private dimensions(): boolean {
    const { cursor, grammar } = this;
    if (!this.expressions.variable("dimension")) return false;
    if (cursor.previous.text === ")" || grammar.habits.has("dimensions arrays")) return true;
    if (grammar.habits.has("reaches memory")) this.expressions.need("number");
    else cursor.need("(");
    return true;
  }

  private name(role: Mention["role"], purpose: "array" | "counter" | "function"): boolean {
    const { cursor } = this;
    if (cursor.token?.kind !== "name") return cursor.miss("a variable");
    const name = cursor.advance();
    this.expressions.checkName(name, purpose);
    const isString = typeOfName(name.text) === "string";
    cursor.mention(role, name, purpose === "array" && !isString ? [] : undefined);
    return true;
  }

  private loopVariable(role: "counter" | "next"): boolean {
    const { cursor } = this;
    const { token } = cursor;
    if (token?.kind === "name" && typeOfName(token.text) === "string") cursor.fail(token, "a loop counts in a number");
    if (this.grammar.habits.has("reaches memory")) return this.expressions.variable(role) !== undefined;
    return this.name(role, "counter");
  }

  /** The name of a function or procedure. On the BBC it may begin with a digit. */
  private routine(role: "definition" | "call"): boolean {
    const { cursor } = this;
    const kind = cursor.previous.text === "PROC" ? "PROC" : "FN";
    const isWord = (): boolean => cursor.token?.kind === "name" || cursor.token?.kind === "number";
    const isNamed = this.grammar.habits.has("reaches memory")
      ? isWord() && cursor.isTouching
      : cursor.token?.kind === "name";
    if (!isNamed) return cursor.miss("a name");
    let name = cursor.advance();
    if (name.kind === "number" && isWord() && cursor.isTouching) {
      name = { ...name, text: name.text + cursor.advance().text, to: cursor.previous.to };
    }
    this.expressions.checkName(name, "function");
    if (role === "definition") this.definedType = typeOfName(name.text);
    cursor.mention(role, { ...name, text: `${kind} ${name.text}` });
    return true;
  }
}

function parse(body: string, dialect: Dialect, startsInAssembler: boolean): ParsedLine {
  const { grammar } = dialect;
  const pieces = dialect.scan(body);
  const tokens = tokensOf(pieces, grammar);
  const parser = new Parser(tokens, grammar);
  parser.isInAssembler = startsInAssembler;
  parser.readLine();
  const { statements } = parser.cursor;
  let fault = statements.find((statement) => statement.fault)?.fault;
  const last = tokens.at(-1);
  const isOpen = last && isUnclosed(last) && !parser.isInAssembler && !parser.hasEscapes;
  if (isOpen && (fault || !grammar.habits.has("closes strings"))) fault = new SyntaxFault(last, OPEN_QUOTE, ['"']);
  const unstorable = pieces.flatMap((piece) => piece.fault ?? []);
  const size = pieces.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return { tokens, statements, size, unstorable, fault, endsInAssembler: parser.isInAssembler };
}

/** An editor asks after every key, when all lines but one are as they were. */
const remembered = new WeakMap<Dialect, Map<string, ParsedLine>>();
const MOST_REMEMBERED = 6000;
const LONGEST_REMEMBERED = 1000;

/** Checks what follows a line number against the dialect's syntax, and notes what each statement does. */
export function parseLine(body: string, dialect: Dialect, startsInAssembler = false): ParsedLine {
  if (startsInAssembler || body.length > LONGEST_REMEMBERED) return parse(body, dialect, startsInAssembler);
  const lines = remembered.get(dialect) ?? new Map<string, ParsedLine>();
  const parsed = lines.get(body) ?? parse(body, dialect, false);
  if (lines.size >= MOST_REMEMBERED) lines.clear();
  remembered.set(dialect, lines.set(body, parsed));
  return parsed;
}
