import { messageOf } from "../model/errors";
import { ruleIndex, type Applicable } from "./applicable";
import { twinId } from "./catalogue";
import { cached } from "./collections";
import type { Config } from "./config";
import type { Server } from "./estate/server";
import { HiddenSetting, type Job } from "./jobs/job";
import { withOfficialNames } from "./official-names";
import { pageOf } from "./pages";
import type { Finding, NotChecked } from "./report";
import { isOwnJob } from "./resource";
import {
  notApplicable,
  pass,
  type Context,
  type Gap,
  type Level,
  type Rule,
  type ServerRule,
  type Violation,
} from "./rule";

/** A rule's own failure. It blocks, and no waiver covers it. */
interface Crash extends Gap {
  crashed: true;
}

type Outcome = Violation | Gap | Crash;

/** Runs a rule to its end. What it found before it threw is kept. */
function outcomesOf(rule: Rule, job: Job, context: Context): Outcome[] {
  const outcomes: Outcome[] = [];
  try {
    const result = "check" in rule ? rule.check(job, context) : rule.checkServer(job[rule.side], context);
    if (result !== notApplicable && result !== pass) for (const outcome of result) outcomes.push(outcome);
  } catch (error) {
    const remedy = "The rule failed. Please report this bug. Until it is fixed, you can set the rule's level to off.";
    outcomes.push(
      error instanceof HiddenSetting
        ? error.gap
        : { missing: `a verdict (${messageOf(error)})`, remedy, crashed: true },
    );
  }
  return outcomes;
}

/** Runs a rule for a job. A rule about one server runs once for that server, whatever the number of its jobs. */
function runner(context: Context): (applicable: Applicable, job: Job) => readonly Outcome[] {
  const judged = new Map<Server, Map<Rule, Outcome[]>>();
  const once = (rule: ServerRule, job: Job): Outcome[] => {
    const byRule = cached(judged, job[rule.side], () => new Map<Rule, Outcome[]>());
    return cached(byRule, rule, () => outcomesOf(rule, job, context));
  };
  return ({ rule, reach }, job) => {
    if (reach === "undecided") return job.hiddenEnd ? [job.hiddenEnd] : [];
    return "check" in rule ? outcomesOf(rule, job, context) : once(rule, job);
  };
}

/** Where the rule does not say, it is the server that the rule judges, or the source, whose names objects have. */
function serverOf(rule: Rule, job: Job, { server, object }: Violation | Gap): string | undefined {
  return server ?? ("side" in rule ? job[rule.side].label : object && job.source.label);
}

function findingOf(rule: Rule, id: string, level: Level, job: Job, violation: Violation): Finding {
  const { found, object, sql, fix = rule.fix, evidence = "the job's settings" } = violation;
  const advice = isOwnJob(job.resource) ? fix : withOfficialNames(fix, job.tool);
  const { name: resource, address, location } = job.resource;
  const { consequence, url = pageOf(job.source.kind) } = rule;
  return {
    rule: id,
    level,
    resource,
    address,
    location: violation.location ?? location,
    server: serverOf(rule, job, violation),
    object,
    declare: violation.declare,
    message: `${found} ${consequence}`,
    fix: sql ? `${advice} ${sql}` : advice,
    url,
    evidence,
    parts: { found, consequence, advice, sql },
  };
}

function blocksByDefault(rule: Rule, level: Level, { required, secondary, deferred }: Gap): boolean {
  const hidesHeadline = rule.headline === true && !secondary;
  return level === "error" && !deferred && (hidesHeadline || required === true);
}

export interface Evaluation {
  findings: Finding[];
  /** Every rule that applies has run to its end if this has only `optional` entries. */
  notChecked: NotChecked[];
  /** The entries of `notChecked` that are a rule's own failure. */
  crashes: Set<NotChecked>;
  /** The rules that are for some job, and did not run because their level is off. */
  switchedOff: Rule[];
}

/** Runs each rule on each job in its scope. */
export function evaluate(
  rules: readonly Rule[],
  context: Context,
  { levels, strict }: Pick<Config, "levels" | "strict">,
): Evaluation {
  const [findings, notChecked]: [Finding[], NotChecked[]] = [[], []];
  const [crashes, switchedOff] = [new Set<NotChecked>(), new Set<Rule>()];
  const [rulesFor, run] = [ruleIndex(rules), runner(context)];
  const reported = new Map<string, Map<string, string[]>>();

  for (const job of context.jobs) {
    const { name: resource, address } = job.resource;
    // The two directions of a resource may find the same thing, and so may one rule twice.
    const seen = cached(reported, address, () => new Map<string, string[]>());
    const isFirst = (what: string, reporter: string): boolean => {
      const reporters = cached(seen, what, () => []);
      if (reporters.includes(reporter)) return false;
      reporters.push(reporter);
      return true;
    };

    for (const applicable of rulesFor(job)) {
      const { rule, reach } = applicable;
      if (levels.get(rule.id) === "off") {
        switchedOff.add(rule);
        if ((levels.get(twinId(rule.id)) ?? "off") === "off") continue;
      }
      const outcomes = run(applicable, job);
      if (outcomes.length === 0) continue;

      for (const outcome of outcomes) {
        const isLesser = reach === "advisory" || ("found" in outcome && outcome.advisory && rule.advisory);
        const id = isLesser ? twinId(rule.id) : rule.id;
        const level = levels.get(id) ?? (isLesser ? "warning" : rule.level);
        if (level === "off") continue;
        const server = serverOf(rule, job, outcome);
        if ("found" in outcome) {
          const { cause, found, object, location } = outcome;
          if (isFirst(`found ${cause ?? JSON.stringify([found, server, object, location])}`, id)) {
            findings.push(findingOf(rule, id, level, job, outcome));
          }
        } else {
          const { missing, remedy, declare, object, location, optional } = outcome;
          const blocking = "crashed" in outcome || (!optional && (strict || blocksByDefault(rule, level, outcome)));
          if (!isFirst(missing, blocking ? `${id} blocks` : id)) continue;
          const gap = {
            rule: id,
            resource,
            address,
            server,
            object,
            location,
            missing,
            remedy,
            declare,
            blocking,
            optional,
          };
          notChecked.push(gap);
          if ("crashed" in outcome) crashes.add(gap);
        }
      }
    }
  }
  return { findings, notChecked, crashes, switchedOff: [...switchedOff] };
}
