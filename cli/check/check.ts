import { join } from "node:path";
import { createColors } from "picocolors";
import { UserError } from "../../model/errors";
import { loadConfig, type Config } from "../../policies/config";
import { loadFacts } from "../../policies/estate/file";
import { judge } from "../../policies/judge";
import type { CheckFlags } from "../commands/check";
import { exitCodes } from "../exit-codes";
import { writeText } from "../files";
import { formats } from "../formats";
import { delayOptimizer } from "../optimizer";
import { loadPlan } from "../plans/load";
import { cloudFor, projectFolder } from "../project";
import { colorsFor, note, widthOf } from "../terminal";
import { changesOf } from "./changes";
import { secretHostsOf } from "./conceal";
import { reviewOf, type Review } from "./review";

async function configFor({ plan, strict, facts }: CheckFlags): Promise<Config> {
  const config = await loadConfig(projectFolder(plan));
  const factsFile = facts === undefined ? config.factsFile : { path: facts, optional: false };
  return { ...config, strict: strict ?? config.strict, factsFile };
}

async function publish(review: Review, { format, write = [], all }: CheckFlags): Promise<void> {
  const plain = { colors: createColors(false), all: all ?? false };
  for (const output of write) await writeText(output.path, (await formats[output.format]()).render(review, plain));
  const { stdout } = process;
  stdout.write(
    (await formats[format]()).render(review, { ...plain, colors: colorsFor(stdout), width: widthOf(stdout) }),
  );
}

export async function check(flags: CheckFlags): Promise<void> {
  // No error, since a workflow passes the same flags to a pull request without migrations.
  const hasMigrations = flags.ddl ?? flags.applied;
  if (!hasMigrations && (flags.id ?? flags.database)) note("Without --ddl, --id and --database have no effect.");
  // The files come first, so that a mistake in one does not cost a preview.
  const config = await configFor(flags);
  delayOptimizer();
  const facts = loadFacts(config.factsFile);
  const migrate = hasMigrations && (await import("./migrations.js")).migrator(flags);
  const [{ resources, steps, isSavedState }, cloud] = await Promise.all([loadPlan(flags, "preview"), cloudFor(flags)]);

  const inputs = {
    resources,
    facts,
    cloud,
    migrate,
    unseenMigrations: isSavedState ? undefined : ("deployed" as const),
  };
  const secretHosts = secretHostsOf(resources);
  let report = await judge({ ...inputs, config }).catch((error: unknown) => {
    throw error instanceof UserError ? new UserError(secretHosts.hideIn(error.message)) : error;
  });
  if (flags.waiveExisting !== undefined) {
    const { waiveExisting } = await import("./waive.js");
    const changed = await waiveExisting(report, config, flags.waiveExisting, secretHosts);
    if (changed) report = await judge({ ...inputs, config: await configFor(flags) });
  }
  const origin = flags.plan ?? join(projectFolder(undefined), "Pulumi.yaml");
  await publish(reviewOf(report, changesOf(steps), origin), flags);
  if (report.verdict === "blocked") process.exitCode = exitCodes.blocked;
}
