export type { Destination, Source } from "./model/endpoints";
export type { DatabaseObjects } from "./model/objects";
export type { Waiver } from "./model/waiver";
export { SyncJob, TwoWaySync, type Inputs, type SyncJobArgs, type TwoWaySyncArgs } from "./provider/resources";
