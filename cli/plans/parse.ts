import { messageOf, UserError } from "../../model/errors";
import { isObject } from "../../model/json";
import type { Plan, PlanReader } from "./plan";
import { pulumiExport } from "./pulumi/export";
import { pulumiPreview } from "./pulumi/preview";
import { terraformPlan } from "./terraform/plan";
import { terraformState } from "./terraform/state";

const readers: readonly PlanReader[] = [pulumiPreview, pulumiExport, terraformPlan, terraformState];

const EXPECTED =
  "Save one with `pulumi preview --json --show-sames`, `pulumi stack export` or `terraform show -json PLANFILE`.";

/** Files that people mistake for a plan, by how they begin. */
const lookalikes: [start: RegExp, what: string][] = [
  [/^\s*$/, "is empty"],
  [/^PK/, "is Terraform's binary plan"],
  [/^\s*\{\s*"@level"/, "is the log of `terraform plan -json`"],
  [/^\s*\{\s*"sequence"/, "is a stream of Pulumi events"],
  [/^\s*[^\s{["]/, "does not begin with JSON; standard error or other text may have been saved with it"],
];

/** The parser's own message may quote the file, which may hold passwords. */
function whyNotJson(text: string, error: unknown): string {
  const lookalike = lookalikes.find(([start]) => start.test(text));
  if (lookalike) return lookalike[1];
  const position = Number(/at position (\d+)/.exec(messageOf(error))?.[1]);
  if (messageOf(error).includes("end of JSON") || position >= text.trimEnd().length) return "is cut off before its end";
  return `is not valid JSON${position >= 0 ? ` at line ${text.slice(0, position).split("\n").length}` : ""}`;
}

/** Reads a plan or a state of either tool. Anything that is not a whole one is an error, never an empty plan. */
export function parsePlan(text: string, name: string, folders: readonly string[]): Plan {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${name} ${whyNotJson(text, error)}. ${EXPECTED}`);
  }
  const object = isObject(json) ? json : {};
  const reader = readers.find((each) => each.recognizes(object));
  if (!reader) throw new UserError(`${name} is JSON, but not a plan. ${EXPECTED}`);
  return reader.read(object, name, folders);
}
