import { stripVTControlCharacters } from "node:util";
import stringWidth from "fast-string-width";
import { createColors } from "picocolors";

export type Colors = ReturnType<typeof createColors>;

/** picocolors would also colour a redirected file whenever `CI` is set. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return createColors(stream.isTTY ? stream.hasColors() : false);
}

/** Undefined for a pipe or a file, where a whole line is easier to search. */
export function widthOf(stream: NodeJS.WriteStream): number | undefined {
  return stream.isTTY ? stream.columns : undefined;
}

/** Control characters, line separators, and the marks that reorder text on screen. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line that cannot move the cursor, start another line or imitate other text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

export function print(lines: readonly string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

/** Says something beside the result, on standard error, so that the result stays parseable. */
export function note(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}

/** Aligns plain cells in columns, by their width on screen: a Chinese character takes two places. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
  );
  return cells.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(cell))))
      .join("  ")
      .trimEnd(),
  );
}

const NARROWEST_COLUMN = 30;

/** Plain `text` after `lead`, broken at spaces so that it hangs beside it. */
export function wrap(lead: string, text: string, width: number | undefined): string {
  if (width === undefined) return lead + printable(text);
  const indent = stripVTControlCharacters(lead).length;
  const room = width - indent - 1;
  const safe = printable(text);
  const lines = room < NARROWEST_COLUMN ? null : safe.match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, "g"));
  return lead + (lines?.join(`\n${" ".repeat(indent)}`) ?? safe);
}
