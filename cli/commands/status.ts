import { Option, type Command } from "commander";
import { addJobOptions, examples, type JobFlags } from "../options";

export interface StatusFlags extends JobFlags {
  format: "text" | "json";
}

export function registerStatus(program: Command): void {
  addJobOptions(program.command("status"))
    .summary("show the phase and lag of live jobs")
    .description("Show each job's phase, lag and failure, and what to do next. It only reads.")
    .addOption(new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text"))
    .addHelpText("after", examples("status", "status orders --stack prod", "status --region cn-hangzhou --format json"))
    .action(async (names: string[], flags: StatusFlags) => {
      const { status } = await import("../live/status.js");
      await status(names, flags);
    });
}
