// Lets the examples, and so the root Pulumi.yaml, load this checkout by its package name. A link to the whole checkout
// would be a cycle, so each published folder is linked.
import { copyFileSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const checkout = join(fileURLToPath(import.meta.url), "../..");
const installed = join(checkout, "examples/node_modules/pulumi-alicloud-dts");

rmSync(installed, { recursive: true, force: true });
mkdirSync(installed, { recursive: true });
copyFileSync(join(checkout, "package.json"), join(installed, "package.json"));
for (const folder of ["dist", "policies"]) symlinkSync(join(checkout, folder), join(installed, folder), "junction");
