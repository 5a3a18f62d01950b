import { groupBy, listText } from "../../policies/collections";
import type { Caveat, Finding, NotChecked, Report } from "../../policies/report";
import type { Location } from "../../policies/resource";
import type { Level } from "../../policies/rule";
import { summarizeMigrations, type MigrationSummary } from "../../policies/touched";
import { count } from "../wording";
import type { JobChange } from "./changes";
import { concealed, secretHostsOf } from "./conceal";

interface Notice {
  level: Level;
  title: string;
  message: string;
  /** Of the resource that a waiver sits on. */
  address?: string;
}

/** All that a format shows. */
export interface Review {
  report: Report;
  changes: JobChange[];
  migrations: MigrationSummary;
  /** How many resources declare a job. */
  jobCount: number;
  /** The findings that no waiver covers, errors first. */
  open: Finding[];
  /** Likewise, those that block first. */
  gaps: NotChecked[];
  waived: (Finding | NotChecked)[];
  /** What concerns the run and no one job: problems with waivers, and caveats. Errors come first. */
  notices: Notice[];
  /** The file that stands for the whole plan. */
  origin: string;
  /** The line that declares a job. */
  locationOf: (address: string | undefined) => Location | undefined;
  /** What to call a server of `report.jobs`, whose own label may hold a secret host. */
  nameOf: (server: { label: string }) => string;
}

function byAddress<Item extends { address: string }>(items: readonly Item[]): Item[] {
  const groups = groupBy(items, ({ address }) => address);
  return [...groups.keys()].sort().flatMap((address) => groups.get(address) ?? []);
}

const caveatTitles: Record<Caveat["kind"], string> = {
  "no-jobs": "No jobs",
  "no-tables": "No tables",
  "stale-facts": "Stale facts",
  "facts-disagree": "Facts disagree",
  "headline-rule-off": "Rule switched off",
};

function noticesOf({ waiverProblems, caveats }: Report): Notice[] {
  return [
    ...waiverProblems.map(({ level, kind, message, address }) => ({
      level,
      title: `Waiver ${kind}`,
      message,
      address,
    })),
    ...caveats.map(({ blocking, kind, message }): Notice => {
      return { level: blocking ? "error" : "warning", title: caveatTitles[kind], message };
    }),
  ].sort((a, b) => a.level.localeCompare(b.level));
}

export function reviewOf(report: Report, changes: JobChange[], origin: string): Review {
  const jobs = new Map<string | undefined, Location | undefined>(
    report.jobs.map(({ resource }) => [resource.address, resource.location]),
  );
  // Pulumi lists resources in the order in which they happened to register.
  const findings = byAddress(report.findings);
  const notChecked = byAddress(report.notChecked);
  const isError = ({ level }: Finding): number => Number(level === "error");
  const hosts = secretHostsOf([...report.jobs, ...changes].map(({ resource }) => resource));
  const review: Review = {
    report: { ...report, findings, notChecked },
    changes,
    migrations: summarizeMigrations(report.jobs),
    origin,
    jobCount: jobs.size,
    open: findings.filter(({ waived }) => !waived).sort((a, b) => isError(b) - isError(a)),
    gaps: notChecked.filter(({ waived }) => !waived).sort((a, b) => Number(b.blocking) - Number(a.blocking)),
    waived: [...findings, ...notChecked].filter(({ waived }) => waived),
    notices: noticesOf(report),
    locationOf: (address) => jobs.get(address),
    nameOf: ({ label }) => hosts.hideIn(label),
  };
  return concealed(review, hosts);
}

const phrase = (...parts: [amount: number, noun: string, plural?: string][]): string =>
  listText(
    parts.filter(([amount]) => amount > 0).map((part) => count(...part)),
    Infinity,
  );

/** The verdict in words, such as "Blocked by 2 errors", and the totals that follow it, such as "3 jobs checked". */
export function summaryOf({ report, jobCount, open, gaps, notices }: Review): { verdict: string; totals: string } {
  const problems = [...open, ...notices];
  const errors = problems.filter(({ level }) => level === "error").length;
  const blockingGaps = gaps.filter(({ blocking }) => blocking).length;
  const optionalChecks = report.notChecked.filter(({ optional }) => optional).length;
  const blockers = phrase(
    [errors, "error"],
    [blockingGaps, "required check without facts", "required checks without facts"],
  );
  const others = phrase(
    [problems.length - errors, "warning"],
    [report.notChecked.length - blockingGaps - optionalChecks, "check skipped", "checks skipped"],
    [optionalChecks, "optional check not run", "optional checks not run"],
    [report.rulesOff.length, "rule off", "rules off"],
    [report.findings.length - open.length, "finding waived", "findings waived"],
  );
  return {
    verdict: { passed: "Passed", incomplete: "Incomplete", blocked: `Blocked by ${blockers}` }[report.verdict],
    totals: `${count(jobCount, "job")} checked${others && `; ${others}`}.`,
  };
}
