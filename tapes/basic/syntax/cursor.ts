import type { Grammar } from "./grammar.ts";
import type { Token } from "./tokens.ts";

/** Where a line first breaks its dialect's rules. */
export class SyntaxFault {
  /** Undefined at the end of the line. */
  readonly token: Token | undefined;
  readonly reason: string;
  /** The keywords, symbols and kinds of thing that could have come next. */
  readonly expected: readonly string[];

  constructor(token: Token | undefined, reason: string, expected: readonly string[] = []) {
    this.token = token;
    this.reason = reason;
    this.expected = expected;
  }
}

/** What a statement does with a name. */
export interface Mention {
  readonly role: "read" | "set" | "counter" | "next" | "dimension" | "parameter" | "definition" | "call";
  readonly token: Token;
  readonly isArray: boolean;
  /** An array's subscripts, where they are constant. */
  readonly subscripts: readonly (number | undefined)[];
}

/** An expression that a statement takes. */
export interface Operand {
  /** The last keyword or symbol before it, commas aside: "TO", "AT", "GOSUB". */
  readonly after: string;
  /** It is not the first after that: a comma came between. */
  readonly isLater: boolean;
  readonly from: number;
  readonly to: number;
  /** Its value, if that is a constant number. */
  readonly value: number | undefined;
  readonly isLineNumber: boolean;
}

export interface Statement {
  /** LET for an assignment, even where that is left out. */
  readonly keyword: string;
  /** It follows an IF on its line. */
  readonly isConditional: boolean;
  readonly tokens: Token[];
  readonly mentions: Mention[];
  readonly operands: Operand[];
  /** Its mentions and operands are those before this. Its tokens go on to the next colon. */
  fault?: SyntaxFault;
}

const STATEMENT_ENDS = [":", "ELSE"];
const MOST_SUGGESTIONS = 3;

export function quoted(text: string): string {
  return /^[A-Za-z\d"]/.test(text) ? text : `"${text}"`;
}

/** A place in a line's tokens, and the statements that have been read up to it. */
export class Cursor {
  readonly grammar: Grammar;
  readonly statements: Statement[] = [];
  index = 0;
  private readonly tokens: readonly Token[];
  private expected: string[] = [];

  constructor(tokens: readonly Token[], grammar: Grammar) {
    this.tokens = tokens;
    this.grammar = grammar;
  }

  get token(): Token | undefined {
    return this.tokens[this.index];
  }

  get previous(): Token {
    return this.tokens[this.index - 1];
  }

  get statement(): Statement {
    return this.statements[this.statements.length - 1];
  }

  get isAtStatementEnd(): boolean {
    const { token } = this;
    // Where an apostrophe is a keyword, it opens a remark.
    return !token || STATEMENT_ENDS.some((end) => this.sees(end)) || (token.kind === "keyword" && token.text === "'");
  }

  /** The next token touches the last. */
  get isTouching(): boolean {
    return this.token?.from === this.previous.to;
  }

  sees(text: string): boolean {
    return this.token?.text === text && this.token.kind !== "verbatim";
  }

  advance(): Token {
    const token = this.tokens[this.index++];
    this.statement.tokens.push(token);
    this.expected = [];
    return token;
  }

  take(text: string): boolean {
    if (!this.sees(text)) return this.miss(quoted(text));
    this.advance();
    return true;
  }

  need(text: string): void {
    if (!this.take(text)) this.failHere();
  }

  /** Notes what was looked for and not found. */
  miss(description: string): false {
    this.expected.push(description);
    return false;
  }

  mention(role: Mention["role"], token: Token, subscripts?: Mention["subscripts"]): void {
    this.statement.mentions.push({ role, token, isArray: subscripts !== undefined, subscripts: subscripts ?? [] });
  }

  fail(token: Token | undefined, reason: string): never {
    throw new SyntaxFault(token, reason);
  }

  /** The last thing that was looked for is the one that had to come; those before it were optional. */
  failHere(): never {
    const expected = [...new Set(this.expected)];
    const wanted = expected.slice(-MOST_SUGGESTIONS).reverse().join(" or ");
    const found = this.token ? `found ${quoted(this.token.text)}` : "the line ends";
    throw new SyntaxFault(this.token, `expected ${wanted}, but ${found}`, expected);
  }
}
