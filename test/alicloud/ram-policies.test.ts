import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(__dirname, "../..");

function sourceOf(folder: string, files: RegExp) {
  return readdirSync(join(root, folder))
    .filter((name) => files.test(name))
    .map((name) => readFileSync(join(root, folder, name), "utf8"))
    .join("\n");
}

function allowedUnder(heading: string) {
  const section = sourceOf("docs", /^credentials\.md$/).split(`### ${heading}\n`)[1];
  const { Statement } = JSON.parse(/```json\n(.*?)```/s.exec(section)![1]);
  return Statement.flatMap(({ Action }: { Action: string[] }) => Action).sort();
}

const distinct = (actions: string[]) => [...new Set(actions)].sort();

test("the policy for provisioning allows exactly the calls about jobs", () => {
  // An action that is not written out is captured as it stands, and fails the comparison.
  const source = sourceOf("alicloud", /^(job-|precheck)/) + sourceOf("plan/settings", /\.ts$/);
  const calls = source.matchAll(/\b(?:ask|tell|placeOrder)\(\s*[\w.]+,\s*"?([^",]+)/g);
  expect(allowedUnder("Provisioning")).toEqual(distinct([...calls].map(([, action]) => `dts:${action}`)));
});

test("the policy for checking allows exactly the reads of databases and jobs", () => {
  const calls = sourceOf("alicloud/databases", /\.ts$/).matchAll(/"([a-z]+:[A-Z]\w+)"/g);
  const reads = [...[...calls].map(([, action]) => action), "dts:DescribeDtsJobs", "dts:DescribeDtsJobDetail"];
  expect(allowedUnder("Checking")).toEqual(distinct(reads));
});

test("the policy for monitoring allows exactly the reads of jobs, logs and verification", () => {
  const calls = sourceOf("alicloud", /^(logs|verification)\.ts$/).matchAll(/\bask\(\s*\w+,\s*"?([^",]+)/g);
  const reads = [...[...calls].map(([, action]) => action), "DescribeDtsJobs", "DescribeDtsJobDetail"];
  expect(allowedUnder("Monitoring")).toEqual(distinct(reads.map((action) => `dts:${action}`)));
});
