import { Option, type Command } from "commander";
import { examples } from "../options";

export interface RulesFlags {
  source?: string;
  destination?: string;
  format: "text" | "json";
}

export function registerRules(program: Command): void {
  program
    .command("rules")
    .summary("list the rules and operating notes")
    .description("List the rules, runtime checks and operating notes; all of them, or those for one kind of job.")
    .option("--source <kind>", "only those for this kind of source")
    .option("--destination <kind>", "only those for this kind of destination")
    .addOption(new Option("--format <format>", "how to print the list").choices(["text", "json"]).default("text"))
    .addHelpText("after", examples("rules --source polardb-mysql --destination kafka", "rules --format json"))
    .action(async (flags: RulesFlags) => {
      const { listRules } = await import("../catalogue.js");
      listRules(flags);
    });
}
