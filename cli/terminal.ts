import { createColors } from "picocolors";

export type Colors = ReturnType<typeof createColors>;

/** picocolors would also colour a redirected file whenever `CI` is set. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return createColors(stream.isTTY && stream.hasColors());
}

/** Control characters, line separators, and the marks that reorder text on screen. */
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line that cannot move the cursor, start another line or pass for other text. */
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
