import { posix } from "node:path";
import type { SourceFile } from "../../model/migration";
import { captureSign } from "../capture/file";
import {
  companionFile,
  conventions,
  forwardFile,
  isDumped,
  rollbackHeading,
  rollbackHint,
  type Convention,
} from "./conventions";
import { lineCounter } from "./lines";
import { slashed } from "./order";

/** A stretch of a file, from `line` on, and what to do with it. */
export type Part = { line: number } & (
  | { kind: "sql"; text: string; delimiter?: string }
  | { kind: "shell"; text: string }
  | { kind: "skipped" | "unreadable"; reason: string }
);

export interface Setting {
  /** The paths of all the files that were given, with forward slashes. */
  paths: ReadonlySet<string>;
  /** The file may be a dump, which has any name and may hold binary rows. */
  mayBeDump: boolean;
}

const sqlExtensions = new Set(["", ".sql", ".ddl", ".mysql", ".txt"]);
/** Stands for a tool's own delimiter, which counts only at the end of a line. */
const sectionDelimiter = "\ue000";
/**
 * A comment line with odd spaces, as pasted text has. They must not hide a tool's marker. Other lines must not match,
 * because one replacement copies the whole of a dump.
 */
const oddComment = /^(?![ \t]*(?:--|#)[\S \t]*$)[^\S\n]*(?:--|#).*/gm;

/** Divides a file into what runs, what is skipped, and what cannot be told. */
export function partsOf(file: SourceFile, { paths, mayBeDump }: Setting): Part[] {
  // What `capture` wrote is SQL under any name.
  const path = captureSign.test(file.text) ? "" : slashed(file.path);
  const isShell = /\.(ba)?sh$/i.test(path) || /^#!.*\b(ba|da)?sh\b/.test(file.text);
  // A dump is too large to copy, and reads the same with CRLF, since mysqldump escapes the line ends in strings.
  const otherLineEnd = mayBeDump && !isShell && isDumped(file.text) ? /\r(?!\n)/g : /\r\n?/g;
  const text = file.text.replace(otherLineEnd, "\n").replace(oddComment, (line) => line.replace(/\s/g, " "));
  const skipped = (reason: string): Part[] => [{ kind: "skipped", line: 1, reason }];
  const unreadable = (reason: string, offset = 0): Part[] => [
    { kind: "unreadable", line: lineCounter(text)(offset), reason },
  ];

  if (companionFile.test(path)) return skipped("not a migration");
  if (text.trim() === "") return skipped("an empty file");
  const undoneBy = conventions.find(({ rollbackFile }) => rollbackFile?.test(path));
  if (undoneBy) return skipped(`a rollback file (${undoneBy.tool})`);
  const convention = conventionOf(path, text);
  // A file with an up section runs forward, even if it is called `3_scale_down.sql`.
  if (rollbackHint.test(path) && !forwardFile.test(path) && !convention?.up) {
    const forward = ["", "_up", "-up", "up/", "deploy/"].map((word) => path.replace(rollbackHint, word));
    return forward.some((twin) => paths.has(twin))
      ? skipped("a rollback file, beside its migration")
      : unreadable("its name suggests a rollback, but the migration that it would undo was not given");
  }

  if (!isShell && !mayBeDump && (!sqlExtensions.has(posix.extname(path).toLowerCase()) || text.startsWith("#!"))) {
    return unreadable("the file is neither SQL nor a shell script");
  }
  // In GBK or Shift JIS, a character's second byte may look like a backslash, and so hide the end of a string.
  const undecodable = mayBeDump ? -1 : text.search(/[\0\ufffd]/);
  if (undecodable >= 0) return unreadable("the text is not UTF-8; save the file as UTF-8", undecodable);
  if (isShell) return [{ kind: "shell", line: 1, text }];

  if (convention)
    return [...sectionsOf(convention.separator ? text.replaceAll(convention.separator, ";") : text, convention)];
  const heading = mayBeDump ? -1 : text.search(rollbackHeading);
  if (heading >= 0 && text.slice(0, heading).includes(";")) {
    return unreadable("this heading suggests a rollback, but is no known tool's marker", heading);
  }
  return [{ kind: "sql", line: 1, text }];
}

function conventionOf(path: string, text: string): Convention | undefined {
  const convention = conventions.find(({ sign }) => sign?.test(text));
  if (!convention?.informal) return convention;
  const hasDownHeading = text.split("\n").some((line) => convention.down?.test(line.trim()));
  return hasDownHeading && !forwardFile.test(path) ? convention : undefined;
}

/** Cuts at the tool's markers. Like the tools, it goes by lines, so that no statement can run past a marker. */
function* sectionsOf(text: string, convention: Convention): Generator<Part> {
  const { tool, up, down, boundary, inlineRollback, conditional } = convention;
  const lineAt = lineCounter(text);
  let section = { start: 0, line: 1, marker: "" };
  let runs = true;
  const until = (end: number): Part => ({
    kind: "sql",
    line: section.line,
    ...delimited(text.slice(section.start, end), convention.delimiter?.exec(section.marker)),
  });

  for (const { 0: comment, index } of text.matchAll(/^[ \t]*(?:--|#|\/\*).*/gm)) {
    const marker = comment.trim();
    const line = lineAt(index);
    if (inlineRollback?.test(marker)) yield { kind: "skipped", line, reason: `a rollback comment (${tool})` };
    if (conditional?.test(marker)) yield { kind: "unreadable", line, reason: `only ${tool} can tell what runs here` };
    if (![up, down, boundary].some((pattern) => pattern?.test(marker))) continue;
    if (runs) yield until(index);
    section = { start: index + comment.length, line, marker };
    if (up?.test(marker)) runs = true;
    if (down?.test(marker)) {
      runs = false;
      yield { kind: "skipped", line, reason: `a rollback section (${tool})` };
    }
  }
  if (runs) yield until(text.length);
}

function delimited(text: string, declared: RegExpExecArray | null | undefined): { text: string; delimiter?: string } {
  if (!declared) return { text };
  const [, own] = declared;
  const lines = text.split("\n").map((line) => {
    const trimmed = line.trimEnd();
    // `GO` does not end `ALGO`.
    const ends = own && trimmed.endsWith(own) && !/^\w\w/.test(trimmed.slice(-own.length - 1).padStart(own.length + 1));
    return ends ? trimmed.slice(0, -own.length) + sectionDelimiter : line;
  });
  return { text: lines.join("\n"), delimiter: sectionDelimiter };
}
