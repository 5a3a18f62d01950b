import { Program } from "./program";

export interface Token {
  /** A `name` is in backticks. A `string` in double quotes may stand for a name too. Numbers are words. */
  kind: "word" | "name" | "string" | "symbol" | "command-line";
  /** Without quotes. A string's backslash escapes are left as written. */
  text: string;
  /** What keywords and punctuation are compared with: a word in upper case, a symbol, and empty for what is quoted. */
  key: string;
  /** The token is inside a version comment, which MySQL executes. */
  inComment: boolean;
}

export interface RawStatement {
  line: number;
  tokens: Token[];
  /** Why the statement may hide others, such as a quote that is never closed. */
  problem?: string;
}

/** A table of 4,096 columns, the most that MySQL allows, takes a fraction of this. */
const maxTokens = 200_000;
/** Room for all keywords. A file's numbers and names may have no end. */
const maxKeptWords = 2000;
const writes = new Set(["INSERT", "REPLACE", "UPDATE", "DELETE"]);

const comment = /(?:#|--(?![!-~])|(?<=^[ \t]*)--).*/my;
const word = /\d+\.\d*(?:e[+-]?\d+)?|\d+e[+-]\d+|[\w$\u00a1-\u2fff\u3001-\ufefe\uff00-\uffff]+/iy;
/** PolarDB writes `99990` and then a version of its own. No server runs the other comments from 99000 on. */
const versionComment = /\/\*!(?:99990\s+\d{9}|(?!99\d{3})(?:\d{5,6})?)/y;
/** Numbers, NULL and the commas between them. */
const plainValues = /[\w,. ]+/y;
const restOfLine = /.*/y;
/** A migration may be no more than a note of the command that performs it. */
const toolStart = /^(?:pt-online-schema-change|gh-ost)\s/;
const continuedLine = /(?:.*\\\n)*.*/y;

/** Cuts SQL into statements as the `mysql` client does. `line` and `delimiter` are those at its start. */
export function* splitStatements(
  sql: string,
  { line = 1, delimiter = ";" }: { line?: number; delimiter?: string } = {},
): Generator<RawStatement> {
  const scanner = new Scanner(sql, line, delimiter);
  while (!scanner.done) {
    const statement = scanner.statement();
    if (statement.tokens.length > 0 || statement.problem) yield statement;
  }
}

export function tokenize(sql: string): Token[] {
  return [...splitStatements(sql)].flatMap(({ tokens }) => tokens);
}

/** Byte order marks turn up inside joined files, and odd spaces in text pasted from a page. */
function isSpace(character: string): boolean {
  const code = character.charCodeAt(0);
  return code <= 0x20 || code === 0xfeff || code === 0xa0 || code === 0x3000;
}

class Scanner {
  private at = 0;
  private nextLineBreak: number;
  private inComment = false;
  private problem: string | undefined;
  /** The keys of words that were seen before, which are far quicker to look up than to make. */
  private readonly keys = new Map<string, string>();

  constructor(
    private readonly sql: string,
    private line: number,
    private delimiter: string,
  ) {
    this.nextLineBreak = sql.indexOf("\n");
  }

  get done(): boolean {
    return this.at >= this.sql.length;
  }

  statement(): RawStatement {
    this.skipBlanks();
    const start = this.at;
    const line = this.currentLine();
    const tokens: Token[] = [];
    const program = new Program(tokens);
    let verb = "";
    let isWrite = false;
    let parentheses = 0;
    while (this.skipBlanks()) {
      const end = this.passEnd(program);
      if (end) return { line, tokens, problem: program.problem(end !== ";") };
      const token = this.token();
      if (tokens.length === 0) {
        const command = this.lineCommand(token, start);
        if (command) return { line, tokens: command };
        verb = token.key;
        isWrite = writes.has(verb);
      }
      // Rows can run to hundreds of megabytes, and none is needed.
      if (isWrite) {
        if (token.key === ")") parentheses--;
        const inside = parentheses > 0;
        if (token.key === "(") parentheses++;
        if (parentheses > 0 && this.delimiter === ";") this.pass(plainValues);
        if (inside || ((verb === "INSERT" || verb === "REPLACE") && /[(),]/.test(token.key))) continue;
      }
      if (tokens.push(token) > maxTokens) {
        this.problem = `it has more than ${maxTokens} words`;
        this.at = this.sql.length;
      }
      // The client's own commands need no delimiter.
      if (tokens.length === 2 && verb === "USE") return { line, tokens };
    }
    return { line, tokens, problem: this.problem ?? program.problem(false) };
  }

  /** The tokens of a command that ends with its line, if `first` begins one. */
  private lineCommand(first: Token, start: number): Token[] | undefined {
    if (first.key === "SOURCE") return [first, this.make("string", this.take(restOfLine))];
    if (first.key === "DELIMITER") {
      this.delimiter = /\S+/.exec(this.take(restOfLine))?.[0] ?? this.delimiter;
      return [];
    }
    if (!toolStart.test(this.sql.slice(start, start + 30))) return undefined;
    this.at = start;
    return [this.make("command-line", this.take(continuedLine))];
  }

  /** Under another delimiter, the server still ends a statement at `;`, unless a stored program holds it. */
  private passEnd(program: Program): string | undefined {
    const custom = this.delimiter !== ";";
    const atSemicolon = this.sql[this.at] === ";";
    let end: string | undefined;
    if (custom && this.sql.startsWith(this.delimiter, this.at)) end = this.delimiter;
    else if (atSemicolon && !program.isOpen()) end = ";";
    this.at += end?.length ?? 0;
    return end;
  }

  private currentLine(): number {
    for (; this.nextLineBreak >= 0 && this.nextLineBreak < this.at; this.line++) {
      this.nextLineBreak = this.sql.indexOf("\n", this.nextLineBreak + 1);
    }
    return this.line;
  }

  private pass(pattern: RegExp): void {
    pattern.lastIndex = this.at;
    if (pattern.test(this.sql)) this.at = pattern.lastIndex;
  }

  private take(pattern: RegExp): string {
    const start = this.at;
    this.pass(pattern);
    return this.sql.slice(start, this.at);
  }

  /** Whether anything is left after them. */
  private skipBlanks(): boolean {
    while (!this.done) {
      const start = this.at;
      const first = this.sql.charAt(start);
      if (isSpace(first)) this.at++;
      else if (first === "#" || first === "-") this.pass(comment);
      else if (first === "/" && this.sql[start + 1] === "*") {
        if (this.take(versionComment)) this.inComment = true;
        else this.skipComment();
      } else if (first === "*" && this.sql[start + 1] === "/" && this.inComment) {
        this.inComment = false;
        this.at += 2;
      }
      if (this.at === start) return true;
    }
    return false;
  }

  private skipComment(): void {
    const end = this.sql.indexOf("*/", this.at + 2);
    if (end < 0) this.problem = `the comment on line ${this.currentLine()} is never closed`;
    this.at = end < 0 ? this.sql.length : end + 2;
  }

  private token(): Token {
    const first = this.sql.charAt(this.at);
    if (first === "`" || first === "'" || first === '"') return this.quoted(first);
    const text = this.take(word);
    if (text === "") {
      this.at++;
      return this.make("symbol", first, first);
    }
    // `$` is a letter, yet `END$$` ends a statement.
    const end = text.indexOf(this.delimiter);
    const own = end > 0 ? text.slice(0, end) : text;
    this.at -= text.length - own.length;
    return this.make("word", own, this.keyOf(own));
  }

  private keyOf(word: string): string {
    const known = this.keys.get(word);
    if (known) return known;
    const key = word.toUpperCase();
    if (this.keys.size < maxKeptWords) this.keys.set(word, key);
    return key;
  }

  private quoted(quote: string): Token {
    const { sql } = this;
    let end = this.at + 1;
    let doubled = false;
    for (; end < sql.length; end++) {
      if (sql[end] === "\\" && quote !== "`") end++;
      else if (sql[end] === quote) {
        if (sql[end + 1] !== quote) break;
        doubled = true;
        end++;
      }
    }
    if (end >= sql.length) this.problem = `the quote ${quote} on line ${this.currentLine()} is never closed`;
    const text = sql.slice(this.at + 1, end);
    this.at = end + 1;
    return this.make(quote === "`" ? "name" : "string", doubled ? text.replaceAll(quote + quote, quote) : text);
  }

  private make(kind: Token["kind"], text: string, key = ""): Token {
    return { kind, text, key, inComment: this.inComment };
  }
}
