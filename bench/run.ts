// `npm run bench [-- SECTION...]`. Prints Markdown; docs/performance.md explains the method.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { findEngine } from "../scripts/engine";
import { commands } from "./sections/commands";
import { pack } from "./sections/pack";
import { plan } from "./sections/plan";
import { provider } from "./sections/provider";
import { schema } from "./sections/schema";
import { waits } from "./sections/waits";

/** Each is given an empty folder. */
const sections: Record<string, (dir: string) => Promise<void>> = { plan, commands, pack, provider, waits, schema };

async function main(names: string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(sections, name));
  if (unknown) throw new Error(`There is no section "${unknown}". Sections: ${Object.keys(sections).join(", ")}.`);
  if (process.platform !== "linux") throw new Error("The benchmark needs Linux, as it reads peak memory from /proc.");

  const { host } = await findEngine();
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`${machine}, Node ${process.versions.node}, Pulumi with the ${host} language host`);

  for (const [name, section] of Object.entries(sections)) {
    if (names.length > 0 && !names.includes(name)) continue;
    console.log(`\n## ${name}`);
    const dir = mkdtempSync(join(tmpdir(), "dts-bench-"));
    await section(dir).finally(() => rmSync(dir, { recursive: true }));
  }
}

void main(process.argv.slice(2));
