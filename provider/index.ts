// Users' state holds this module's path and the names of its exports. Never rename them.
import * as z from "zod";
import { Cloud } from "../alicloud/cloud";
import { parseOrExplain } from "../model/problems";
import { lifecycle, type Lifecycle } from "./lifecycle";
import { exitWithEngine } from "./orphan";

interface StackConfig {
  get(key: string): string | undefined;
}

type Provider = Lifecycle & { configure(request: { config: StackConfig }): void };

let stackConfig: StackConfig | undefined;

const LISTING_SECONDS = "DTS_PURCHASE_LISTING_SECONDS";
const seconds = z.string().regex(/^\d*$/, "must be a number of seconds").optional();
const listingSeconds = parseOrExplain(seconds, process.env[LISTING_SECONDS], LISTING_SECONDS);

const methods = lifecycle({
  cloud: new Cloud({ env: process.env, config: (key) => stackConfig?.get(key) }),
  log: (line) => console.log(line),
  listingSeconds: listingSeconds ? Number(listingSeconds) : undefined,
});

/** Synchronous, because the host lets other calls through while it waits for this one. */
function configure({ config }: { config: StackConfig }): void {
  if (!stackConfig) exitWithEngine();
  stackConfig = config;
}

export const syncJob: Provider = { ...methods, configure };
export const twoWaySync = syncJob;
