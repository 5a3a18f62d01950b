import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unverified } from "../../model/codec/unverified";
import { inputProblems } from "../../model/inputs";
import { planInputs } from "../../plan/inputs";
import { rebuildKinds } from "../../model/rebuilds";
import { UNKNOWN } from "../../model/unknown";

const source = { kind: "polardb-mysql", instanceId: "pc-a", region: "cn-hangzhou", user: "dts", password: "hunter2" };
const mysql = { kind: "mysql", region: "cn-hangzhou", port: 3306, user: "dts", password: "hunter2" };
const job = { source, destination: { ...source, instanceId: "pc-b" }, objects: [{ database: "shop" }] };
const tables = (...list: unknown[]) => ({ objects: [{ database: "shop", tables: list }] });

test.each([
  [
    { source: { ...source, kind: "hunter2" } },
    /^source.kind: must be one of: polardb-mysql, rds-mysql, mysql, polardbx-1, polardbx-2, db2, custom$/,
  ],
  [{ destination: { ...source, kind: "db2" } }, /^destination.kind: must be one of: .*kafka/],
  [
    { source: { ...source, pasword: "hunter2" } },
    /^source: unknown field "pasword". Did you mean "password"\? Allowed: kind, region/,
  ],
  [{ source: { ...source, instanceId: undefined } }, /^source.instanceId: is required$/],
  [{ objects: [] }, /^objects: must select at least one database$/],
  [tables(), /^objects\[0\].tables: must not be empty$/],
  [tables("a", { name: "b", wher: "x" }), /^objects\[0\].tables\[1\]: unknown field "wher". Did you mean "where"/],
  [tables("a", "a"), /"a" is listed twice/],
  [tables({ name: "a", where: "WHERE id > 1" }), /must not begin with WHERE/],
  [{ objects: [{ database: "shop", all: false }] }, /selects nothing/],
  [{ reserve: { limits: { rows: NaN } } }, /^reserve.limits: must be a JSON value$/],
  [{ instanceClass: "huge" }, /^instanceClass: must be one of: micro, small/],
  [{ reverse: {} }, /^unknown field "reverse"/],
  [{ source: mysql }, /^source.host: is required/],
  [{ source: { ...mysql, host: "a", tls: true } }, /^source.tls: DTS offers TLS only/],
  [{ checkpoint: "2020-01-01 08:00" }, /with its zone/],
  [
    tables(...Array.from({ length: 20_000 }, (_, index) => `a_table_with_a_name_${index}`)),
    /^objects: takes \d+ bytes as DbList, and DTS accepts 1 MB/,
  ],
])("malformed input is named, and no value is repeated (%#)", (change, problem) => {
  const problems = inputProblems({ ...job, ...change }, false);
  expect(problems).toEqual([expect.stringMatching(problem)]);
  expect(problems[0]).not.toContain("hunter2");
});

test.each([
  [
    {
      objects: [
        { database: "a", as: "x" },
        { database: "b", as: "x" },
      ],
    },
    "several objects go to one name",
  ],
  [tables({ name: "t", where: "a > 1", columns: [{ name: "a", as: "b" }] }), "may name a column that is renamed"],
])("a way back that cannot be mirrored must be written (%#)", (change, reason) => {
  expect(inputProblems({ ...job, ...change }, true)).toEqual([expect.stringContaining(reason)]);
  expect(inputProblems({ ...job, ...change, reverse: { objects: job.objects } }, true)).toEqual([]);
});

describe("values that a preview cannot know", () => {
  test("are no mistake, and hide none beside them", () => {
    const unknowns = {
      source: UNKNOWN,
      destination: { ...mysql, host: UNKNOWN, port: UNKNOWN },
      ...tables({ name: UNKNOWN }, { name: UNKNOWN }),
      state: UNKNOWN,
    };
    expect(inputProblems(unknowns, false)).toEqual([]);
    expect(inputProblems({ ...unknowns, tags: 1 }, false)).toEqual([expect.stringMatching(/^tags/)]);
  });

  test.each([
    ["a cluster's id", { source: { ...source, instanceId: UNKNOWN } }, ["source.instanceId"]],
    [
      "that, with a rebuild",
      {
        source: { ...source, instanceId: UNKNOWN },
        generation: 1,
        phases: { schema: false, full: false },
        checkpoint: "2020-01-01T00:00:00Z",
      },
      [],
    ],
    ["a password", { source: { ...source, password: UNKNOWN } }, []],
    ["a whole end", { source: UNKNOWN }, []],
    ["a whole end, beside a known change", { source: UNKNOWN, phases: { full: false } }, ["phases"]],
  ])("%s", (_, change, refused) => {
    expect(planInputs(job, { ...job, ...change }, { now: Date.now() })!.refusals.map(({ field }) => field)).toEqual(
      refused,
    );
  });
});

describe("the manual", () => {
  const rows = (page = "resources.md") => readFileSync(join(__dirname, "../../docs", page), "utf8").replace(/ +/g, " ");

  test("lists what needs a rebuild from the code's table, of at most 12 kinds", () => {
    expect(rebuildKinds.length).toBeLessThanOrEqual(12);
    const table = rebuildKinds.map(({ what, fields }) => {
      const names = new Set(fields.map((field) => `\`${field.replace(/^(source|destination)\./, "")}\``));
      return `| ${what} | ${[...names].join(", ")} |`;
    });
    expect(rows()).toContain(`- |\n${table.join("\n")}\n\n`);
  });

  test("lists each unverified value with its override", () => {
    for (const { value, override } of Object.values(unverified))
      expect(rows("endpoints.md")).toContain(`| \`${value}\` | \`${override}\` |`);
  });
});
