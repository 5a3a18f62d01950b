import type { Command } from "commander";
import { examples } from "../options";

export function registerExplain(program: Command): void {
  program
    .command("explain")
    .summary("describe one rule")
    .description("Say what a rule demands, what breaks otherwise, how to fix it and where DTS documents it.")
    .argument("<rule>", "the id of a rule or an operating note")
    .addHelpText("after", examples("explain table-key-required"))
    .action(async (id: string) => {
      const { explain } = await import("../catalogue.js");
      explain(id);
    });
}
