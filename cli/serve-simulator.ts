import { parseDocument } from "yaml";
import { messageOf, UserError } from "../model/errors";
import { parseOrExplain } from "../model/problems";
import { cloudSchema, startSimulator, type Cloud } from "../simulator";
import type { SimulatorFlags } from "./commands/simulator";
import { readText } from "./files";
import { note, print } from "./terminal";

const MAX_CLOUD_MEGABYTES = 16;

function readCloud(path: string): Cloud {
  const document = parseDocument(readText(path, MAX_CLOUD_MEGABYTES));
  const [error] = document.errors;
  if (error) throw new UserError(`${path} is neither YAML nor JSON: ${error.message}`);
  return parseOrExplain(cloudSchema, document.toJS(), path);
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
