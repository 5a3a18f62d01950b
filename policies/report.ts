import { groupBy, listText } from "./collections";
import type { CatalogueEntry } from "./catalogue";
import type { Job } from "./jobs/job";
import type { Location } from "./resource";
import type { Level, ObjectRef } from "./rule";

/** The waiver that covers something. */
export interface Waived {
  reason: string;
  expires?: string;
}

interface About {
  rule: string;
  /** The resource's logical name. */
  resource: string;
  /** Its URN or Terraform address. */
  address: string;
  object?: ObjectRef;
  waived?: Waived;
}

export interface Finding extends About {
  level: Level;
  location?: Location;
  /** What was found and what breaks. */
  message: string;
  /** What to do, followed by the SQL if there is any. */
  fix: string;
  url: string;
  /** Where the fact came from. */
  evidence: string;
  /** `message` and `fix` in pieces, for formats that group findings. Not part of the JSON format. */
  parts: { found: string; consequence: string; advice: string; sql?: string };
}

export interface NotChecked extends About {
  missing: string;
  /** What would settle it. */
  remedy: string;
  /** It blocks, unless it is waived. */
  blocking: boolean;
}

export interface WaiverProblem {
  kind: "unused" | "expired" | "unwaivable" | "invalid";
  level: Level;
  rule: string;
  message: string;
  /** Of the resource that the waiver sits on. Absent for one in `dts-guard.yaml`. */
  resource?: string;
  address?: string;
}

export interface Report {
  /** Waived ones included. */
  findings: Finding[];
  notChecked: NotChecked[];
  waiverProblems: WaiverProblem[];
  /** Entries of the facts file that concern these jobs and are over 30 days old. */
  staleFacts: { id: string; readAt: string; message: string }[];
  /** The operating notes for the scenarios that the stack has. */
  notes: CatalogueEntry[];
  /** Each direction of each job. */
  jobs: readonly Job[];
  /** Whether something in the report stops the change. */
  blocked: boolean;
}

/** One job's gaps as one line. */
export function notCheckedLine(gaps: readonly NotChecked[]): string {
  const blockingFirst = [...gaps].sort((a, b) => Number(b.blocking) - Number(a.blocking));
  const distinct = (items: string[]): string[] => [...new Set(items)];
  const groups = [...groupBy(blockingFirst, ({ remedy }) => remedy)].map(([remedy, group]) => {
    const rules = listText(distinct(group.map(({ rule }) => rule)));
    return `${rules}, for want of ${listText(distinct(group.map(({ missing }) => missing)))}. ${remedy}`;
  });
  return `Not checked: ${groups.join(" Nor ")}`;
}
