// How migration tools name and divide their SQL files. Whatever is not in this table is for `dts-guard capture`.
import { captureBoundary, captureSign } from "../capture/file";

export interface Convention {
  tool: string;
  /** Matches the path of a file that undoes a migration. */
  rollbackFile?: RegExp;
  /** Matches a path. Files run in the order of `version`, among those with the same `series`. */
  versioned?: RegExp;
  /** Matches the text of a file that has the markers below. */
  sign?: RegExp;
  /** No tool's own markers, so a tool that runs whole files takes them for comments. */
  informal?: true;
  /** The comment lines that start a section to run, and one to skip. */
  up?: RegExp;
  down?: RegExp;
  /** A comment line that ends the statement before it, whatever that statement is. */
  boundary?: RegExp;
  /** In a marker: semicolons do not end the stored programs that follow. The first group is what does, if anything. */
  delimiter?: RegExp;
  /** Text that ends a statement, wherever it stands. It needs the flag `g`. */
  separator?: RegExp;
  /** A comment line that holds a rollback. */
  inlineRollback?: RegExp;
  /** A comment line after which only the tool can tell what runs. */
  conditional?: RegExp;
}

export const conventions: readonly Convention[] = [
  { tool: "dts-guard capture", sign: captureSign, boundary: captureBoundary },
  {
    tool: "Flyway",
    rollbackFile: /(^|\/)U\d[\d._]*__[^/]*$/,
    // A repeatable migration has no version, and runs last.
    versioned: /(?:^|\/)(?:V(?<version>\d+(?:[._]\d+)*)(?:__|\.sql$)|R__)[^/]*$/,
  },
  {
    tool: "Liquibase",
    sign: /^[ \t]*--[ \t]*(liquibase[ \t]formatted|changeset\s+\S+:)/im,
    boundary: /^--\s*changeset\s/i,
    delimiter: /\bendDelimiter:"?(?:\\n)?([^\s";][^\s"]*)|\bsplitStatements:false/i,
    inlineRollback: /^(--\s*rollback\s|\/\*\s*liquibase\s+rollback)/i,
    conditional: /^--\s*(ignoreLines:|include|changeset\s.*\b(ignore:true|dbms:(?!"?(\w+,\s*)*(mysql|all)\b)))/i,
  },
  {
    tool: "goose",
    sign: /^[ \t]*--[ \t]*\+goose\s/im,
    up: /^--\s*\+goose\s+up\b/i,
    down: /^--\s*\+goose\s+down\b/i,
    boundary: /^--\s*\+goose\s+statement(begin|end)\b/i,
    delimiter: /statementbegin/i,
  },
  {
    tool: "sql-migrate",
    sign: /^[ \t]*--[ \t]*\+migrate\s/im,
    up: /^--\s*\+migrate\s+up\b/i,
    down: /^--\s*\+migrate\s+down\b/i,
    boundary: /^--\s*\+migrate\s+statement(begin|end)\b/i,
    delimiter: /statementbegin/i,
  },
  { tool: "dbmate", sign: /^[ \t]*--[ \t]*migrate:/im, up: /^--\s*migrate:up\b/i, down: /^--\s*migrate:down\b/i },
  {
    tool: "MyBatis",
    sign: /^[ \t]*--[ \t/]*@(UNDO|DELIMITER)\b/im,
    down: /^--[\s/]*@UNDO\b/i,
    boundary: /^--[\s/]*@DELIMITER\s/i,
    delimiter: /@DELIMITER\s+([^\s;]\S*)/i,
  },
  { tool: "Play", sign: /^[ \t]*(#|--).*!(Ups|Downs)\b/m, up: /!Ups\b/, down: /!Downs\b/ },
  {
    tool: "Up and Down headings",
    informal: true,
    sign: /^[ \t]*--[ \t]*up([ \t]migration)?[ \t]*$/im,
    up: /^--\s*up(\smigration)?$/i,
    down: /^--\s*down(\smigration)?$/i,
  },
  { tool: "Drizzle", sign: /-->[ \t]statement-breakpoint/, separator: /-->[ \t]statement-breakpoint/g },
  { tool: "golang-migrate", rollbackFile: /\.down\.\w+$/i },
  { tool: "Postgrator", rollbackFile: /(^|\/)\d+\.undo\.[^/]*$/i },
  { tool: "db-migrate", rollbackFile: /(^|\/)sqls\/\d+-[^/]*-down\.sql$/i },
  { tool: "numbered files", versioned: /^(?<series>(?:.*\/)?)v?(?<version>\d+(?:[._-]\d+)*)[^/]*$/i },
  {
    tool: "Prisma",
    rollbackFile: /(^|\/)down\.sql$/i,
    versioned: /^(?<series>(?:.*\/)?)(?<version>\d+(?:[._-]\d+)*)[^/]*\/(migration|up)\.sql$/i,
  },
];

export const dumpHeader = /^-- (?:MySQL|MariaDB) dump /m;
/** What mysqldump writes even when it is told to write no comments. */
const dumpSign = /^\/\*!\d+ SET @(?:saved_cs_client|OLD_CHARACTER_SET_CLIENT)\b/m;

/** Whether mysqldump wrote the text. */
export function isDumped(text: string): boolean {
  return dumpHeader.test(text) || dumpSign.test(text);
}

/** Files that tools keep beside their migrations, and that change no database. */
export const companionFile =
  /(^|\/)(migration_lock\.toml|atlas\.sum|\.gitkeep|\.keep|README(\.md|\.txt)?|meta\/(_journal|\d+_snapshot)\.json)$|\.sql\.conf$/i;

/** The part of a path that suggests a rollback by no tool's rule: `7_visits_rollback.sql`, `undo/7_visits.sql`. */
export const rollbackHint = /[._-](down|rollback|undo|revert)(?=\.sql$)|(?<=^|\/)(down|rollbacks?|undo|revert)\//i;

/** The paths of files that a tool runs forward, whatever else their names say. */
export const forwardFile = /(^|\/)(V\d[\d._]*__|R__|\d+\.do\.)[^/]*$|\.up\.\w+$/;

/** A heading that suggests a rollback by no tool's rule, above a statement. */
export const rollbackHeading =
  /^[ \t]*(?:--|#|\/\*)[-=#@+/* \t]*(?:down|roll[ \t]?back|undo|revert|回滚)(?:[ \t](?:migration|script|sql)|脚本|语句)?[-=#:：*/ \t]*\n(?=(?:[ \t]*(?:--.*|#.*)?\n){0,9}[ \t]*(?:DROP|ALTER|CREATE|RENAME|SET|DELETE)\s)/im;
