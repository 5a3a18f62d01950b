import { printable, printableLines } from "../../terminal";

/** No sentence of a rule is this long, unless it quotes something that is. */
const LONGEST_TEXT = 600;

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

/** Text that cannot become markup, a link, a mention or an emoji, wherever it stands in a line or a table cell. */
export function escapeText(text: string): string {
  return (
    printable(clip(text, LONGEST_TEXT))
      .replace(/[\\`*[\]<>&|~$!#]|(?<![a-z\d])_|_(?![a-z\d])|(?<=www)\.|:(?=\/\/)|^ *[-+=]/gi, (mark) =>
        mark.replace(/.$/, "\\$&"),
      )
      .replace(/^( *\d+)([.)])(?= |$)/, "$1\\$2")
      // Code hosts find these in the rendered text, where no backslash is left. A zero-width space breaks them.
      .replace(/@|#(?=\d)|:(?=[\w+\\-]+:)/g, "$&&#8203;")
  );
}

export function code(text: string): string {
  const safe = printable(clip(text, LONGEST_TEXT));
  // A code span cannot hold these in every place where one may stand.
  return /[`|]|^\s*$/.test(safe) ? `<code>${escapeText(text)}</code>` : `\`${safe}\``;
}

/** A sentence of a rule, whose backticks mark code. The names in it are the user's. */
export function prose(text: string): string {
  return clip(text, LONGEST_TEXT)
    .split(/((?<!`)`[^`]+`(?!`))/)
    .map((piece, index) => (index % 2 === 1 ? code(piece.slice(1, -1)) : escapeText(piece)))
    .join("");
}

export function fenced(language: string, text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${printableLines(text)}\n${fence}`;
}

/** For a quoted label in a diagram. Mermaid reads Markdown and HTML there, but not in entity codes. */
export function mermaidText(text: string): string {
  // It finds `$$` and `fa:fa-` even there, and the keyword `direction` anywhere in a line.
  const unpaired = printable(clip(text, 60)).replace(/\$|:(?=fa-)/g, "$&\u200b");
  return unpaired.replace(/[^\p{L}\p{N} -]|^[ -]|(?<=direction) /gu, (mark) => `#${mark.codePointAt(0) ?? 0};`);
}
