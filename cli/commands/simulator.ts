import type { Command } from "commander";
import { examples, wholeNumber } from "../options";

export interface SimulatorFlags {
  port?: number;
  cloud?: string;
}

export function registerSimulator(program: Command): void {
  program
    .command("simulator")
    .summary("run a local stand-in for the cloud API")
    .description("Run a simulator of the Alibaba Cloud API on 127.0.0.1 until interrupted. It moves no rows.")
    .option("--port <number>", "the port to listen on (default: any free one)", wholeNumber(0, 65535))
    .option("--cloud <file>", "YAML or JSON with the databases that exist (default: every id is a healthy one)")
    .addHelpText("after", examples("simulator", "simulator --port 8700 --cloud cloud.yaml"))
    .action(async (flags: SimulatorFlags) => {
      const { serveSimulator } = await import("../serve-simulator.js");
      await serveSimulator(flags);
    });
}
