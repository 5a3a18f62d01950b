import type { Token } from "./tokens";

/** A table or other object, as the SQL names it. */
export interface Name {
  database?: string;
  name: string;
}

/** The statement at hand cannot be read. The next one still can. */
export class Unreadable extends Error {}

/** `${schema}`, `#{schema}`, `{{ schema }}`, `{schema}`, `$(schema)`, `%(schema)s`, `<%= schema %>`, `@schema@`. */
const placeholder = /\{.*\}|[$%]\(|<%|@\w+@/;
const hasPlaceholder = "it has a placeholder, which only the migration tool can fill in";

/** Reads a run of tokens from left to right. Nothing here recurses, so nesting has no limit. */
export class Cursor {
  private at = 0;

  constructor(readonly tokens: Token[]) {}

  get done(): boolean {
    return this.at >= this.tokens.length;
  }

  /** The next keyword or symbol. */
  get key(): string {
    return this.peek()?.key ?? "";
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  next(): Token {
    const token = this.peek() ?? this.fail("more");
    this.at++;
    return token;
  }

  /** Passes these keywords if all of them come next. */
  accept(...keys: string[]): boolean {
    for (let ahead = 0; ahead < keys.length; ahead++) if (this.peek(ahead)?.key !== keys[ahead]) return false;
    this.at += keys.length;
    return true;
  }

  /** Passes whichever of these keywords comes next. */
  oneOf<Key extends string>(...keys: Key[]): Key | undefined {
    return keys.includes(this.key as Key) ? (this.next().key as Key) : undefined;
  }

  expect(key: string): void {
    if (!this.accept(key)) this.fail(key);
  }

  expectEnd(): void {
    if (!this.done) this.fail("a comma or the end of the statement");
  }

  fail(expected: string): never {
    const token = this.peek();
    // A string may be a password or a row.
    const found = token?.kind === "string" ? "a string" : token && `"${token.text.slice(0, 40)}"`;
    throw new Unreadable(`expected ${expected} but found ${found ?? "nothing"}`);
  }

  name(): string {
    if (this.key === "{" || this.peek(1)?.key === "{") throw new Unreadable(hasPlaceholder);
    if (this.done || this.peek()?.kind === "symbol") this.fail("a name");
    const { kind, text } = this.next();
    if (kind === "name" && placeholder.test(text)) throw new Unreadable(hasPlaceholder);
    if (text.includes("\ufffd")) throw new Unreadable("a name is not valid UTF-8; save the file as UTF-8");
    return text;
  }

  qualifiedName(): Name {
    const first = this.name();
    const name = this.accept(".") ? { database: first, name: this.name() } : { name: first };
    // Under ANSI_QUOTES, a name looks like a string.
    if (placeholder.test(first) || placeholder.test(name.name)) throw new Unreadable(hasPlaceholder);
    return name;
  }

  integer(): number {
    if (!/^\d{1,10}$/.test(this.key)) this.fail("a number");
    return Number(this.next().key);
  }

  /** What stands in the parentheses that come next. */
  group(): Cursor {
    this.expect("(");
    const start = this.at;
    for (let depth = 1; depth > 0; this.at++) {
      if (this.done) this.fail(")");
      depth += nesting(this.key);
    }
    return new Cursor(this.tokens.slice(start, this.at - 1));
  }

  /** Passes one token, or a group in parentheses. */
  skip(): void {
    if (this.key === "(") this.group();
    else this.next();
  }

  /** The tokens that `read` passes. */
  tokensOf(read: () => void): Token[] {
    const start = this.at;
    read();
    return this.tokens.slice(start, this.at);
  }

  rest(): Token[] {
    const tokens = this.tokens.slice(this.at);
    this.at = this.tokens.length;
    return tokens;
  }

  /** Reads items with commas between them, up to the end. */
  list<Item>(read: (cursor: Cursor) => Item): Item[] {
    const items = [read(this)];
    while (this.accept(",")) items.push(read(this));
    this.expectEnd();
    return items;
  }

  /** Whether an item of a list ends here. */
  get atItemEnd(): boolean {
    return this.done || this.key === ",";
  }
}

function nesting(key: string): number {
  return Number(key === "(") - Number(key === ")");
}
