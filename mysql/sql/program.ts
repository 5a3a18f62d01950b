const programs = new Set(["PROCEDURE", "FUNCTION", "TRIGGER", "EVENT"]);
const otherObjects = new Set(["TABLE", "VIEW", "INDEX", "DATABASE", "SCHEMA"]);
const uncounted = new Set(["IF", "LOOP", "WHILE", "REPEAT"]);
/** `end` and `begin` are legal column names, which these tokens give away. */
const beforeName = new Set([".", ",", "(", "=", "@", "SET", "SELECT", "WHERE", "AND", "OR", "BY"]);

/**
 * Watches the tokens of a statement as they come, for the body of a stored program.
 * Migration tools send files to the server whole, so a body may hold `;` with no DELIMITER around it.
 */
export class Program {
  private depth = 0;
  private counted = 0;

  constructor(private readonly tokens: { key: string }[]) {}

  isDefined(): boolean {
    if (this.tokens[0]?.key !== "CREATE" && this.tokens[0]?.key !== "ALTER") return false;
    return programs.has(this.tokens.find(({ key }) => programs.has(key) || otherObjects.has(key))?.key ?? "");
  }

  /** Whether a BEGIN is still open. */
  inBlock(): boolean {
    if (!this.isDefined()) return false;
    for (; this.counted < this.tokens.length; this.counted++) {
      const [previous = "", key, next = ""] = [-1, 0, 1].map((offset) => this.tokens[this.counted + offset]?.key);
      if (key === "CASE" ? previous !== "END" : key === "BEGIN" && !beforeName.has(previous)) this.depth++;
      if (key === "END" && !beforeName.has(previous) && !uncounted.has(next)) this.depth--;
    }
    return this.depth > 0;
  }
}
