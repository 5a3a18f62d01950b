import type { Stage } from "./stage";

/** Deploys the example with its pack, and takes it down again. */
export async function deployAndDestroy(stage: Stage): Promise<void> {
  const { example, simulator } = stage;
  await stage.pulumi(["up", "--yes", ...example.pack]);
  for (const args of example.guardCommands) await stage.guard(args);

  stage.say("Jobs are protected, so taking them down has two steps.");
  await stage.pulumi(["state", "unprotect", "--all", "--yes"]);
  await stage.pulumi(["destroy", "--yes", "--skip-preview"]);
  stage.say(
    `DTS instances bought on the simulator: ${simulator.ledger.purchases.length}. Still billed: ${simulator.billable().length}.`,
  );
}

/** The quickstart, first on databases that DTS cannot synchronize safely and then on corrected ones. */
export async function blockThenDeploy(stage: Stage): Promise<void> {
  const { example, simulator } = stage;
  const setUp = (binlog: "ON" | "OFF", charset: string): void => {
    simulator.setDatabase("pc-orders", { kind: "polardb-mysql", parameters: { loose_polar_log_bin: binlog } });
    simulator.setDatabase("rm-standby", { kind: "rds-mysql", databases: [{ name: "shop", charset }] });
  };

  setUp("OFF", "utf8");
  stage.say("The source cluster has binary logging off, and the destination database is utf8.");
  await stage.pulumi(["preview", ...example.pack], "fails");

  setUp("ON", "utf8mb4");
  stage.say("Blocked, with nothing bought. Now both are corrected as the messages say.");
  await deployAndDestroy(stage);
  stage.say("`npm start -- --list` names the other examples.");
}
