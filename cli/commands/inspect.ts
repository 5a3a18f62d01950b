import { Option, type Command } from "commander";
import type { Login } from "../../mysql";
import { addPlanOptions, duration, examples, type PlanFlags } from "../options";

export interface InspectFlags extends PlanFlags {
  out?: string;
  id?: string;
  mysql?: string;
  dump?: string[];
  database?: string[];
  scanData?: boolean;
  scanTime: number;
  sslMode?: Login["sslMode"];
  sslCa?: string;
  sslCert?: string;
  sslKey?: string;
  getServerPublicKey?: boolean;
}

const sslModes: Login["sslMode"][] = ["disabled", "preferred", "required", "verify-ca", "verify-identity"];

export function registerInspect(program: Command): void {
  const liveOnly = (flags: string, description: string): Option =>
    new Option(flags, description).conflicts(["dump", "plan", "stack"]);
  addPlanOptions(program.command("inspect"))
    .summary("record facts about your databases in dts-facts.json")
    .description(
      "Write or update dts-facts.json from a live server (--mysql), from schema files (--dump) or, with neither, " +
        "from the cloud API for every database in the stack. It only reads, and keeps what it does not read again.",
    )
    .addOption(liveOnly("--mysql <url>", "mysql://USER[:PASSWORD]@HOST[:PORT][/DATABASE]"))
    .addOption(
      new Option("--dump <file...>", "mysqldump output or schema files, in order").conflicts(["plan", "stack"]),
    )
    .option("--id <id>", "the instance id, or a self-managed endpoint's id, that the facts belong to")
    .option("--database <name...>", "with --mysql, read only these; with --dump, the one that the files are for")
    .option("--out <file>", "the facts file (default: factsFile in dts-guard.yaml, else dts-facts.json)")
    .addOption(liveOnly("--scan-data", "also look at rows; only yes or no is recorded"))
    .addOption(
      liveOnly("--scan-time <duration>", "how long the scan may take")
        .argParser(duration)
        .default(60, "1m")
        .implies({ scanData: true }),
    )
    .addOption(liveOnly("--ssl-mode <mode>", "default: preferred, or verify-ca with --ssl-ca").choices(sslModes))
    .addOption(liveOnly("--ssl-ca <file>", "the certificate authority, in PEM"))
    .addOption(liveOnly("--ssl-cert <file>", "a client certificate, in PEM"))
    .addOption(liveOnly("--ssl-key <file>", "its private key, in PEM"))
    .addOption(liveOnly("--get-server-public-key", "without TLS, trust the key that the server sends for the password"))
    .addHelpText("after", "\nThe password comes from the URL, else from MYSQL_PWD, else from a prompt.")
    .addHelpText(
      "after",
      examples(
        "inspect --stack prod",
        "inspect --mysql mysql://dts@db.example.com --id pc-example --ssl-ca ca.pem",
        "inspect --mysql mysql://dts@db.example.com/shop --id pc-example --scan-data --scan-time 5m",
        "inspect --dump db/schema.sql --id pc-example --database shop",
      ),
    )
    .action(async (flags: InspectFlags) => {
      const { inspect } = await import("../inspect/inspect.js");
      await inspect(flags);
    });
}
