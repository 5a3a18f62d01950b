import type { SourceFile, Statement } from "../model/migration";
import type { Command } from "./sql/command";
import { Cursor, Unreadable, type Name } from "./sql/cursor";
import { tablesIn, unreadable } from "./sql/reader";
import { readAlterations } from "./sql/table";
import { tokenize } from "./sql/tokens";

type Tool = Exclude<Statement["tool"], "dms" | undefined>;

export interface Step {
  line: number;
  command: Command;
  tool?: Tool;
}

const toolName = /(?:^|[/\\])(pt-online-schema-change|gh-ost)(?:\.exe|:[\w.-]+)?$/;
const toolLine = /^[ \t]*(?:\S*\/)?(?:pt-online-schema-change|gh-ost)\s/m;
const ddl = /\b(?:(?:CREATE|ALTER|DROP|RENAME|TRUNCATE)\s+TABLE|(?:CREATE|DROP)\s+(?:\w+\s+)?INDEX)\b.*/gi;
/** A comment, a continued line, the end of a command, or a word with its quoted parts. A YAML file's `don't` opens no quote. */
const lexeme = /#.*|[\\`^]\n|[\n;|&]|(?:"(?:[^"\\]|\\[^])*"|(?!(?<=[a-z])'[a-z]{1,2}\s)'[^']*'|\\.|[^\s;|&\\])+/gi;

export function isScript({ path, text }: SourceFile): boolean {
  if (/\.(sh|bash|zsh|ps1|bat|cmd|ya?ml|mk)$|(^|[/\\])Makefile$/i.test(path) || text.startsWith("#!")) return true;
  return !/\.(sql|ddl)$/i.test(path) && toolLine.test(text);
}

/** The schema changes in a shell script. Only the two online tools are understood; other DDL is reported as unreadable. */
export function* readScript(script: string, firstLine = 1): Generator<Step> {
  for (const { line, words } of commandLines(script.replace(/\r\n?/g, "\n"))) {
    const at = words.findIndex((word) => toolName.test(word));
    const tool = toolName.exec(words[at] ?? "")?.[1] as Tool | undefined;
    const commands = tool ? readTool(tool, words.slice(at + 1)) : embeddedDdl(words);
    for (const command of commands) yield { line: firstLine + line - 1, command, tool };
  }
}

/** Each command's words, unquoted, with the variables that the script itself sets filled in. */
function* commandLines(script: string): Generator<{ line: number; words: string[] }> {
  const variables = new Map<string, string>();
  let current = { line: 1, words: [] as string[] };
  let line = 1;
  for (const [text] of `${script}\n`.matchAll(lexeme)) {
    if (/^[\n;|&]$/.test(text)) {
      const [, name, value = ""] =
        /^(?:export |local |readonly )?(\w+)=([^]{0,65536})$/.exec(current.words.join(" ")) ?? [];
      if (name) variables.set(name, value);
      if (!name || current.words.length > 2) yield current;
      current = { line, words: [] };
    } else if (!/^(#|.\n$)/.test(text)) {
      if (current.words.length === 0) current.line = line;
      current.words.push(unquote(text, variables));
    }
    line += text.split("\n").length - 1;
  }
}

function unquote(word: string, variables: Map<string, string>): string {
  const expand = (text: string): string =>
    text.replace(
      /\\(["\\`$\n])|\$\{(\w+)\}|\$(\w+)/g,
      (whole, escaped?: string, braced?: string, bare?: string) =>
        escaped ?? variables.get(braced ?? bare ?? "") ?? whole,
    );
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\[^])*)"|(?:\\.|[^'"])+/g,
    (whole, single?: string, double?: string) => single ?? expand(double ?? whole),
  );
}

function readTool(tool: Tool, args: string[]): Command[] {
  const option = (name: string): string | undefined => {
    const at = args.findLastIndex((arg) => new RegExp(`^--?${name}(=|$)`).test(arg));
    return at < 0 ? undefined : (/=([^]*)/.exec(args[at] ?? "")?.[1] ?? args[at + 1]);
  };
  // pt-online-schema-change names its table in a list such as `h=host,D=shop,t=orders`.
  const dsn = args.findLast((arg) => /^(\w=[^,]*,)*t=/.test(arg))?.split(",");
  const inDsn = (key: string): string | undefined => dsn?.find((part) => part.startsWith(`${key}=`))?.slice(2);
  const known = (value: string | undefined): string | undefined => (value?.includes("$") ? undefined : value);
  const name = known(inDsn("t") ?? option("table"));
  const database = known(inDsn("D") ?? option("database") ?? option("D"));
  const alter = option("alter");
  if (args.includes("--dry-run")) return [];
  // A mere mention, as in `command -v gh-ost`.
  if (alter === undefined && !dsn && !option("table") && !args.some((arg) => arg.includes("$"))) return [];

  let table: Name | undefined = name === undefined ? undefined : { database, name };
  try {
    const cursor = new Cursor(tokenize(alter ?? ""));
    if (cursor.accept("ALTER", "TABLE")) table = { database, ...cursor.qualifiedName() };
    if (!table || table.name.includes("$"))
      return unreadable(`the table that ${tool} alters is not spelt out`, [undefined]);
    if (cursor.done || cursor.tokens.some(({ key }) => key.includes("$")))
      throw new Unreadable("--alter is not spelt out");
    return [{ kind: "alter-table", table, clauses: readAlterations(cursor) }];
  } catch (error) {
    if (error instanceof Unreadable) return unreadable(error.message, [table]);
    throw error;
  }
}

function embeddedDdl(words: string[]): Command[] {
  const touched = [...words.join(" ").replaceAll("\n", " ").matchAll(ddl)].flatMap(([sql]) => tablesIn(tokenize(sql)));
  const spelt = touched.map((table) =>
    table?.name.includes("$") || table?.database?.includes("$") ? undefined : table,
  );
  return unreadable("SQL inside a script is not read; move it to a .sql file", spelt);
}
