import { listText } from "../../policies/collections";
import type { Finding, NotChecked, Report } from "../../policies/report";
import type { Location } from "../../policies/resource";
import { count } from "../wording";
import type { JobChange } from "./changes";

/** All that a format shows. */
export interface Review {
  report: Report;
  changes: JobChange[];
  /** How many resources declare a job. */
  jobCount: number;
  /** The findings that no waiver covers, errors first. */
  open: Finding[];
  /** Likewise, those that block first. */
  gaps: NotChecked[];
  waived: (Finding | NotChecked)[];
  /** The file that stands for the whole plan. */
  origin: string;
  /** The line that declares a job. */
  locationOf: (address: string | undefined) => Location | undefined;
}

function byAddress(a: { address: string }, b: { address: string }): number {
  return Number(a.address > b.address) - Number(a.address < b.address);
}

export function reviewOf(report: Report, changes: JobChange[], origin: string): Review {
  const jobs = new Map<string | undefined, Location | undefined>(
    report.jobs.map(({ resource }) => [resource.address, resource.location]),
  );
  // Pulumi lists resources in the order in which they happened to register.
  const findings = report.findings.toSorted(byAddress);
  const notChecked = report.notChecked.toSorted(byAddress);
  const isError = ({ level }: Finding): number => Number(level === "error");
  return {
    report: { ...report, findings, notChecked },
    changes,
    origin,
    jobCount: jobs.size,
    open: findings.filter(({ waived }) => !waived).sort((a, b) => isError(b) - isError(a)),
    gaps: notChecked.filter(({ waived }) => !waived).sort((a, b) => Number(b.blocking) - Number(a.blocking)),
    waived: [...findings, ...notChecked].filter(({ waived }) => waived),
    locationOf: (address) => jobs.get(address),
  };
}

export const NO_JOBS = "The plan has no DTS job, so nothing was checked.";

/** What blocks, and everything else, each as a phrase such as "2 errors". Empty if there is nothing. */
export function totals({ report, open, gaps, waived }: Review): { blocking: string; other: string } {
  const problems = [...open, ...report.waiverProblems];
  const errors = problems.filter(({ level }) => level === "error").length;
  const blockingGaps = gaps.filter(({ blocking }) => blocking).length;
  const phrase = (...parts: [amount: number, noun: string, plural?: string][]): string =>
    listText(parts.filter(([amount]) => amount > 0).map((part) => count(...part)));
  return {
    blocking: phrase(
      [errors, "error"],
      [blockingGaps, "required check without facts", "required checks without facts"],
    ),
    other: phrase(
      [problems.length - errors, "warning"],
      [gaps.length - blockingGaps, "check skipped", "checks skipped"],
      [waived.length, "finding waived", "findings waived"],
    ),
  };
}
