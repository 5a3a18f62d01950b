import { groupBy, listText } from "../../../policies/collections";
import type { Finding } from "../../../policies/report";
import type { Review } from "../../check/review";
import { count } from "../../wording";
import { bullets, folded, lineLink, table } from "./blocks";
import { escapeText, fenced, prose } from "./escape";

type Group = [Finding, ...Finding[]];

export const signs = { error: "❌", warning: "⚠️" };

/** More of one rule's findings than this are folded away. */
const IN_VIEW = 5;
const LONGEST_SQL = 2000;

function findingText({ resource, location, parts }: Finding): string {
  return `**${escapeText(resource.trim())}**: ${prose(parts.found)}${location ? ` ${lineLink(location)}` : ""}`;
}

function sqlBlock(findings: readonly Finding[]): string[] {
  // A statement is never cut short, since someone may run it.
  const statements = new Set(findings.flatMap(({ parts: { sql } }) => (sql && sql.length <= LONGEST_SQL ? [sql] : [])));
  return statements.size > 0 ? [fenced("sql", [...statements].join("\n"))] : [];
}

function ruleBlocks(findings: Group, most: number): string[] {
  const [{ rule, level, url, parts }] = findings;
  const inView = findings.slice(0, Math.min(most, IN_VIEW));
  const rest = findings.slice(inView.length);
  const room = most - inView.length;
  const fixes = [...new Set(findings.slice(0, most).map((finding) => finding.parts.advice))];
  const evidence = listText([...new Set(findings.map((finding) => finding.evidence))]);
  const more = [bullets(rest, room, findingText), ...sqlBlock(rest.slice(0, room))].join("\n\n");
  return [
    `### ${signs[level]} [${rule}](${url})${findings.length > 1 ? ` × ${findings.length}` : ""}`,
    bullets(room > 0 ? inView : findings, inView.length, findingText),
    `${prose(parts.consequence)} <i>From ${prose(evidence)}.</i>`,
    fixes.length > 1 ? `**Fixes:**\n${bullets(fixes, IN_VIEW, prose)}` : `**Fix:** ${prose(parts.advice)}`,
    ...sqlBlock(inView),
    ...(room > 0 && rest.length > 0 ? [folded(`${rest.length} more like this`, more)] : []),
  ];
}

/** The findings by rule, each rule with at most `most` of them. With no room for any, only how many each rule has. */
export function findingBlocks({ open }: Review, most: number): string[] {
  const groups = [...groupBy(open, ({ rule }) => rule).values()];
  if (most > 0) return groups.flatMap((group) => ruleBlocks(group, most));
  const row = (group: Group): string[] => [`${signs[group[0].level]} ${group[0].rule}`, count(group.length, "finding")];
  return groups.length > 0 ? [table(["Rule", "Findings"], groups, Infinity, row)] : [];
}
