import { Command, CommanderError } from "commander";
import { UserError } from "../model/errors";
import { version } from "../package.json";
import { registerAdopt } from "./commands/adopt";
import { registerCapture } from "./commands/capture";
import { registerCheck } from "./commands/check";
import { registerCutover } from "./commands/cutover";
import { registerExplain } from "./commands/explain";
import { registerInit } from "./commands/init";
import { registerInspect } from "./commands/inspect";
import { registerLogs } from "./commands/logs";
import { registerRules } from "./commands/rules";
import { registerSimulator } from "./commands/simulator";
import { registerStatus } from "./commands/status";
import { registerVerify } from "./commands/verify";
import { exitCodes } from "./exit-codes";
import { examples, withoutFlagValue } from "./options";
import { printableLines } from "./terminal";

/** Each only declares its flags, and imports its work when it runs, so that no command pays for another's modules. */
const commands = [
  registerInit,
  registerInspect,
  registerCheck,
  registerCapture,
  registerRules,
  registerExplain,
  registerStatus,
  registerLogs,
  registerVerify,
  registerCutover,
  registerAdopt,
  registerSimulator,
];

const program = new Command("dts-guard")
  .description("Check Alibaba Cloud DTS sync jobs against DTS's documented limits, before they reach production.")
  .version(version)
  .showHelpAfterError("Add --help for usage and examples.")
  .addHelpText("after", examples("init", "inspect", "check", "explain table-key-required", "status"))
  .addHelpText("after", "\nExit codes: 0 clean, 1 blocking findings or not ready, 2 the run itself failed.")
  .configureOutput({ outputError: (message, write) => write(withoutFlagValue(message)) })
  .exitOverride();
for (const register of commands) register(program);

function fail(error: unknown): void {
  // Commander has printed its own message.
  if (error instanceof CommanderError) {
    if (error.exitCode !== 0) process.exitCode = exitCodes.failed;
    return;
  }
  const text = error instanceof UserError ? error.message : String(error instanceof Error ? error.stack : error);
  process.stderr.write(`error: ${printableLines(text)}\n`);
  process.exitCode = exitCodes.failed;
}

// A reader such as `head` may close the pipe early, which changes no verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(error);
});
// Node's own code for a crash is 1, which would read as "blocking findings".
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});

// An earlier `process.exit` would cut off what a pipe has not taken yet. This one only saves Node from freeing its heap.
process.once("beforeExit", () => process.exit());

program.parseAsync().catch(fail);
