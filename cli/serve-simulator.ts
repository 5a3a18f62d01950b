import { messageOf, UserError } from "../model/errors";
import { parseOrExplain } from "../model/problems";
import { parseYaml } from "../policies/config-file";
import { cloudSchema, startSimulator, type Cloud } from "../simulator";
import type { SimulatorFlags } from "./commands/simulator";
import { readText } from "./files";
import { note, print } from "./terminal";

const MAX_CLOUD_MEGABYTES = 16;

function readCloud(path: string): Cloud {
  return parseOrExplain(cloudSchema, parseYaml(readText(path, MAX_CLOUD_MEGABYTES), path), path);
}

export async function serveSimulator({ port, cloud: path }: SimulatorFlags): Promise<void> {
  const cloud = path === undefined ? undefined : readCloud(path);
  const simulator = await startSimulator({ port, cloud }).catch((error: unknown) => {
    throw new UserError(`The simulator cannot start: ${messageOf(error)}. Choose another --port.`);
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void simulator.close());
  note(`The simulator listens on ${simulator.url} until you press Ctrl+C. In another shell, run:\n`);
  print(Object.entries(simulator.env).map(([name, value]) => `export ${name}=${value}`));
}
