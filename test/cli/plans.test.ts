import { truncateSync } from "node:fs";
import { join, resolve } from "node:path";
import { changesOf } from "../../cli/check/changes";
import { parsePlan } from "../../cli/plans/parse";
import { moduleTree } from "../../cli/plans/terraform/modules";
import { Sources } from "../../cli/plans/terraform/sources";
import { dependenciesOf } from "../../cli/plans/terraform/references";
import { UNKNOWN } from "../../model/unknown";
import { exportOf, fixture, job, workspace } from "./support";

const read = (json: unknown, folder = "nowhere") =>
  parsePlan(typeof json === "string" ? json : JSON.stringify(json), "plan.json", [folder]);
const terraform = () => JSON.parse(fixture("terraform-plan.json"));
const CRM = 'module.job["crm"].alicloud_dts_synchronization_job.this';
const crmIn = (plan: ReturnType<typeof terraform>) =>
  plan.resource_changes.find(({ address }: { address: string }) => address === CRM).change;
const crmOf = (json: unknown, folder?: string) => read(json, folder).resources.find(({ address }) => address === CRM)!;

describe("a file that is not a whole plan", () => {
  const nested = JSON.stringify(exportOf(job("a", { reserve: "X" }))).replace(
    '"X"',
    "[".repeat(5000) + "]".repeat(5000),
  );
  test.each([
    ["", "is empty"],
    ["PK\u0003\u0004", "binary plan"],
    ['{"@level":"info"}\n{"@level":"info"}', "terraform plan -json"],
    ['warning: a new version is available\n{"steps":[]}', "does not begin with JSON"],
    ['{\n"password": "hunter2" "steps": []}', "not valid JSON at line 2"],
    ["{}", "not a plan"],
    ["null", "not a plan"],
    ['{"format_version":"1.0","provider_schemas":{}}', "not a plan"],
    ['{"version":4,"terraform_version":"1.11.4","resources":[]}', "not a plan"],
    ['{"steps":[],"duration":1}', "did not finish"],
    ['{"steps":7,"changeSummary":{}}', "steps:"],
    [{ steps: [{ op: "novel", newState: job("a") }], changeSummary: {} }, 'step "novel"'],
    [fixture("terraform-plan.json").replaceAll('"managed"', '"Managed"'), "resource_changes[0].mode"],
    [{ ...terraform(), errored: true }, "Terraform failed"],
    [{ ...terraform(), format_version: "2.0" }, "later Terraform"],
    [{ ...terraform(), configuration: { root_module: { resources: [{}] } } }, "not valid:\n  resources[0].address"],
    [nested, "more than 100 deep"],
  ])("case %# is refused with its cause", (content, cause) => {
    expect(() => read(content)).toThrow(cause);
    expect(() => read(content)).not.toThrow("hunter2");
  });

  test("is refused wherever it is cut", () => {
    const text = fixture("terraform-plan.json").trimEnd();
    for (let end = 1; end < text.length; end += 97) expect(() => read(text.slice(0, end))).toThrow("cut off");
  });

  test("is refused unread if it is too large", async () => {
    const { dir, check } = workspace({ "plan.json": "" });
    truncateSync(join(dir, "plan.json"), 300 * 2 ** 20);
    expect(await check()).toMatchObject({ code: 2, stderr: expect.stringContaining("256 MB") });
  });
});

test("a plan saved by PowerShell gives the same report", async () => {
  const { write, check } = workspace({ "plan.json": terraform() });
  const clean = await check();
  write("plan.json", Buffer.from(`\ufeff${JSON.stringify(terraform(), null, 2).replaceAll("\n", "\r\n")}`, "utf16le"));
  expect(await check()).toEqual({ ...clean, code: 1 });
});

describe("a Terraform plan", () => {
  test("tells an attribute that was left out from one that is not known yet", () => {
    const { props, dependencies, isNew } = crmOf(terraform());
    expect(props).toMatchObject({ sourceEndpointInstanceId: UNKNOWN, destinationEndpointInstanceId: "rm-example" });
    expect(props).not.toHaveProperty("reserve");
    expect({ dependencies, isNew }).toEqual({
      isNew: true,
      dependencies: {
        sourceEndpointInstanceId: ["alicloud_polardb_cluster.main"],
        dtsInstanceId: ['module.job["crm"].alicloud_dts_synchronization_instance.this'],
      },
    });
  });

  test("without its configuration, leaves computed attributes unknown", () => {
    expect(crmOf({ ...terraform(), configuration: undefined }).props.reserve).toBe(UNKNOWN);
  });

  test("keeps the parameters of a dynamic block, which the configuration does not list", () => {
    const plan = terraform();
    delete plan.configuration.root_module.resources[0].expressions.parameters;
    expect(read(plan).resources[0].props.parameters).toEqual([{ name: "binlog_expire_logs_seconds", value: "86400" }]);
  });

  test("never shows a sensitive value", async () => {
    const plan = terraform();
    crmIn(plan).after.destination_endpoint_instance_id = "rm-classified";
    const { write, check } = workspace({ "plan.json": plan });
    expect((await check()).stdout).toContain("rm-classified");
    crmIn(plan).after_sensitive = { destination_endpoint_instance_id: true };
    write("plan.json", plan);
    for (const format of ["text", "json", "markdown", "sarif", "github"]) {
      const { code, stdout } = await check("--format", format);
      expect([code, stdout.includes("classified")]).toEqual([1, false]);
    }
  });

  test.each([
    [["no-op"], {}, undefined],
    [["update"], { dts_job_name: "old" }, { effect: "in-place", detail: "Changes dtsJobName." }],
    [["delete", "create"], {}, { effect: "rebuild", detail: expect.stringContaining("Caused by db_list") }],
    [["create", "delete"], {}, { effect: "rebuild" }],
    [["delete"], {}, { effect: "delete" }],
    [["forget"], {}, { effect: "abandon" }],
  ])("reports %j", (actions, differences, expected) => {
    const plan = terraform();
    const change = Object.assign(crmIn(plan), { actions, after_unknown: {}, replace_paths: [["db_list"]] });
    change.before = { ...change.after, id: "job-1", ...differences };
    const found = changesOf(read(plan).steps).filter(({ resource }) => resource.address === CRM);
    expect(found).toMatchObject(expected ? [expected] : []);
    expect(crmOf(plan) === undefined).toBe(["delete", "forget"].includes(actions.join()));
  });

  test("made with -target still has the jobs of its state, as does a bare state", () => {
    const plan = terraform();
    const state = { format_version: "1.0", values: plan.planned_values };
    const targeted = {
      ...plan,
      complete: false,
      prior_state: state,
      resource_changes: plan.resource_changes.slice(0, 1),
    };
    for (const json of [targeted, state])
      expect(crmOf(json)).toMatchObject({ isNew: false, props: { dtsJobName: "crm" } });
  });

  test("points at the declaring block, or at the call of a module from elsewhere", () => {
    const { dir } = workspace({
      "main.tf": '\r\nmodule "job" {\r\n}\r\n',
      "job/jobs.tf":
        '# resource "alicloud_dts_synchronization_job" "this"\n\nresource "alicloud_dts_synchronization_job" "this" {\n}',
    });
    const plan = terraform();
    const where = () => `${resolve(crmOf(plan, dir).location!.file)}:${crmOf(plan, dir).location!.line}`;
    expect(where()).toBe(join(dir, "job/jobs.tf:3"));
    plan.configuration.root_module.module_calls.job.source = "example/job/alicloud";
    expect(where()).toBe(join(dir, "main.tf:2"));
    expect(crmOf(plan).location).toBeUndefined();
  });
});

describe("references in a Terraform plan", () => {
  const plan = JSON.parse(fixture("references/plan.json"));
  const enter = moduleTree(plan.configuration);
  for (const { address } of plan.resource_changes) enter(address);
  const odd = String.raw`["订单 \"x\"]"]`;

  test.each([
    ["terraform_data.by_name", "terraform_data.single"],
    ["terraform_data.by_index", "terraform_data.counted[1]"],
    ["terraform_data.by_key", 'terraform_data.keyed["a.b"]'],
    ["terraform_data.by_count[1]", "terraform_data.counted[1]"],
    [`terraform_data.by_chain${odd}`, `terraform_data.keyed${odd}`],
    ["terraform_data.by_output", 'module.db["b"].terraform_data.this'],
    ['module.job["b"].terraform_data.this', 'module.db["b"].terraform_data.this'],
    ["terraform_data.by_arithmetic[1]", undefined],
    ["terraform_data.by_local", "terraform_data.single"],
  ])("%s leads to %s", (address, target) => {
    const sources = new Sources([join(__dirname, "fixtures/references")]);
    expect(dependenciesOf(enter(address), sources).input).toEqual(target && [target]);
  });

  const single = ["terraform_data.single"];
  test.each([
    ["", undefined],
    ["locals { hidden = terraform_data.single.id }", single],
    ["locals {\r\n  a = terraform_data.single.id # terraform_data.counted[0].id\r\n  hidden = local.a\r\n}", single],
    ['locals {\n  hidden = var.create ? concat(terraform_data.single.*.id, ["#"])[0] : var.id\n}', single],
    ["locals {\n  hidden = terraform_data.counted[1].id\n}", ["terraform_data.counted[1]"]],
    ["locals {\n  hidden = local.hidden\n}", undefined],
    ["locals {\n  tags = {\n    hidden = terraform_data.single.id\n  }\n}", undefined],
    ["locals {\n  hidden = coalesce(terraform_data.single.id,\n    terraform_data.counted[1].id)\n}", undefined],
    ["locals {\n  all = { a = terraform_data.single.id, b = 1 }\n  hidden = local.all.b\n}", undefined],
    ['locals {\n}\nresource "a" "b" {\n  hidden = terraform_data.single.id\n}', undefined],
  ])("a local in %j leads to %j", (text, targets) => {
    const sources = new Sources([workspace({ "main.tf": text }).dir]);
    expect(dependenciesOf(enter("terraform_data.by_local"), sources).input).toEqual(targets);
  });
});

describe("a Pulumi export", () => {
  const secret = (content: object) => ({
    "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
    ...content,
  });

  test("opens only the secrets that it was saved with", () => {
    const inputs = { objects: secret({ ciphertext: "v1:x" }), name: secret({ plaintext: '"shown"' }) };
    expect(read(exportOf(job("a::b", inputs))).resources).toMatchObject([
      { name: "a::b", props: { objects: "[secret]", name: "shown" } },
    ]);
  });

  test("leaves out what is only read, or waits to be deleted", () => {
    const { resources } = read(exportOf({ ...job("a"), external: true }, { ...job("b"), delete: true }));
    expect(resources.map(({ type }) => type)).toEqual(["other"]);
  });
});
