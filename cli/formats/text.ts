import { groupBy, listText } from "../../policies/collections";
import { evidenceLine, notCheckedLine, type Finding, type NotChecked } from "../../policies/report";
import type { Level } from "../../policies/rule";
import type { Medium } from ".";
import { fullDetail, isDestructive, needsAttention } from "../check/changes";
import { summaryOf, type Review } from "../check/review";
import { printable, wrap } from "../terminal";
import { count } from "../wording";
import { deliveryLines, skippedText, tableText } from "./migrations";
import { locationText, migrationLine, objectName } from "./places";

/** So that an ordinary schema's report fits on two screens. */
const SPELT_OUT = 2;
const NAMED = 12;
const CHANGES_SHOWN = 10;
const INDENT = "    ";

const distinct = (items: readonly (string | undefined)[]): string[] =>
  [...new Set(items)].filter((item) => item !== undefined);

function levelLabel(level: Level, { colors }: Medium): string {
  return level === "error" ? colors.red("error") : colors.yellow("warning");
}

function ruleLines(findings: [Finding, ...Finding[]], review: Review, medium: Medium): string[] {
  const { colors, width, all } = medium;
  const [{ rule, level, url, parts }] = findings;
  const shown = all || findings.length <= SPELT_OUT + 1 ? findings : findings.slice(0, SPELT_OUT);
  const rest = findings.slice(shown.length);
  const place = (finding: Finding): string | undefined => {
    const line = migrationLine(finding, review);
    return line && locationText(line);
  };
  const others = listText(distinct(rest.map((finding) => place(finding) ?? objectName(finding))), NAMED);
  const evidence = listText(distinct(findings.map((finding) => finding.evidence)));
  return [
    `  ${levelLabel(level, medium)} ${colors.bold(rule)}${findings.length > 1 ? ` (${findings.length})` : ""}`,
    ...shown.map((finding) => wrap(INDENT, distinct([place(finding), finding.parts.found]).join(": "), width)),
    ...(rest.length > 0 ? [wrap(INDENT, `Also ${others || `${rest.length} more`}. --all lists each.`, width)] : []),
    wrap(INDENT, parts.consequence, width),
    ...distinct(shown.map((each) => each.parts.advice)).map((fix) =>
      wrap(`${INDENT}${colors.green("Fix:")} `, fix, width),
    ),
    ...distinct(shown.map((each) => each.parts.sql)).map((sql) => `${INDENT}     ${colors.cyan(printable(sql))}`),
    colors.dim(wrap(INDENT, `${evidenceLine(evidence)} ${url}`, width)),
  ];
}

function gapLines(gaps: NotChecked[], medium: Medium): string[] {
  if (gaps.length === 0) return [];
  const groups = medium.all ? gaps.map((gap) => [gap]) : [gaps];
  return groups.map((group) => {
    const label = group.some(({ blocking }) => blocking) ? levelLabel("error", medium) : medium.colors.dim("note");
    return wrap(`  ${label} `, notCheckedLine(group), medium.width);
  });
}

function waivedLines(waived: Review["waived"], { colors, width }: Medium): string[] {
  return [...groupBy(waived, (item) => `${item.rule} ${item.waived?.reason ?? ""}`).values()].map((group) => {
    const [{ rule, waived: waiver }] = group;
    const objects = listText(distinct(group.map(objectName)));
    const until = waiver?.expires ? `, until ${waiver.expires}` : "";
    return colors.dim(
      wrap("  waived ", `${rule}${objects && ` on ${objects}`}${until}: ${waiver?.reason ?? ""}`, width),
    );
  });
}

function jobSections(review: Review, medium: Medium): string[][] {
  const { bold, dim } = medium.colors;
  const byJob = <Item extends { address: string }>(items: Item[]): Map<string, Item[]> =>
    groupBy(items, ({ address }) => address);
  const [open, gaps, waived] = [byJob(review.open), byJob(review.gaps), byJob(review.waived)];
  return [...new Set([...open.keys(), ...gaps.keys(), ...waived.keys()])].map((address) => {
    const name = (open.get(address) ?? gaps.get(address) ?? waived.get(address))?.[0]?.resource ?? address;
    const location = review.locationOf(address);
    const byRule = groupBy(open.get(address) ?? [], ({ rule }) => rule);
    return [
      bold(printable(name)) + (location ? `  ${dim(printable(locationText(location)))}` : ""),
      ...[...byRule.values()].flatMap((findings) => ruleLines(findings, review, medium)),
      ...gapLines(gaps.get(address) ?? [], medium),
      ...waivedLines(waived.get(address) ?? [], medium),
    ];
  });
}

function noticeLines({ notices }: Review, medium: Medium): string[] {
  return notices.map(({ level, message }) => wrap(`${levelLabel(level, medium)} `, message, medium.width));
}

function migrationLines({ migrations: { tables, skipped } }: Review, { colors, width, all }: Medium): string[] {
  const some = <Item>(items: readonly Item[], linesOf: (item: Item) => string[]): string[] => {
    const shown = all ? items : items.slice(0, CHANGES_SHOWN);
    const rest = items.length - shown.length;
    return [...shown.flatMap(linesOf), ...(rest > 0 ? [`  and ${rest} more; --all lists each`] : [])];
  };
  const lines = [
    ...some(tables, (table) => [
      wrap("  ", tableText(table), width),
      ...deliveryLines(table).map((line) => wrap(INDENT, line, width)),
    ]),
    ...some(skipped, (each) => [colors.dim(wrap("  ", skippedText(each), width))]),
  ];
  return lines.length > 0 ? [colors.bold("What the migrations change"), ...lines] : [];
}

/** A job that is deleted or rebuilt, or has a caution, is never left out. */
function changeLines({ changes }: Review, { colors, width, all }: Medium): string[] {
  const shown = changes.filter((change, index) => all || index < CHANGES_SHOWN || needsAttention(change));
  const lines = shown.map((change) => {
    const { effect, resource } = change;
    const label = isDestructive(change) ? colors.bold(colors.red(effect.toUpperCase())) : effect;
    return wrap(`  ${label} `, `${resource.name}: ${fullDetail(change)}`, width);
  });
  if (shown.length < changes.length) lines.push(`  and ${changes.length - shown.length} more`);
  return lines.length > 0 ? [colors.bold("What this change does to jobs"), ...lines] : [];
}

export function verdictLine(review: Review, { colors }: Medium): string {
  const { verdict, totals } = summaryOf(review);
  const color = { passed: colors.green, incomplete: colors.yellow, blocked: colors.red }[review.report.verdict];
  return `${colors.bold(color(verdict))}: ${totals}`;
}

function closingLines(review: Review, medium: Medium): string[] {
  const { notes } = review.report;
  const listed = notes.map(({ id, summary }) => wrap("note ", `${id}: ${summary}`, medium.width));
  const pointer = medium.colors.dim(`--all also shows ${count(notes.length, "operating note")}.`);
  return [...(medium.all || notes.length === 0 ? listed : [pointer]), verdictLine(review, medium)];
}

export function render(review: Review, medium: Medium): string {
  const sections = [
    ...jobSections(review, medium),
    ...[noticeLines, migrationLines, changeLines, closingLines].map((section) => section(review, medium)),
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
