import { basename } from "node:path";
import { examine } from "../model/problems";
import { waiver as waiverSchema, type FileWaiver } from "../model/waiver";
import { twinId, unknownRuleProblem } from "./catalogue";
import { cached, groupBy, memoize } from "./collections";
import type { Config } from "./config";
import type { Evaluation } from "./evaluate";
import { literal, matcher, WILDCARD } from "../model/glob";
import { hiddenIn } from "./hidden";
import type { Job } from "./jobs/job";
import type { Finding, NotChecked, WaiverProblem } from "./report";
import type { Resource } from "./resource";

type Waivable = Finding | NotChecked;

interface Placed {
  waiver: FileWaiver;
  /** The resource that it sits on, if it is not in the file. */
  on?: Resource;
}

/** The Pulumi stack in a URN. A Terraform address names none. */
export const stackOf = (address: string | undefined): string | undefined =>
  /^urn:pulumi:(.+?)::/.exec(address ?? "")?.[1];

/** Every stack shares the program and `dts-guard.yaml`, so only a waiver that names this stack is safe to remove. */
function unusedText({ stack: named }: FileWaiver, stack: string | undefined): string {
  if (stack === undefined) return "matches no finding in this plan. Remove it only if no other plan needs it.";
  if (named === literal(stack)) return `matches no finding in the stack ${stack}. Remove the waiver.`;
  return `matches no finding in the stack ${stack}, but other stacks may need it. Set its \`stack\` to the ones that do.`;
}

function problem({ waiver, on }: Placed, kind: WaiverProblem["kind"], file: string, what: string): WaiverProblem {
  const place = on ? `on ${on.name}` : `in ${basename(file)}${waiver.resource ? ` for ${waiver.resource}` : ""}`;
  return {
    kind,
    level: kind === "invalid" ? "error" : "warning",
    rule: waiver.rule,
    message: `The waiver of ${waiver.rule} ${place} ${what}`,
    resource: on?.name,
    address: on?.address,
  };
}

/** One that the plan hides waives nothing. A malformed one is the provider's to refuse. */
function waiversOn(resource: Resource): Placed[] {
  const { waivers } = resource.props;
  return (Array.isArray(waivers) ? waivers : []).flatMap((each: unknown) => {
    const waiver = hiddenIn(each) ? undefined : examine(waiverSchema, each).value;
    return waiver ? [{ waiver, on: resource }] : [];
  });
}

/** The `only` that covers an item. One about a table or a column needs none. */
function extentOf(item: Waivable): FileWaiver["only"] {
  if ("missing" in item) return "not-checked";
  if (!item.object) return "job";
  return item.object.table === undefined ? "database" : undefined;
}

const byTable = memoize((items: Waivable[]) => groupBy(items, ({ object }) => object?.table));

/** Leaves out what is about other tables, if the waiver gives its own by their plain names. */
function nearTables(items: Waivable[], tables: readonly string[] | undefined): Waivable[] {
  if (!tables || tables.some((name) => WILDCARD.test(name))) return items;
  return [undefined, ...tables].flatMap((name) => byTable(items).get(name) ?? []);
}

/** Finds what a waiver covers without trying every finding, since `--waive-existing` can write thousands. */
function coverage(items: readonly Waivable[]): (placed: Placed) => Waivable[] {
  const byRule = groupBy(items, ({ rule }) => rule);
  const indexes = new Map<string, Map<string, Waivable[]>[]>();
  const ofResource = (rule: string, name: string): Waivable[][] =>
    cached(indexes, rule, () =>
      (["address", "resource"] as const).map((field) => groupBy(byRule.get(rule) ?? [], (item) => item[field])),
    ).map((index) => index.get(name) ?? []);

  return ({ waiver: { rule, resource, server, database, tables, columns, files, only }, on }) => {
    const exact = on?.address ?? (resource === undefined || WILDCARD.test(resource) ? undefined : resource);
    const isResource = exact === undefined && resource !== undefined ? matcher([resource]) : undefined;
    const isServer = server === undefined ? undefined : matcher([server]);
    const isDatabase = database === undefined ? undefined : matcher([database]);
    const isTable = tables && matcher(tables);
    const isColumn = columns && matcher(columns);
    const isFile = files && matcher(files);
    return [rule, twinId(rule)]
      .flatMap((id) => (exact === undefined ? [byRule.get(id) ?? []] : ofResource(id, exact)))
      .flatMap((list) => nearTables(list, tables))
      .filter((item) => !isResource || isResource(item.resource) || isResource(item.address))
      .filter((item) => isServer?.(item.server) ?? true)
      .filter(({ location }) => !isFile || (location && [location.file, basename(location.file)].some(isFile)))
      .filter((item) => {
        // A gap in the facts of a whole server may hide the very objects that the waiver names.
        if (!item.object && "missing" in item) return true;
        if (only && only !== extentOf(item)) return false;
        const { database, table, column } = item.object ?? {};
        return (isDatabase?.(database) ?? true) && (isTable?.(table) ?? true) && (isColumn?.(column) ?? true);
      });
  };
}

/** Marks what is waived, and returns what is wrong with the waivers. A waiver of a rule covers its twin too. */
export function applyWaivers(
  { findings, notChecked, crashes }: Evaluation,
  jobs: readonly Job[],
  config: Config,
  now: Date,
): WaiverProblem[] {
  const resources = new Set(jobs.map(({ resource }) => resource));
  const stack = stackOf(jobs[0]?.resource.address);
  const placed = [...[...resources].flatMap(waiversOn), ...config.waivers.map((waiver): Placed => ({ waiver }))];
  if (placed.length === 0) return [];
  const covered = coverage([...findings, ...notChecked.filter((gap) => !crashes.has(gap))]);
  const today = now.toISOString().slice(0, 10);

  return placed.flatMap((each) => {
    const { rule, reason, expires, database, tables, columns, only } = each.waiver;
    const wrong = (kind: WaiverProblem["kind"], what: string): WaiverProblem[] => [
      problem(each, kind, config.path, what),
    ];
    const unknown = unknownRuleProblem(rule);
    if (unknown) return wrong("invalid", `is not valid: ${unknown}`);
    if (each.waiver.stack !== undefined && !matcher([each.waiver.stack])(stack)) return [];
    if (config.unwaivable.includes(rule)) return wrong("unwaivable", "does not count: that rule cannot be waived.");
    if (expires !== undefined && expires < today) return wrong("expired", `expired on ${expires}.`);

    const items = covered(each);
    const narrow = (database ?? tables ?? columns) !== undefined;
    const lifts = (item: Waivable): boolean => (!!item.object || !narrow) && (!only || only === extentOf(item));
    for (const item of items.filter(lifts)) item.waived ??= { reason, ...(expires && { expires }) };
    const used = items.length > 0 || config.levels.get(rule) === "off";
    return used ? [] : wrong("unused", unusedText(each.waiver, stack));
  });
}

/** The narrowest waivers that cover these findings and gaps, for `dts-guard.yaml`. */
export function waiversFor(items: readonly Waivable[], reason: string): FileWaiver[] {
  const groups = groupBy(items, (item) => {
    const { database, table, column } = item.object ?? {};
    // Columns are listed table by table, or the waiver would cover each of them in every one of the tables.
    const tableKey = column === undefined ? table === undefined : table;
    return JSON.stringify([item.rule, item.address, item.server, extentOf(item), database, tableKey]);
  });
  const namesakes = groupBy(items, ({ resource }) => resource);
  return [...groups.values()].map((group) => {
    const [{ rule, resource, address, server, object }] = group;
    const stack = stackOf(address);
    const names = (part: "table" | "column"): string[] =>
      [...new Set(group.flatMap((item) => item.object?.[part] ?? []))].sort().map(literal);
    const [tables, columns, only] = [names("table"), names("column"), extentOf(group[0])];
    const ambiguous = namesakes.get(resource)?.some((other) => other.address !== address);
    return {
      rule,
      ...(stack !== undefined && { stack: literal(stack) }),
      resource: literal(ambiguous ? address : resource),
      ...(server !== undefined && { server: literal(server) }),
      ...(object && { database: literal(object.database) }),
      ...(tables.length > 0 && { tables }),
      ...(columns.length > 0 && { columns }),
      ...(only && { only }),
      reason,
    };
  });
}
