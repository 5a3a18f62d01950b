// `npm start [-- NAME]`: runs an example on the real Pulumi CLI against the simulator.
import { constants } from "node:os";
import { messageOf } from "../model/errors";
import { exampleNames, readExample } from "./demo/example";
import { blockThenDeploy, deployAndDestroy } from "./demo/plays";
import { Stage } from "./demo/stage";
import { findEngine } from "./engine";

function listing(): string {
  const names = exampleNames();
  const width = Math.max(...names.map(({ length }) => length));
  const lines = names.map((name) => `  ${name.padEnd(width)}  ${readExample(name).description}`);
  return ["Run one with `npm start -- NAME`:", ...lines].join("\n");
}

/** From now on, Ctrl-C, a closed terminal or a closed pipe asks for a tidy end instead of ending the process. */
function catchInterruptions(): AbortSignal {
  const interruption = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    process.exitCode ??= 128 + constants.signals[signal];
    interruption.abort();
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, interrupt);
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => interrupt("SIGPIPE"));
  return interruption.signal;
}

async function main(args: string[]): Promise<void> {
  const name = args.join(" ");
  if (["--list", "--help"].includes(name)) {
    console.log(listing());
    return;
  }
  if (name && !exampleNames().includes(name)) throw new Error(`There is no example "${name}". ${listing()}`);

  const interrupted = catchInterruptions();
  await Stage.run(await findEngine(), readExample(name || "quickstart"), interrupted, async (stage) => {
    stage.say(`examples/${stage.example.name}: ${stage.example.description}`);
    console.log("The Pulumi CLI is real. The cloud is a simulator on this machine, so nothing costs money.");
    await (name ? deployAndDestroy : blockThenDeploy)(stage);
  });
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(process.exitCode ? "\nInterrupted, and cleaned up." : messageOf(error));
  process.exitCode ??= 1;
});
