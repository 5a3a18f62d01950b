// These are in users' state. Never change them.
export const SYNC_JOB_TYPE = "pulumi-nodejs:dynamic/dts:SyncJob";
export const TWO_WAY_SYNC_TYPE = "pulumi-nodejs:dynamic/dts:TwoWaySync";
